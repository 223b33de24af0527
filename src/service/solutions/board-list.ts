import type { Board, BoardRun } from "../../engine/queens/board.js";
import { hasCode, QueensideError } from "../../engine/queens/errors.js";
import type { Problem } from "../../engine/queens/problem.js";
import type * as solverTasks from "../../engine/solver/tasks.js";
import { SolvingAgain } from "../store/chunks.js";
import { DamagedJob } from "../store/damage.js";
import { isLive, type Job } from "../store/job.js";
import type { Remote } from "../threads/pool.js";
import type * as narrowingTasks from "./narrowing/tasks.js";
import type * as solutionTasks from "./tasks.js";
import { type ChunkRange, isQuickToRead, readRanges } from "./tasks.js";

/** Threads that long jobs cannot fill. */
export interface Readers {
  solver: Remote<typeof solverTasks>;
  ranges: Remote<typeof solutionTasks>;
  /** For pages that no list has, and for random boards. */
  searches: Remote<typeof solverTasks>;
  /** For the work of a second or so that stands in for a job. */
  passes: Remote<typeof narrowingTasks>;
}

/** A download goes past the cache of chunks, or it would push out all that pages use. */
export type Purpose = "page" | "download";

/** A list's own chunks, or those of a wider problem. */
export interface BoardSource {
  readonly problem: Problem;
  readonly count: number;
  ranges(from: number, to: number, purpose: Purpose): Promise<ChunkRange[]>;
  /** Of one of the problem's solutions. Null if the list does not reach it. */
  indexOf(board: Board): Promise<number | null>;
  /** For a complete list only. */
  squareFrequency(): Promise<number[][]>;
}

export interface ListState {
  key: string;
  /** The problem's own job with the goal ALL: the one that is complete, live, or else furthest on. */
  job: Job | null;
  /** The job that made the source, which may be a wider problem's. */
  sourceJob: Job | null;
  /** A sentence. Null if the source has every board. */
  whyIncomplete: string | null;
}

/** A problem's list, of which the first `count` boards can be read without a search. */
export class BoardList implements ListState {
  readonly problem: Problem;
  readonly count: number;
  readonly key!: string;
  readonly job!: Job | null;
  readonly sourceJob!: Job | null;
  readonly whyIncomplete!: string | null;

  constructor(
    private readonly source: BoardSource,
    private readonly readers: Readers,
    state: ListState,
  ) {
    this.problem = source.problem;
    this.count = source.count;
    Object.assign(this, state);
  }

  get isComplete(): boolean {
    return this.whyIncomplete === null;
  }

  get isBeingSolved(): boolean {
    return this.job !== null && isLive(this.job);
  }

  /** Throws unless the list is complete. */
  requireAll(need: string): this {
    if (this.isComplete) return this;
    throw new QueensideError("NOT_SOLVED", `${need} needs the whole list. ${this.whyIncomplete}`);
  }

  /** A part counts as the total only while a job is adding to it. */
  total(): number {
    return (this.isBeingSolved ? this : this.requireAll("A total, or the last page,")).count;
  }

  /** The boards from index `from` up to `to`. */
  read(from: number, to: number): Promise<BoardRun> {
    return readBoards(this.source, from, to, this.readers);
  }

  /** For a download: what is needed to read those boards on any thread. */
  ranges(from: number, to: number): Promise<ChunkRange[]> {
    return this.source.ranges(from, to, "download");
  }

  /** Of one of the problem's solutions. */
  async indexOf(board: Board): Promise<number> {
    const index = await this.source.indexOf(board);
    if (index !== null) return index;
    if (this.isComplete) throw jobDeleted();
    const cause = "The board is a solution, but no job has reached it.";
    throw new QueensideError("NOT_SOLVED", `${cause} ${this.whyIncomplete}`);
  }

  /** For each square, the boards with a queen on it. Null until the list is complete. */
  async squareFrequency(): Promise<number[][] | null> {
    return this.isComplete ? this.source.squareFrequency() : null;
  }
}

export async function readBoards(
  source: BoardSource,
  from: number,
  to: number,
  readers: Readers,
): Promise<BoardRun> {
  const ranges = await source.ranges(from, to, "page");
  return isQuickToRead(ranges)
    ? readRanges(source.problem, ranges)
    : readers.ranges.readRanges(source.problem, ranges);
}

export function jobDeleted(): QueensideError {
  return new QueensideError("NOT_FOUND", "The boards' job was deleted.");
}

/** True for the error of a job that has lost its boards. Another source may have them. */
export function isLoss(error: unknown): error is QueensideError {
  return (
    error instanceof DamagedJob || error instanceof SolvingAgain || hasCode(error, "NOT_FOUND")
  );
}
