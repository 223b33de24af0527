import { type Board, type BoardRun, compareBoards, rankInRun } from "../../queens/board.js";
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

/** How many of the chunk's boards come before this board, or before all with this prefix. */
export function rankInChunk(problem: Problem, chunk: Chunk, board: Board): number {
  const { from, to } =
    chunk.encoding === PREFIX_COUNTS
      ? entryAround(chunk.data, board)
      : { from: 0, to: chunk.boardCount };
  return from + rankInRun(readChunk(problem, chunk, from, to), problem.n, board);
}

/** The board's position in the chunk, or null if it is not there. */
export function findInChunk(problem: Problem, chunk: Chunk, board: Board): number | null {
  const rank = rankInChunk(problem, chunk, board);
  if (rank === chunk.boardCount) return null;
  return compareBoards(readChunk(problem, chunk, rank, rank + 1), board) === 0 ? rank : null;
}
