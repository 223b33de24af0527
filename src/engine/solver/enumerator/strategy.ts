// Jobs that go through the search tree in order: BOARDS, INDEX, and COUNT under constraints.

import { compareBoards } from "../../queens/board.js";
import { isPlain, type Problem } from "../../queens/problem.js";
import { estimateIndexBytes, IndexWriter } from "../chunks/index-chunk.js";
import { BoardsWriter, estimatePackedBytes } from "../chunks/packed-chunk.js";
import type { Estimate, Plan, Shard, ShardResult } from "../shard.js";
import { isMirrored, type Range, rangeOf, shardOf, solvedRange } from "./range.js";
import { type Effort, survey, type Survey } from "./survey.js";
import { prefixOf } from "./tree.js";
import { Walk } from "./walk.js";
import { type ListKind, STEPS_PER_SECOND, stepsPerBoard } from "./work.js";

const ESTIMATE_EFFORT: Effort = { width: 512, solves: 24 };
const EFFORT_PER_SHARD: Effort = { width: 32, solves: 4 };
const MAX_EFFORT: Effort = { width: 4096, solves: 96 };

const MAX_SHARDS = 512;
const SHARD_SECONDS = 0.3;
const SHARD_BYTES = 1.5e6;
/** A short job gets shorter shards, so that its threads finish together. */
const SHORT_JOB = { shards: 12, shardSeconds: 0.05 };
/** A shard stops here and hands on the rest. */
const LIMIT = { seconds: 0.5, bytes: 3e6 };

const plainEstimates = new Map<string, Estimate>();

export function estimate(problem: Problem, kind: ListKind): Estimate {
  const measure = (): Estimate =>
    estimateOf(problem, kind, survey(problem, kind, solvedRange(problem), ESTIMATE_EFFORT));
  if (!isPlain(problem)) return measure();
  const key = `${kind} ${problem.n}`;
  const result = plainEstimates.get(key) ?? measure();
  plainEstimates.set(key, result);
  return result;
}

export function plan(problem: Problem, kind: ListKind): Plan {
  const whole = estimate(problem, kind);
  const short = Math.min(SHORT_JOB.shards, Math.floor(whole.seconds / SHORT_JOB.shardSeconds));
  const shards = divide(problem, kind, solvedRange(problem), Math.max(short, shardCount(whole)), 1);
  return { mirrored: isMirrored(problem), countScale: 1, shards };
}

export function solve(
  problem: Problem,
  kind: ListKind,
  shard: Shard,
  maxSeconds: number = LIMIT.seconds,
): ShardResult {
  const range = rangeOf(problem, shard);
  const { stoppedAt, steps, ...result } = solveRange(problem, kind, range, maxSeconds);
  if (!stoppedAt) return { ...result, rest: [] };
  const rest = { from: stoppedAt, to: range.to };
  const left = survey(problem, kind, rest, ESTIMATE_EFFORT);
  const weight = (shard.weight * left.steps) / (left.steps + steps);
  const pieces = shardCount(estimateOf(problem, kind, left));
  return { ...result, rest: divide(problem, kind, rest, pieces, weight) };
}

export function solveRange(
  problem: Problem,
  kind: ListKind,
  range: Range,
  maxSeconds: number,
): Omit<ShardResult, "rest"> & Pick<Walk, "steps" | "stoppedAt"> {
  const walk = new Walk(problem, range, maxSeconds * STEPS_PER_SECOND);
  const writer = writerFor(problem, kind);
  const tallies = new Float64Array(writer ? problem.n ** 2 : 0);
  const boardSteps = stepsPerBoard(problem, kind);
  let count = 0;
  for (const leaf of walk) {
    count += leaf.solutions.count;
    walk.steps += leaf.solutions.count * boardSteps;
    if (!writer) continue;
    writer.add(leaf);
    leaf.solutions.tally(tallies);
    if (writer.bytes > LIMIT.bytes) walk.stepLimit = 0;
  }
  return {
    scaledCount: BigInt(isMirrored(problem) ? 2 * count : count),
    chunks: writer?.finish() ?? [],
    tallies: Array.from(tallies),
    steps: walk.steps,
    stoppedAt: walk.stoppedAt,
  };
}

