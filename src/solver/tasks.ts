// What the rest of the product asks of the solver. These functions run on pool threads, so their
// arguments and results are cloned: none is a view on a larger buffer.

import type { Problem } from "../queens/problem.js";
import * as counter from "./counter/strategy.js";
import * as enumerator from "./enumerator/strategy.js";
import * as one from "./one/strategy.js";
import type { Estimate, JobKind, Plan, Shard, ShardResult } from "./shard.js";

export { findInChunk, isPacked, readChunk } from "./chunks/read.js";
export { solveAtOnce } from "./enumerator/at-once.js";
export { squareFrequency } from "./enumerator/frequency.js";

interface Strategy {
  estimate(problem: Problem): Estimate;
  plan(problem: Problem): Plan;
  solve(problem: Problem, shard: Shard): ShardResult;
}

function strategyFor(problem: Problem, kind: JobKind): Strategy {
  if (kind === "ONE") return one;
  if (kind === "COUNT" && counter.canCount(problem)) return counter;
  return {
    estimate: () => enumerator.estimate(problem, kind),
    plan: () => enumerator.plan(problem, kind),
    solve: (_, shard) => enumerator.solve(problem, kind, shard),
  };
}

export function estimate(problem: Problem, kind: JobKind): Estimate {
  return strategyFor(problem, kind).estimate(problem);
}

export function planJob(problem: Problem, kind: JobKind): Plan {
  return strategyFor(problem, kind).plan(problem);
}

export function solveShard(problem: Problem, kind: JobKind, shard: Shard): ShardResult {
  return strategyFor(problem, kind).solve(problem, shard);
}
