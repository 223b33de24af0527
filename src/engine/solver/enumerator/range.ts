import { compareBoards } from "../../queens/board.js";
import { isPlain, type Problem } from "../../queens/problem.js";
import type { Shard } from "../shard.js";

/** The columns of a board's first rows: at least one. */
export type Prefix = Uint8Array;

/** The boards at or after `from` and before `to`. */
export interface Range {
  readonly from: Prefix;
  readonly to: Prefix;
}

export function wholeRange({ n }: Problem): Range {
  return { from: Uint8Array.of(0), to: Uint8Array.of(n) };
}

export function isMirrored(problem: Problem): boolean {
  return isPlain(problem) && problem.n > 1;
}

/** What has to be searched: the whole list, or the first half of a mirrored one. */
export function solvedRange(problem: Problem): Range {
  const range = wholeRange(problem);
  if (!isMirrored(problem)) return range;
  const middle = problem.n >> 1;
  return { ...range, to: Uint8Array.from(problem.n % 2 ? [middle, middle] : [middle]) };
}

export function shardOf({ from, to }: Range, weight: number): Shard {
  return { start: from, scope: to, weight };
}

export function rangeOf({ n }: Problem, { start, scope }: Shard): Range {
  const isPrefix = (prefix: Prefix, maxColumn: number): boolean =>
    prefix.length >= 1 && prefix.length <= n && prefix.every((column) => column <= maxColumn);
  if (!isPrefix(start, n - 1) || !isPrefix(scope, n) || compareBoards(start, scope) >= 0) {
    throw new Error(
      `The shard is malformed: start [${start.join()}] and scope [${scope.join()}] are not a range of prefixes for n=${n}.`,
    );
  }
  // Copies, as a view would carry its whole buffer to the next thread.
  return { from: Uint8Array.from(start), to: Uint8Array.from(scope) };
}
