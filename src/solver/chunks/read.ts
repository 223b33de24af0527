import { type Board, type BoardRun, compareBoards } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { type Chunk, PREFIX_COUNTS, SAFE_INDEX, SHARED_PREFIX } from "../shard.js";
import { entryAround, readIndexed } from "./index-chunk.js";
import { unpackSafeIndex } from "./safe-index.js";
import { unpackSharedPrefix } from "./shared-prefix.js";

/** True when reading needs no search, and is quick enough for the event loop. */
export function isPacked({ encoding }: Pick<Chunk, "encoding">): boolean {
  return encoding === SAFE_INDEX || encoding === SHARED_PREFIX;
}

/** The chunk's boards `from` to `to` - 1. */
export function readChunk(problem: Problem, chunk: Chunk, from: number, to: number): BoardRun {
  const { encoding, boardCount, data } = chunk;
  if (!(from >= 0 && from <= to && to <= boardCount)) {
    throw new RangeError(`A chunk of ${boardCount} boards has no range from ${from} to ${to}.`);
  }
  if (encoding === SAFE_INDEX) return unpackSafeIndex(data, problem.n, from, to);
  if (encoding === SHARED_PREFIX) return unpackSharedPrefix(data, problem.n, from, to);
  if (encoding === PREFIX_COUNTS) return readIndexed(problem, data, from, to);
  throw new Error(`Chunk encoding ${encoding} is unknown: a later release may have written it.`);
}

/** The board's position in the chunk, or null if it is not there. */
export function findInChunk(problem: Problem, chunk: Chunk, board: Board): number | null {
  const { n } = problem;
  const { from, to } =
    chunk.encoding === PREFIX_COUNTS
      ? entryAround(chunk.data, board)
      : { from: 0, to: chunk.boardCount };
  const run = readChunk(problem, chunk, from, to);
  for (let low = 0, high = to - from; low < high;) {
    const middle = (low + high) >> 1;
    const order = compareBoards(run.subarray(middle * n, (middle + 1) * n), board);
    if (order === 0) return from + middle;
    if (order < 0) low = middle + 1;
    else high = middle;
  }
  return null;
}
