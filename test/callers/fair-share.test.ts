import { setImmediate as tick } from "node:timers/promises";
import fc from "fast-check";
import { FairShare, MAX_WAITING } from "../../src/service/callers/fair-share.js";
import { SEED } from "../support/problems.js";

const shareOf = (capacity, options = {}) => new FairShare({ name: "a turn", capacity, ...options });

/** The order in which requests run, if each letter is one by that caller and all come at once. */
async function orderOf(capacity, callers) {
  const share = shareOf(capacity);
  let order = "";
  await Promise.all([...callers].map((key) => share.run({ key }, () => tick((order += key)))));
  return order;
}

test.each([
  [2, "aaaaaab", "aabaaaa"],
  [1, "aaaaaab", "aabaaaa"],
  [1, "aaaabbbbcc", "aabcabcabb"],
])("with room for %i, the requests %s run as %s", async (capacity, callers, order) => {
  expect(await orderOf(capacity, callers)).toBe(order);
});

test("a lone caller may take everything", () => {
  const share = shareOf(10);
  expect([6, 4, 1].map((amount) => share.tryTake("a", amount) !== null)).toEqual([
    true,
    true,
    false,
  ]);
});

test("where it can be overdrawn, a caller gets one request or an equal part at once", () => {
  const share = shareOf(12, { canOverdraw: true });
  const gets = (key, amount) => share.tryTake(key, amount) !== null;
  expect([gets("a", 12), gets("a", 1)]).toEqual([true, false]);
  expect([gets("b", 2), gets("b", 4), gets("b", 1)]).toEqual([true, true, false]);
  expect([gets("c", 100), gets("c", 1)]).toEqual([true, false]);
});

test("a full queue refuses its heavy caller, but not a newcomer or the admin", async () => {
  const share = shareOf(1);
  const release = share.tryTake("heavy");
  const ask = ({ key, isPublic = true }) =>
    share.run({ key, budget: { isPublic } }, async () => "done");
  const waiting = Array.from({ length: MAX_WAITING }, () => ask({ key: "heavy" }));
  await expect(ask({ key: "heavy" })).rejects.toMatchObject({
    code: "LIMIT_EXCEEDED",
    message: expect.stringContaining("5,000 of them are yours"),
  });
  waiting.push(ask({ key: "new" }), ask({ key: "heavy", isPublic: false }));
  release();
  expect(new Set(await Promise.all(waiting))).toEqual(new Set(["done"]));
});

test("a request that leaves, or waits too long, makes way for the next", async () => {
  const share = shareOf(3, { maxWaitMs: 20 });
  share.tryTake("a", 2);
  const client = new AbortController();
  const large = share.take({ key: "b", signal: client.signal }, 2);
  const small = share.take({ key: "b" }, 1);
  client.abort();
  await expect(large).rejects.toMatchObject({ code: "UNAVAILABLE" });
  await small;
  await expect(share.take({ key: "c" })).rejects.toMatchObject({
    code: "TIMED_OUT",
    message: expect.stringContaining("0.02 s waiting for a turn"),
  });
});

test("every request is served, within the capacity, and everything comes back", async () => {
  const request = fc.record({
    key: fc.nat(3),
    amount: fc.integer({ min: 1, max: 5 }),
    ticks: fc.nat(3),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(request, { maxLength: 30 }), async (requests) => {
      const share = shareOf(5);
      let used = 0;
      const serve = async ({ key, amount, ticks }) => {
        const release = await share.take({ key }, amount);
        expect((used += amount)).toBeLessThanOrEqual(5);
        for (let count = 0; count < ticks; count++) await tick();
        used -= amount;
        release();
        release();
      };
      await Promise.all(requests.map(serve));
      expect(share.tryTake("last", 5)).not.toBeNull();
      expect(share.tryTake("last", 1)).toBeNull();
    }),
    { seed: SEED, numRuns: 50 },
  );
});

test("no overdraft passes the ceiling", () => {
  const share = shareOf(2, { canOverdraw: true, ceiling: 3 });
  const [release, ...others] = ["a", "b", "c", "d"].map((key) => share.tryTake(key));
  expect(others.map(Boolean)).toEqual([true, true, false]);
  release();
  expect(share.tryTake("d")).not.toBeNull();
});
