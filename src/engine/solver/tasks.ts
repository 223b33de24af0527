// What the rest of the product asks of the solver. These functions run on pool threads, so their
// arguments and results are cloned: none is a view on a larger buffer.

import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import * as counter from "./counter/strategy.js";
import * as enumerator from "./enumerator/strategy.js";
import type { ListKind } from "./enumerator/work.js";
import * as one from "./one/strategy.js";
import type { Estimate, Plan, Shard, ShardResult } from "./shard.js";

export { findInChunk, isPacked, rankInChunk, readChunk } from "./chunks/read.js";
export { solveAtOnce, solveWithin } from "./enumerator/strategy.js";
export { squareFrequency } from "./enumerator/frequency.js";
export { findRandomBoard } from "./one/random-board.js";
export { searchPage } from "./search-page.js";

export const moduleUrl = import.meta.url;

interface Strategy {
  estimate(problem: Problem): Estimate;
  plan(problem: Problem): Plan;
  solve(problem: Problem, shard: Shard): ShardResult;
}

function enumerating(kind: ListKind): Strategy {
  return {
    estimate: (problem) => enumerator.estimate(problem, kind),
    plan: (problem) => enumerator.plan(problem, kind),
    solve: (problem, shard) => enumerator.solve(problem, kind, shard),
  };
}

const STRATEGIES: Record<JobKind, (problem: Problem) => Strategy> = {
  BOARDS: () => enumerating("BOARDS"),
  INDEX: () => enumerating("INDEX"),
  COUNT: (problem) => (counter.canCount(problem) ? counter : enumerating("COUNT")),
  ONE: () => one,
};

export function estimate(problem: Problem, kind: JobKind): Estimate {
  return STRATEGIES[kind](problem).estimate(problem);
}

export function planJob(problem: Problem, kind: JobKind): Plan {
  return STRATEGIES[kind](problem).plan(problem);
}

export function solveShard(problem: Problem, kind: JobKind, shard: Shard): ShardResult {
  return STRATEGIES[kind](problem).solve(problem, shard);
}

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