function writerFor(problem: Problem, kind: ListKind): BoardsWriter | IndexWriter | null {
  if (kind === "COUNT") return null;
  if (kind === "BOARDS") return new BoardsWriter(problem);
  return new IndexWriter(estimate(problem, kind).seconds * STEPS_PER_SECOND);
}

function estimateOf(problem: Problem, kind: ListKind, { steps, boards }: Survey): Estimate {
  const bytes = {
    BOARDS: estimatePackedBytes(problem, boards),
    INDEX: estimateIndexBytes(steps, boards),
    COUNT: 0,
  }[kind];
  return { seconds: steps / STEPS_PER_SECOND, bytes: Math.ceil(bytes) };
}

function shardCount({ seconds, bytes }: Estimate): number {
  const count = Math.ceil(Math.max(seconds / SHARD_SECONDS, bytes / SHARD_BYTES, 1));
  return Math.min(count, MAX_SHARDS);
}

function divide(
  problem: Problem,
  kind: ListKind,
  range: Range,
  pieces: number,
  weight: number,
): Shard[] {
  if (pieces === 1) return [shardOf(range, weight)];
  const scaled = (part: keyof Effort): number =>
    Math.min(ESTIMATE_EFFORT[part] + pieces * EFFORT_PER_SHARD[part], MAX_EFFORT[part]);
  const effort = { width: scaled("width"), solves: scaled("solves") };
  return split(range, survey(problem, kind, range, effort), pieces, weight);
}

/** Cuts a range into at most `pieces` shards of about equal work, which share `weight`. */
export function split(range: Range, survey: Survey, pieces: number, weight: number): Shard[] {
  const shards: Shard[] = [];
  let from = range.from;
  let stepsAtCut = 0;
  let steps = 0;
  for (const sample of survey.samples) {
    const isDue = steps >= (survey.steps * (shards.length + 1)) / pieces && steps > stepsAtCut;
    const to = isDue && sample.steps > 0 && shards.length < pieces - 1 && prefixOf(sample.node);
    if (to && compareBoards(from, to) < 0) {
      shards.push(shardOf({ from, to }, (weight * (steps - stepsAtCut)) / survey.steps));
      [from, stepsAtCut] = [to, steps];
    }
    steps += sample.steps;
  }
  const lastShare = shards.length > 0 ? (steps - stepsAtCut) / steps : 1;
  return [...shards, shardOf({ from, to: range.to }, weight * lastShare)];
}

const MAX_N_WITHOUT_JOB = 12;
const MAX_ESTIMATE_WITHOUT_JOB = 0.04;
/** An estimate can be far out on a constrained problem, so a search may go on for longer. */
const ESTIMATE_MARGIN = 2;

/** All that a BOARDS job would have stored. */
export interface SolvedList extends Pick<ShardResult, "chunks" | "tallies"> {
  mirrored: boolean;
}

/** What came of some work that has a limit, and the nominal seconds that it took. */
export interface Bounded<Result> {
  /** Null if the work is past the limit. */
  result: Result | null;
  seconds: number;
}

/** Solves a problem that is estimated at `maxSeconds` or less. */
export function solveWithin(problem: Problem, maxSeconds: number): Bounded<SolvedList> {
  if (estimate(problem, "BOARDS").seconds > maxSeconds) return { result: null, seconds: 0 };
  return solveWhole(problem, ESTIMATE_MARGIN * maxSeconds);
}

/** Null unless the problem is cheap enough to need no job. */
export function solveAtOnce(problem: Problem): SolvedList | null {
  if (!isPlain(problem)) return solveWithin(problem, MAX_ESTIMATE_WITHOUT_JOB).result;
  return problem.n <= MAX_N_WITHOUT_JOB ? solveWhole(problem, Infinity).result : null;
}

function solveWhole(problem: Problem, maxSeconds: number): Bounded<SolvedList> {
  const range = solvedRange(problem);
  const { chunks, tallies, stoppedAt, steps } = solveRange(problem, "BOARDS", range, maxSeconds);
  const result = stoppedAt ? null : { mirrored: isMirrored(problem), chunks, tallies };
  return { result, seconds: steps / STEPS_PER_SECOND };
}
