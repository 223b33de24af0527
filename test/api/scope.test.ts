import { once } from "node:events";
import { PassThrough } from "node:stream";
import { setImmediate as tick } from "node:timers/promises";
import { Connection } from "../../src/api/connection.js";
import { replyRoom, Scope } from "../../src/api/scope.js";
import { LocalCallerCounter } from "../../src/service/callers/counter.js";
import { Rates } from "../../src/service/callers/rates.js";

const { jest } = import.meta;
afterEach(() => void jest.restoreAllMocks());

function scopeOf(key, channel = new PassThrough()) {
  const rates = new Rates({ requestsPerMinute: 1000 }, new LocalCallerCounter(1000));
  return new Scope(new Connection({ key, budget: { isPublic: true } }, "", rates, channel));
}

test("an operation makes two nested reads at a time", async () => {
  const scope = scopeOf("nested");
  let [running, most] = [0, 0];
  async function read() {
    most = Math.max(most, ++running);
    await tick();
    running--;
  }
  await Promise.all(Array.from({ length: 100 }, () => scope.readNested(read)));
  expect(most).toBe(2);
});

test("a query holds room for its values until its connection ends", async () => {
  const channel = new PassThrough();
  await scopeOf("query", channel).admit("query", { cost: 400_000, values: 300_000 });
  expect(replyRoom.heldBy("query")).toBe(300_000);
  await once(channel.destroy(), "close");
  expect(replyRoom.heldBy("query")).toBe(0);
});

test("a subscription holds room only during an event, and a small reply holds none", async () => {
  await scopeOf("a").admit("query", { cost: 100_000, values: 2_000 });
  const subscription = scopeOf("a");
  await subscription.admit("subscription", { cost: 30_000, values: 30_000 });
  expect(replyRoom.heldBy("a")).toBe(0);
  const event = await subscription.nextEvent();
  expect(replyRoom.heldBy("a")).toBe(30_000);
  event.end();
  expect(replyRoom.heldBy("a")).toBe(0);
});

test("no field of a query starts after its deadline", async () => {
  const scope = scopeOf("late");
  await scope.admit("query", { cost: 1, values: 1 });
  jest.spyOn(performance, "now").mockReturnValue(performance.now() + 11_000);
  await expect(scope.enqueue(() => 1)).rejects.toMatchObject({ code: "TIMED_OUT" });
});
