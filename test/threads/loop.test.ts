import { jest } from "@jest/globals";
import { Loop } from "../../src/service/threads/loop.js";

beforeEach(() => jest.useFakeTimers({ now: 0 }));
afterEach(() => jest.useRealTimers());

/** A loop whose passes take `passMs`, with the times at which they started. */
function start({ passMs = 0, everyMs, pass = () => {} } = {}) {
  const starts = [];
  const errors = [];
  const loop = new Loop(
    async () => {
      starts.push(Date.now());
      if (passMs) await new Promise((resolve) => setTimeout(resolve, passMs));
      pass(loop);
    },
    { everyMs, onError: (error) => errors.push(error.message) },
  );
  return { loop, starts, errors };
}

const fail = () => {
  throw new Error("away");
};

test("waits its interval before the first pass and after each, however slow", async () => {
  const { starts } = start({ everyMs: 100, passMs: 250 });
  await jest.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual([100, 450, 800]);
});

test("any number of wakes during a pass make one more", async () => {
  const { loop, starts } = start({ passMs: 50 });
  loop.wake();
  await jest.advanceTimersByTimeAsync(10);
  for (let count = 0; count < 5; count++) loop.wake();
  await jest.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual([0, 50]);
});

test("runs by the earliest time that was asked for", async () => {
  const { loop, starts } = start();
  for (const ms of [300, 100, 200]) loop.runBy(performance.now() + ms);
  await jest.advanceTimersByTimeAsync(1000);
  expect(starts).toEqual([100]);
});

test("reports a failed pass, and goes on", async () => {
  const { errors } = start({ everyMs: 100, pass: fail });
  await jest.advanceTimersByTimeAsync(250);
  expect(errors).toEqual(["away", "away"]);
});

test("a stop waits for the pass under way, keeps quiet about it, and starts no other", async () => {
  const { loop, starts, errors } = start({ everyMs: 100, passMs: 50, pass: fail });
  await jest.advanceTimersByTimeAsync(120);
  const stopped = loop.stop().then(() => Date.now());
  loop.wake();
  await jest.advanceTimersByTimeAsync(1000);
  expect({ starts, errors, at: await stopped }).toEqual({ starts: [100], errors: [], at: 150 });
});
