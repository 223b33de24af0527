import { compareBoards } from "../../engine/queens/board.js";
import type { SolvedList } from "../../engine/solver/enumerate.js";
import { chunkAround, chunksBetween, type PlacedChunk } from "../store/chunks.js";
import type { Database } from "../store/database.js";
import { isSolved, type Job } from "../store/job.js";
import type { Purpose } from "./board-list.js";
import type { ChunkCache } from "./chunk-cache.js";
import { overlapping } from "./tasks.js";

export interface ChunkSource {
  /** The boards that the chunks hold. */
  boardCount: number;
  /** True if those are the first half of the list, and their mirror images the second. */
  isMirrored: boolean;
  between(from: number, to: number, purpose: Purpose): Promise<PlacedChunk[]>;
  around(board: Uint8Array): Promise<PlacedChunk | undefined>;
  /** For each square in reading order, how many of those boards have a queen on it. */
  tallies(): number[];
}

export function storedChunks(database: Database, cache: ChunkCache, job: Job): ChunkSource {
  const { id: jobId } = job;
  return {
    boardCount: Number(job.readable),
    isMirrored: job.mirrored && isSolved(job),
    async between(from, to, purpose) {
      const cached = purpose === "page" && cache.get(jobId, from, to);
      if (cached) return cached;
      const chunks = await chunksBetween(database, jobId, from, to);
      if (purpose === "page") cache.add(jobId, chunks);
      return chunks;
    },
    around: (board) => chunkAround(database, jobId, board),
    tallies: () => job.tallies.map(Number),
  };
}

export function chunksInMemory({ chunks, mirrored, tallies }: SolvedList): ChunkSource {
  let boardCount = 0;
  const placed = chunks.map((chunk) => {
    boardCount += chunk.boardCount;
    return { ...chunk, firstIndex: boardCount - chunk.boardCount };
  });
  return {
    boardCount,
    isMirrored: mirrored,
    between: (from, to) => Promise.resolve(overlapping(placed, from, to)),
    around: (board) =>
      Promise.resolve(placed.findLast(({ start }) => compareBoards(start, board) <= 0)),
    tallies: () => tallies,
  };
}
