// What the solver and the rest of the product say to each other about a job.

import type { Problem } from "../queens/problem.js";

/** Raised whenever a stored shard would come to mean something else. */
export const PLAN_VERSION = 1;

/** The values of `Chunk.encoding`. Chunks outlive releases, so a changed format gets a new number. */
export const SAFE_INDEX = 1;
export const SHARED_PREFIX = 2;
export const PREFIX_COUNTS = 3;

export interface Estimate {
  /** The work, as seconds of one nominal core. It follows from the problem alone, not from a clock. */
  seconds: number;
  /** The size of the chunks that the job would store. */
  bytes: number;
}

/** A slice of a job's search. It always gives the same result. */
export interface Shard {
  /** Names the shard within its job, and orders it, byte by byte. Never used twice in one job. */
  start: Uint8Array;
  /** Whatever else the solver needs to run it, such as where it ends. */
  scope: Uint8Array;
  /** Its share of the job's work. A plan's weights add up to 1. */
  weight: number;
  /**
   * Its plan's `mirrored`, which makes each board count twice. It is stored with the job and never
   * worked out again, since releases differ in what they mirror.
   */
  mirrored?: boolean;
}

export interface Plan {
  /** Only the first half of the list is solved: board i is the mirror of board total - 1 - i. */
  mirrored: boolean;
  /** Shards count in fractions of a solution. Only their sum is divided. */
  countScale: number;
  shards: Shard[];
}

/** A run of consecutive boards, or the counts from which the run can be solved again. */
export interface Chunk {
  /**
   * A prefix at or before its first board, and after every board of earlier chunks. It lies at or
   * after its shard's `start`, and before the `start` of any later shard.
   */
  start: Uint8Array;
  /** Names the format of `data`, with its version. */
  encoding: number;
  /** At least 1. A packed chunk has at most 4,096; an index's may have millions. */
  boardCount: number;
  data: Uint8Array;
  /** Of a new packed chunk: its queens on each square in reading order, as 16 bits, little-endian. */
  tally?: Uint8Array;
}

export interface ShardResult {
  /** Solutions found, times the plan's `countScale`. It counts mirror images too. */
  scaledCount: bigint;
  /** In ascending order. */
  chunks: Chunk[];
  /** Counts that are added up over a job's shards, for `squareFrequency` to read. May be empty. */
  tallies: number[];
  /** For the goal ONE: a solution, which ends the job. */
  board?: number[];
  /** Shards that take over what this one left at its work limit, with that part of its weight. */
  rest: Shard[];
  /** The work done, in nominal seconds. */
  seconds: number;
}

export interface Pace {
  /** The work limit of a shard, in nominal seconds. */
  seconds: number;
  /** Several threads take part, so it pays to measure the work that is left and cut it into shards. */
  isShared?: boolean;
}

export const JOB_PACE: Pace = { seconds: 0.5, isShared: true };

/** A way to do one kind of job. Every count, list and search is a run of calls of its `solve`. */
export interface Strategy {
  /** An estimate is seldom more than this many times the real work. */
  readonly ESTIMATE_MARGIN: number;
  estimate(problem: Problem): Estimate;
  plan(problem: Problem, pace: Pace, options?: { mayMirror: boolean }): Plan;
  solve(problem: Problem, shard: Shard, pace: Pace): ShardResult;
}
