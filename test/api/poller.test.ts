import { Poller } from "../../src/service/subscriptions/poller.js";

/** Watches the numbers in `rows`. A read first calls `onRead`, which may throw. */
function pollerOf(rows, onRead = () => {}) {
  return new Poller({
    minGapMs: 5,
    sweepGapMs: 10,
    async read(keys) {
      onRead();
      return keys.map((key) => ({
        state: rows.get(key) ?? "deleted",
        version: rows.get(key) ?? null,
        isFinal: !rows.has(key),
      }));
    },
    versions: async () => new Map(rows),
  });
}

test("a subscriber hears of a deletion, though the read that would have shown it failed", async () => {
  const rows = new Map([["job", 1]]);
  let failures = 0;
  const poller = pollerOf(rows, () => {
    if (!rows.has("job") && failures++ === 0) throw new Error("The database is away.");
  });
  const states = [];
  for await (const state of await poller.follow("job").opened) {
    states.push(state);
    rows.delete("job");
  }
  expect(states).toEqual([1, "deleted"]);
}, 5_000);

test("a stop ends a subscription that still waits for its first read", async () => {
  const poller = pollerOf(new Map([["job", 1]]));
  const { opened } = poller.follow("job");
  poller.close();
  expect(await (await opened).next()).toMatchObject({ done: true });
}, 5_000);
