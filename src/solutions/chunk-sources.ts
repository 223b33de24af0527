import { compareBoards } from "../queens/board.js";
import type { Chunk } from "../solver/shard.js";
import { chunkAround, chunksBetween, type PlacedChunk } from "../store/chunks.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import type { ChunkCache } from "./chunk-cache.js";

export interface ChunkSource {
  /** The boards that the chunks hold: half of the list, where it is mirrored. */
  boardCount: number;
  between(from: number, to: number): Promise<PlacedChunk[]>;
  /** The same, past any cache: one download would push out all that pages use. */
  betweenUncached(from: number, to: number): Promise<PlacedChunk[]>;
  around(board: Uint8Array): Promise<PlacedChunk | undefined>;
}

export function storedChunks(database: Database, cache: ChunkCache, job: Job): ChunkSource {
  const { id: jobId } = job;
  const betweenUncached: ChunkSource["between"] = (from, to) =>
    chunksBetween(database, jobId, from, to);
  return {
    boardCount: Number(job.readable),
    async between(from, to) {
      const cached = cache.get(jobId, from, to);
      if (cached) return cached;
      const chunks = await betweenUncached(from, to);
      cache.add(jobId, chunks);
      return chunks;
    },
    betweenUncached,
    around: (board) => chunkAround(database, jobId, board),
  };
}

export function chunksInMemory(chunks: Chunk[]): ChunkSource {
  let boardCount = 0;
  const placed = chunks.map((chunk) => {
    boardCount += chunk.boardCount;
    return { ...chunk, firstIndex: boardCount - chunk.boardCount };
  });
  const between: ChunkSource["between"] = (from, to) =>
    Promise.resolve(
      placed.filter((chunk) => chunk.firstIndex < to && chunk.firstIndex + chunk.boardCount > from),
    );
  return {
    boardCount,
    between,
    betweenUncached: between,
    around: (board) =>
      Promise.resolve(placed.findLast(({ start }) => compareBoards(start, board) <= 0)),
  };
}
