import { isPlain, type Problem } from "../../queens/problem.js";
import type { Chunk } from "../shard.js";
import { isMirrored, solvedRange } from "./range.js";
import { estimate, solveRange } from "./strategy.js";

const MAX_PLAIN_N = 12;
const MAX_ESTIMATED_SECONDS = 0.04;
/** An estimate can be far out on a constrained problem. */
const MAX_SECONDS = 0.08;

/** All the BOARDS chunks of a problem that is cheap enough to need no job; otherwise null. */
export function solveAtOnce(problem: Problem): { mirrored: boolean; chunks: Chunk[] } | null {
  const isCheap = isPlain(problem)
    ? problem.n <= MAX_PLAIN_N
    : estimate(problem, "BOARDS").seconds <= MAX_ESTIMATED_SECONDS;
  if (!isCheap) return null;
  const { chunks, stoppedAt } = solveRange(problem, "BOARDS", solvedRange(problem), MAX_SECONDS);
  return stoppedAt ? null : { mirrored: isMirrored(problem), chunks };
}
