// Solving on the calling thread, with no job and no chunks. n is at most 32.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { columnsBelow, countColumns } from "./enumerator/masks.js";
import { isMirrored, type Prefix, solvedRange, wholeRange } from "./enumerator/range.js";
import { type Node, SearchTree } from "./enumerator/tree.js";
import { Walk } from "./enumerator/walk.js";
import type { Steps } from "./steps.js";

/** Every board in ascending order, solved as it is asked for. No run is empty. */
export function* listBoards(problem: Problem): Generator<BoardRun> {
  for (const { solutions } of new Walk(problem, wholeRange(problem))) {
    yield solutions.boards().slice();
  }
}

/** About 5 ms of work. */
const SLICE_STEPS = 50_000;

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

export function* countBoardsInSteps(problem: Problem): Steps<bigint> {
  const range = solvedRange(problem);
  const tree = new SearchTree(problem, range);
  let count = 0n;
  for (let from: Prefix | null = range.from; from;) {
    const walk: Walk = new Walk(problem, { ...range, from }, SLICE_STEPS);
    for (const { solutions } of walk) count += BigInt(solutions.count);
    from = walk.stoppedAt;
    if (from) yield shareBefore(tree, tree.root, from);
  }
  return isMirrored(problem) ? 2n * count : count;
}

/** The share of a node's subtree that lies before a prefix, if all choices in a row cost the same. */
function shareBefore(tree: SearchTree, node: Node | null, prefix: Prefix): number {
  if (!node || node.depth === prefix.length) return 0;
  const [choices, column] = [tree.choices(node), prefix[node.depth]];
  const within = shareBefore(tree, tree.child(node, column), prefix);
  return (countColumns(choices & columnsBelow(column)) + within) / countColumns(choices);
}
