import { type Board, type BoardRun, compareBoards } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { Refusal } from "../queens/refusal.js";
import { mirror } from "../queens/symmetry.js";
import type { Remote } from "../solver/pool.js";
import { isPacked } from "../solver/tasks.js";
import type * as solverTasks from "../solver/tasks.js";
import { type Job, problemKey } from "../store/job.js";
import type { ChunkSource } from "./chunk-sources.js";
import type { ListExtent } from "./paging.js";
import { readStretches, type Stretch } from "./stretch.js";
import type * as stretchTasks from "./stretch.js";

/** Threads that long jobs cannot fill. */
export interface Readers {
  solver: Remote<typeof solverTasks>;
  stretches: Remote<typeof stretchTasks>;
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
    const stretches = await this.stretches(from, to);
    return stretches.every(({ chunks }) => chunks.every(isPacked))
      ? readStretches(this.problem, stretches)
      : this.readers.stretches.readStretches(this.problem, stretches);
  }

  /** What is needed to read those boards on any thread. */
  stretches(from: number, to: number): Promise<Stretch[]> {
    const stored = this.#source.boardCount;
    const parts = [
      { from, to: Math.min(to, stored), isMirrored: false },
      { from: this.count - to, to: this.count - Math.max(from, stored), isMirrored: true },
    ];
    return Promise.all(
      parts
        .filter((part) => part.from < part.to)
        .map(async (part) => {
          const chunks = await this.#source.between(part.from, part.to);
          if (chunks.length === 0) throw new Refusal("NOT_FOUND", "The boards' job was deleted.");
          return { ...part, chunks };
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
