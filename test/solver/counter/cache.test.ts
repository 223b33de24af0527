import { execFileSync } from "node:child_process";
import { jest } from "@jest/globals";
import { CounterCache } from "../../../src/engine/solver/counter/cache.js";
import { Counter } from "../../../src/engine/solver/counter/counter.js";

const ONE_UNIT = { index: 0, of: 2 ** 30 };
const MINUTE = 60_000;

function bytesOf(n) {
  const counter = new Counter(n);
  counter.scaledCount(ONE_UNIT);
  return counter.bytes;
}

function use(cache, ...sizes) {
  for (const n of sizes) cache.scaledCount(n, ONE_UNIT);
  return cache.sizes;
}

afterEach(() => {
  jest.useRealTimers();
  jest.restoreAllMocks();
});

test("sizes that take turns within the budget build one table each", () => {
  const counts = jest.spyOn(Counter.prototype, "scaledCount");
  const cache = new CounterCache({ maxBytes: 2 ** 30, idleMs: MINUTE });
  expect(use(cache, 16, 8, 16, 8, 9, 16)).toEqual([8, 9, 16]);
  expect(new Set(counts.mock.contexts).size).toBe(3);
});

test("over the budget, the size unused for longest goes", () => {
  const cache = new CounterCache({ maxBytes: bytesOf(16) + bytesOf(8), idleMs: MINUTE });
  expect(use(cache, 16, 7)).toEqual([16, 7]);
  expect(use(cache, 16, 8)).toEqual([16, 8]);
});

test("the size in use stays, even if it alone is over the budget", () => {
  const cache = new CounterCache({ maxBytes: 1, idleMs: MINUTE });
  expect(use(cache, 8, 9)).toEqual([9]);
});

test("each size goes when it has been idle for a while", () => {
  jest.useFakeTimers();
  const cache = new CounterCache({ maxBytes: 2 ** 30, idleMs: MINUTE });
  use(cache, 8, 9);
  jest.advanceTimersByTime(MINUTE / 2);
  use(cache, 8);
  jest.advanceTimersByTime(MINUTE / 2);
  expect(cache.sizes).toEqual([8]);
  jest.advanceTimersByTime(MINUTE / 2);
  expect(cache.sizes).toEqual([]);
});

test("the memory of a dropped table is freed at once", () => {
  const script = `
    import { CounterCache } from "./dist/engine/solver/counter/cache.js";
    const cache = new CounterCache({ maxBytes: 1, idleMs: ${MINUTE} });
    const held = [20, 8].map((n) => {
      cache.scaledCount(n, ${JSON.stringify(ONE_UNIT)});
      return process.memoryUsage.rss();
    });
    console.log(held[0] - held[1]);`;
  const freed = Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script]));
  expect(freed).toBeGreaterThan(20 * 2 ** 20);
});
