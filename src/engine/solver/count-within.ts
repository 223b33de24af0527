import type { Problem } from "../queens/problem.js";
import { canCount } from "./counter/counter.js";
import * as counter from "./counter/strategy.js";
import { solvedRange } from "./enumerator/range.js";
import { type Bounded, estimate, solveRange } from "./enumerator/strategy.js";
import { STEPS_PER_SECOND } from "./enumerator/work.js";

/** A search whose estimate is this many times the limit is not even tried. */
const HOPELESS = 2;

/** Counts a problem's solutions on this thread, unless that takes more than `maxSeconds`. */
export function countWithin(problem: Problem, maxSeconds: number): Bounded<number> {
  if (canCount(problem)) return countEmptyBoard(problem, maxSeconds);
  if (estimate(problem, "COUNT").seconds > HOPELESS * maxSeconds)
    return { result: null, seconds: 0 };
  const { scaledCount, stoppedAt, steps } = solveRange(
    problem,
    "COUNT",
    solvedRange(problem),
    maxSeconds,
  );
  return { result: stoppedAt ? null : Number(scaledCount), seconds: steps / STEPS_PER_SECOND };
}

function countEmptyBoard(problem: Problem, maxSeconds: number): Bounded<number> {
  const { seconds } = counter.estimate(problem);
  if (seconds > maxSeconds) return { result: null, seconds: 0 };
  const { shards, countScale } = counter.plan(problem);
  let total = 0n;
  for (let shard; (shard = shards.pop());) {
    const { scaledCount, rest } = counter.solve(problem, shard);
    total += scaledCount;
    shards.push(...rest);
  }
  return { result: Number(total / BigInt(countScale)), seconds };
}
