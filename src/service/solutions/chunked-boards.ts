import { type Board, compareBoards } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { mirror } from "../../engine/queens/symmetry.js";
import { squareFrequency } from "../../engine/solver/tasks.js";
import type { PlacedChunk } from "../store/chunks.js";
import { type BoardSource, jobDeleted, type Purpose, type Readers } from "./board-list.js";
import type { ChunkSource } from "./chunk-sources.js";
import type { StoredRange } from "./tasks.js";

/** The boards in a problem's own chunks, and then their mirror images if only half is stored. */
export class ChunkedBoards implements BoardSource {
  readonly count: number;

  constructor(
    readonly problem: Problem,
    private readonly chunks: ChunkSource,
    private readonly readers: Readers,
  ) {
    this.count = chunks.boardCount * (chunks.isMirrored ? 2 : 1);
  }

  ranges(from: number, to: number, purpose: Purpose): Promise<StoredRange[]> {
    const stored = this.chunks.boardCount;
    const halves = [
      { from, to: Math.min(to, stored), isMirrored: false },
      { from: this.count - to, to: this.count - Math.max(from, stored), isMirrored: true },
    ];
    return Promise.all(
      halves
        .filter((half) => half.from < half.to)
        .map(async (half) => ({
          ...half,
          chunks: await this.chunksBetween(half.from, half.to, purpose),
        })),
    );
  }

  async chunksBetween(from: number, to: number, purpose: Purpose): Promise<PlacedChunk[]> {
    const chunks = await this.chunks.between(from, to, purpose);
    // A job that has been repaired may store only the first half of what it did.
    const last = chunks.at(-1);
    if (!last || last.firstIndex + last.boardCount < to) throw jobDeleted();
    return chunks;
  }

  async indexOf(board: Board): Promise<number | null> {
    const image = mirror(board);
    if (this.chunks.isMirrored && compareBoards(image, board) < 0) {
      const index = await this.indexOf(image);
      return index === null ? null : this.count - 1 - index;
    }
    const columns = Uint8Array.from(board);
    const chunk = await this.chunks.around(columns);
    if (!chunk) return null;
    const offset = await this.readers.solver.findInChunk(this.problem, chunk, columns);
    return offset === null ? null : chunk.firstIndex + offset;
  }

  /** How many stored boards come before all that start with this prefix. */
  async rankOf(prefix: Uint8Array): Promise<number> {
    const chunk = await this.chunks.around(prefix);
    const { solver } = this.readers;
    const rank = chunk
      ? chunk.firstIndex + (await solver.rankInChunk(this.problem, chunk, prefix))
      : 0;
    // A job that has just been deleted or repaired would seem to end there. This read throws then.
    const isAtEnd = rank === (chunk ? chunk.firstIndex + chunk.boardCount : 0);
    if (isAtEnd && rank < this.chunks.boardCount)
      await this.chunksBetween(rank, rank + 1, "download");
    return rank;
  }

  squareFrequency(): Promise<number[][]> {
    const { problem, chunks } = this;
    return Promise.resolve(squareFrequency(problem.n, chunks.tallies(), chunks.isMirrored));
  }
}
