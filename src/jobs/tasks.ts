// Runs on solver threads.

import type { Problem } from "../queens/problem.js";
import type { JobKind, Shard, ShardResult } from "../solver/shard.js";
import { solveShard } from "../solver/tasks.js";

export interface TimedResult {
  result: ShardResult;
  seconds: number;
}

/** Timed on the thread, so that the wait for one counts against no job's time limit. */
export function solveTimed(problem: Problem, kind: JobKind, shard: Shard): TimedResult {
  const start = performance.now();
  const result = solveShard(problem, kind, shard);
  return { result, seconds: (performance.now() - start) / 1000 };
}
