import type { ListExtent } from "../paging/relay.js";
import { type Board, type BoardRun, compareBoards } from "../queens/board.js";
import { QueensideError } from "../queens/errors.js";
import type { Problem } from "../queens/problem.js";
import { mirror } from "../queens/symmetry.js";
import type * as solverTasks from "../solver/tasks.js";
import { isPacked } from "../solver/tasks.js";
import { type Job, problemKey } from "../store/job.js";
import type { Remote } from "../threads/pool.js";
import type { ChunkSource } from "./chunk-sources.js";
import type * as solutionTasks from "./tasks.js";
import { type ChunkRange, readRanges } from "./tasks.js";

/** Threads that long jobs cannot fill. */
export interface Readers {
  solver: Remote<typeof solverTasks>;
  ranges: Remote<typeof solutionTasks>;
}

export interface ListOrigin {
  problem: Problem;
  /** Null for a problem that was solved on the spot. */
  job: Job | null;
  source: ChunkSource;
  mirrored: boolean;
  isComplete: boolean;
  mayGrow: boolean;
}

/** A problem's boards as far as they are known, whichever way they are kept. */
export class BoardList implements ListExtent {
  readonly problem: Problem;
  readonly job: Job | null;
  readonly key: string;
  readonly count: number;
  readonly isComplete: boolean;
  readonly mayGrow: boolean;
  readonly #source: ChunkSource;

  constructor(
    { problem, job, source, mirrored, isComplete, mayGrow }: ListOrigin,
    private readonly readers: Readers,
  ) {
    this.problem = problem;
    this.job = job;
    this.key = job?.problemKey ?? problemKey(problem);
    this.count = source.boardCount * (mirrored && isComplete ? 2 : 1);
    this.isComplete = isComplete;
    this.mayGrow = mayGrow;
    this.#source = source;
  }

  /** The boards from index `from` up to `to`. */
  async read(from: number, to: number): Promise<BoardRun> {
    const ranges = await this.#ranges(from, to, "between");
    return ranges.every(({ chunks }) => chunks.every(isPacked))
      ? readRanges(this.problem, ranges)
      : this.readers.ranges.readRanges(this.problem, ranges);
  }

  /** For a download: what is needed to read those boards on any thread. */
  ranges(from: number, to: number): Promise<ChunkRange[]> {
    return this.#ranges(from, to, "betweenUncached");
  }

  #ranges(from: number, to: number, read: "between" | "betweenUncached"): Promise<ChunkRange[]> {
    const stored = this.#source.boardCount;
    const halves = [
      { from, to: Math.min(to, stored), isMirrored: false },
      { from: this.count - to, to: this.count - Math.max(from, stored), isMirrored: true },
    ];
    return Promise.all(
      halves
        .filter((half) => half.from < half.to)
        .map(async (half) => {
          const chunks = await this.#source[read](half.from, half.to);
          if (chunks.length === 0)
            throw new QueensideError("NOT_FOUND", "The boards' job was deleted.");
          return { ...half, chunks };
        }),
    );
  }

  /** Null if the list does not reach this board. */
  async indexOf(board: Board): Promise<number | null> {
    const image = mirror(board);
    if (this.count > this.#source.boardCount && compareBoards(image, board) < 0) {
      const index = await this.indexOf(image);
      return index === null ? null : this.count - 1 - index;
    }
    const columns = Uint8Array.from(board);
    const chunk = await this.#source.around(columns);
    if (!chunk) return null;
    const offset = await this.readers.solver.findInChunk(this.problem, chunk, columns);
    return offset === null ? null : chunk.firstIndex + offset;
  }
}
