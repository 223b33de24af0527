import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import * as counter from "./counter/strategy.js";
import { type Bounded, runWithin } from "./enumerate.js";
import { enumerating } from "./enumerator/strategy.js";
import * as one from "./one/strategy.js";
import type { Strategy } from "./shard.js";

const STRATEGIES: Record<JobKind, (problem: Problem) => Strategy> = {
  BOARDS: () => enumerating("BOARDS"),
  INDEX: () => enumerating("INDEX"),
  COUNT: (problem) => (counter.canCount(problem) ? counter : enumerating("COUNT")),
  ONE: () => one,
};

export function strategyFor(problem: Problem, kind: JobKind): Strategy {
  return STRATEGIES[kind](problem);
}

/** Counts a problem's solutions, unless that takes more than `maxSeconds`. A hopeless count is not tried. */
export function countWithin(problem: Problem, maxSeconds: number): Bounded<number> {
  const strategy = strategyFor(problem, "COUNT");
  const leastSeconds = strategy.estimate(problem).seconds / strategy.ESTIMATE_MARGIN;
  if (leastSeconds > maxSeconds) return { result: null, seconds: 0 };
  const { result, seconds } = runWithin(strategy, problem, maxSeconds);
  return { result: result && result.count, seconds };
}
