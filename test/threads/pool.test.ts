import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { plainProblem } from "../../src/engine/queens/problem.js";
import * as solverTasks from "../../src/engine/solver/tasks.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { scratchFolders } from "../embedded/scratch.js";
import { eventually } from "../support/eventually.js";

const newFolder = scratchFolders();

test("a call that a closing pool cuts short is refused, and is no bug", async () => {
  const pool = new ThreadPool(solverTasks, { threads: 1 });
  const call = pool.tasks.planJob(plainProblem(17), "BOARDS");
  await Promise.all([expect(call).rejects.toMatchObject({ code: "UNAVAILABLE" }), pool.close()]);
});

test("threads that cannot start fail their calls, are reported, and are tried again", async () => {
  const file = `${newFolder()}/tasks.mjs`;
  const errors = [];
  const pool = new ThreadPool(
    { moduleUrl: pathToFileURL(file).href, double: null },
    { threads: 2, onError: (error) => errors.push(error) },
  );
  const calls = await Promise.allSettled([1, 2, 3, 4].map((x) => pool.tasks.double(x)));
  for (const { reason } of calls) expect(reason.message).toContain("Cannot find module");
  await expect(pool.ping()).rejects.toThrow("Cannot find module");
  expect(errors[0].message).toContain("Cannot find module");

  fs.writeFileSync(file, "export const double = (x) => 2 * x;");
  // A thread that began before the file was there may still fail one call.
  await pool.ping().catch(() => pool.ping());
  expect(await pool.tasks.double(4)).toBe(8);
  await pool.close();
});

test("long work of any kinds leaves a thread for the rest, and each kind keeps to its cap", async () => {
  const file = `${newFolder()}/waits.mjs`;
  fs.writeFileSync(
    file,
    `export function hold(cells) {
      Atomics.add(cells, 1, 1);
      Atomics.wait(cells, 0, 0);
    }`,
  );
  const waits = { moduleUrl: pathToFileURL(file).href, hold: null };
  const pool = new ThreadPool(solverTasks, { threads: 4, minThreads: 1 });
  const [first, second] = [1, 2].map(() => new Int32Array(new SharedArrayBuffer(8)));
  const held = [];
  for (const [cells, started] of [
    [first, 2],
    [second, 1],
  ]) {
    const kind = pool.tasksOf(waits, { threads: 2, isLong: true });
    held.push(...[1, 2, 3].map(() => kind.hold(cells)));
    await eventually(() => cells[1] === started);
  }
  const quick = pool.tasksOf(solverTasks, { threads: 2 });
  expect((await quick.planJob(plainProblem(8), "BOARDS")).mirrored).toBe(true);
  expect([first[1], second[1]]).toEqual([2, 1]);
  for (const cells of [first, second]) {
    Atomics.store(cells, 0, 1);
    Atomics.notify(cells, 0);
  }
  await Promise.all(held).finally(() => pool.close());
});

test("a call that outgrows its heap is refused, and the next one is served", async () => {
  const file = `${newFolder()}/grows.mjs`;
  fs.writeFileSync(
    file,
    `export function grow(count) {
      let list = null;
      for (let at = 0; at < count; at++) list = { list, at };
      return list.at;
    }`,
  );
  const pool = new ThreadPool(
    { moduleUrl: pathToFileURL(file).href, grow: null },
    { threads: 1, heapMb: 32 },
  );
  await expect(pool.tasks.grow(1e7)).rejects.toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(await pool.tasks.grow(10)).toBe(9);
  await pool.close();
});
