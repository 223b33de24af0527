import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import * as counter from "./counter/strategy.js";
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
