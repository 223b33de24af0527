import { compareBoards } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { compile } from "../compile.js";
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

/** The boards that come before their mirror images. No second queen stands in the first one's column. */
export function firstHalf({ n }: Problem): Range {
  const middle = n >> 1;
  return { from: Uint8Array.of(0), to: Uint8Array.from(n % 2 ? [middle, middle] : [middle]) };
}

/** What a new job searches. */
export function solvedRange(problem: Problem): Range {
  return compile(problem).isOwnMirrorImage ? firstHalf(problem) : wholeRange(problem);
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
