// What the rest of the product asks of the solver. These functions run on pool threads, so their
// arguments and results are cloned: none is a view on a larger buffer.

import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import { allowLargeTables } from "./counter/strategy.js";
import { type Estimate, JOB_PACE, type Plan, type Shard, type ShardResult } from "./shard.js";
import { strategyFor } from "./strategies.js";

export { findInChunk, isPacked, rankInChunk, readChunk } from "./chunks/read.js";
export { solveWithin } from "./enumerate.js";
export { squareFrequency } from "./enumerator/frequency.js";
export { findRandomBoard } from "./one/random-board.js";
export { searchPage } from "./search-page.js";

export const moduleUrl = import.meta.url;

export function estimate(problem: Problem, kind: JobKind): Estimate {
  return strategyFor(problem, kind).estimate(problem);
}

export function planJob(problem: Problem, kind: JobKind): Plan {
  return strategyFor(problem, kind).plan(problem, JOB_PACE);
}

export function solveShard(
  problem: Problem,
  kind: JobKind,
  shard: Shard,
  seconds: number = JOB_PACE.seconds,
): ShardResult {
  return strategyFor(problem, kind).solve(problem, shard, { ...JOB_PACE, seconds });
}

export interface TimedResult {
  result: ShardResult;
  seconds: number;
}

/** Timed on the thread, so that the wait for one counts against no job's time limit. */
export function solveTimed(
  problem: Problem,
  kind: JobKind,
  shard: Shard,
  tableMb = 0,
): TimedResult {
  allowLargeTables(tableMb);
  const start = performance.now();
  const result = solveShard(problem, kind, shard);
  return { result, seconds: (performance.now() - start) / 1000 };
}
