// The one pool that serves requests, and how much of it each kind of work may have.

import { LIMITS } from "../api/guard/limits.js";
import * as checkTasks from "../engine/check/tasks.js";
import * as puzzleTasks from "../engine/puzzles/tasks.js";
import * as solverTasks from "../engine/solver/tasks.js";
import * as exportTasks from "../service/exports/tasks.js";
import type { Readers } from "../service/solutions/board-list.js";
import * as narrowingTasks from "../service/solutions/narrowing/tasks.js";
import * as solutionTasks from "../service/solutions/tasks.js";
import { type Remote, ThreadPool } from "../service/threads/pool.js";
import type { Backend } from "./backend.js";
import type { MemoryPlan } from "./memory.js";
import type { Runtime } from "./runtime.js";

export interface RequestThreads extends Readers {
  checker: Remote<typeof checkTasks>;
  puzzles: Remote<typeof puzzleTasks>;
  exports: Remote<typeof exportTasks>;
}

const QUICK = { threads: 2, deadlineMs: 1000 * LIMITS.querySeconds };
const LONG = { ...QUICK, isLong: true };

export function startRequestThreads(
  { lifecycle }: Runtime,
  { health }: Backend,
  { requestThreads: threads, totalMb }: MemoryPlan,
): RequestThreads {
  const pool = new ThreadPool(solverTasks, {
    threads,
    minThreads: 1,
    heapMb: totalMb / 4,
    onError: health.onThreadError,
  });
  health.watchPool(pool);
  lifecycle.onStop(() => pool.close());
  return {
    solver: pool.tasksOf(solverTasks, QUICK),
    ranges: pool.tasksOf(solutionTasks, QUICK),
    searches: pool.tasksOf(solverTasks, LONG),
    passes: pool.tasksOf(narrowingTasks, LONG),
    checker: pool.tasksOf(checkTasks, LONG),
    puzzles: pool.tasksOf(puzzleTasks, LONG),
    // A download that has begun can only be cut off, so it waits for as long as it must.
    exports: pool.tasksOf(exportTasks, { ...LONG, deadlineMs: undefined }),
  };
}
