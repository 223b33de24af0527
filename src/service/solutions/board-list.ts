import type { ListExtent } from "../../engine/queens/relay.js";
import type { Board, BoardRun } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import type * as solverTasks from "../../engine/solver/tasks.js";
import { type Job, problemKey } from "../store/job.js";
import type { Remote } from "../threads/pool.js";
import type * as narrowingTasks from "./narrowing/tasks.js";
import type * as solutionTasks from "./tasks.js";
import { type ChunkRange, isQuickToRead, readRanges } from "./tasks.js";

/** Threads that long jobs cannot fill. */
export interface Readers {
  solver: Remote<typeof solverTasks>;
  ranges: Remote<typeof solutionTasks>;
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
  /** Null for a problem that was solved on the spot, or narrowed from another. */
  job: Job | null;
  isComplete: boolean;
  mayGrow: boolean;
}

const WITHOUT_JOB: ListState = { job: null, isComplete: true, mayGrow: false };

/** A problem's boards as far as they are known, whichever way they are kept. */
export class BoardList implements ListExtent {
  readonly problem: Problem;
  readonly job: Job | null;
  readonly key: string;
  readonly count: number;
  readonly isComplete: boolean;
  readonly mayGrow: boolean;

  constructor(
    private readonly source: BoardSource,
    private readonly readers: Readers,
    { job, isComplete, mayGrow } = WITHOUT_JOB,
  ) {
    this.problem = source.problem;
    this.job = job;
    this.key = job?.problemKey ?? problemKey(source.problem);
    this.count = source.count;
    this.isComplete = isComplete;
    this.mayGrow = mayGrow;
  }

  /** The boards from index `from` up to `to`. */
  read(from: number, to: number): Promise<BoardRun> {
    return readBoards(this.source, from, to, this.readers);
  }

  /** For a download: what is needed to read those boards on any thread. */
  ranges(from: number, to: number): Promise<ChunkRange[]> {
    return this.source.ranges(from, to, "download");
  }

  /** Of one of the problem's solutions. Null if the list does not reach it. */
  indexOf(board: Board): Promise<number | null> {
    return this.source.indexOf(board);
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
