import { compareBoards } from "../queens/board.js";
import type { Chunk } from "../solver/shard.js";
import { chunkAround, chunksBetween, type PlacedChunk } from "../store/chunks.js";
import type { Database } from "../store/database.js";

export interface ChunkSource {
  /** The boards that the chunks hold: half of the list, where it is mirrored. */
  boardCount: number;
  between(from: number, to: number): Promise<PlacedChunk[]>;
  around(board: Uint8Array): Promise<PlacedChunk | undefined>;
}

export function storedChunks(database: Database, jobId: string, boardCount: number): ChunkSource {
  return {
    boardCount,
    between: (from, to) => chunksBetween(database, jobId, from, to),
    around: (board) => chunkAround(database, jobId, board),
  };
}

export function chunksInMemory(chunks: Chunk[]): ChunkSource {
  let boardCount = 0;
  const placed = chunks.map((chunk) => {
    boardCount += chunk.boardCount;
    return { ...chunk, firstIndex: boardCount - chunk.boardCount };
  });
  return {
    boardCount,
    between: (from, to) =>
      Promise.resolve(
        placed.filter(
          (chunk) => chunk.firstIndex < to && chunk.firstIndex + chunk.boardCount > from,
        ),
      ),
    around: (board) =>
      Promise.resolve(placed.findLast(({ start }) => compareBoards(start, board) <= 0)),
  };
}
