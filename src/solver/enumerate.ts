// Solving on the calling thread, with no job and no chunks. n is at most 32.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { isMirrored, type Prefix, solvedRange, wholeRange } from "./enumerator/range.js";
import { Walk } from "./enumerator/walk.js";

/** Every board in ascending order, solved as it is asked for. No run is empty. */
export function* listBoards(problem: Problem): Generator<BoardRun> {
  for (const { solutions } of new Walk(problem, wholeRange(problem))) {
    yield solutions.boards().slice();
  }
}

/** About 20 ms of work. */
const SLICE_STEPS = 200_000;

/** As `listBoards`, with a null after each slice of work, where the caller can let other work run. */
export function* listInSlices(problem: Problem): Generator<BoardRun | null> {
  const { from, to } = wholeRange(problem);
  for (let start: Prefix | null = from; start;) {
    const walk: Walk = new Walk(problem, { from: start, to }, SLICE_STEPS);
    for (const { solutions } of walk) yield solutions.boards().slice();
    start = walk.stoppedAt;
    if (start) yield null;
  }
}

/**
 * The number of boards, or null if that takes more than `nodeLimit`. A node is a queen tried in
 * TypeScript, or as much of the kernel's time: ten million make a nominal second.
 */
export function countBoards(problem: Problem, nodeLimit: number): number | null {
  const walk = new Walk(problem, solvedRange(problem), nodeLimit);
  let count = 0;
  for (const { solutions } of walk) count += solutions.count;
  if (walk.stoppedAt) return null;
  return isMirrored(problem) ? 2 * count : count;
}
