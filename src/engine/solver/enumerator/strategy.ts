// Jobs that go through the search tree in order: BOARDS, INDEX, and COUNT under constraints.

import { compareBoards } from "../../queens/board.js";
import { isPlain, type Problem } from "../../queens/problem.js";
import { estimateIndexBytes, IndexWriter } from "../chunks/index-chunk.js";
import { BoardsWriter, estimatePackedBytes } from "../chunks/packed-chunk.js";
import { compile } from "../compile.js";
import type { Estimate, Pace, Plan, Shard, ShardResult, Strategy } from "../shard.js";
import { firstHalf, type Range, rangeOf, shardOf, solvedRange, wholeRange } from "./range.js";
import { type Effort, survey, type Survey } from "./survey.js";
import { prefixOf, SearchTree } from "./tree.js";
import { Walk } from "./walk.js";
import { type ListKind, STEPS_PER_SECOND, stepsPerBoard } from "./work.js";

const ESTIMATE_EFFORT: Effort = { width: 512, solves: 24 };
const EFFORT_PER_SHARD: Effort = { width: 32, solves: 4 };
const MAX_EFFORT: Effort = { width: 4096, solves: 96 };
/** The survey of an estimate is fine enough to cut so many shards, and a job this short would feel another. */
const MAX_ROUGH_PIECES = 6;

const MAX_SHARDS = 512;
const SHARD_SECONDS = 0.3;
const SHARD_BYTES = 1.5e6;
/** A short job gets an even number of shorter shards, so that its threads finish together. */
const SHORT_JOB = { shards: 12, shardSeconds: 0.05 };
/** A shard stops here, as at its work limit, and hands on the rest. */
const MAX_SHARD_BYTES = 3e6;

export function enumerating(kind: ListKind): Strategy {
  return {
    ESTIMATE_MARGIN: 2,
    estimate: (problem) => estimate(problem, kind),
    plan: (problem, pace, options) => plan(problem, kind, pace, options?.mayMirror ?? true),
    solve: (problem, shard, pace) => solve(problem, kind, shard, pace),
  };
}

const plainEstimates = new Map<string, Estimate>();

function estimate(problem: Problem, kind: ListKind): Estimate {
  const measure = (): Estimate =>
    estimateOf(problem, kind, survey(problem, kind, solvedRange(problem), ESTIMATE_EFFORT));
  if (!isPlain(problem)) return measure();
  const key = `${kind} ${problem.n}`;
  const result = plainEstimates.get(key) ?? measure();
  plainEstimates.set(key, result);
  return result;
}

function plan(problem: Problem, kind: ListKind, pace: Pace, mayMirror: boolean): Plan {
  const mirrored = mayMirror && compile(problem).isOwnMirrorImage;
  const range = mirrored ? firstHalf(problem) : wholeRange(problem);
  const shards = pace.isShared ? share(problem, kind, range) : [shardOf(range, 1)];
  return { mirrored, countScale: 1, shards: shards.map((shard) => ({ ...shard, mirrored })) };
}

/** The first shards of a job. */
function share(problem: Problem, kind: ListKind, range: Range): Shard[] {
  const rough = isPlain(problem) ? null : survey(problem, kind, range, ESTIMATE_EFFORT);
  const whole = rough ? estimateOf(problem, kind, rough) : estimate(problem, kind);
  const pairs = Math.round(whole.seconds / (2 * SHORT_JOB.shardSeconds));
  const pieces = Math.max(Math.min(SHORT_JOB.shards, 2 * pairs), shardCount(whole));
  return divide(problem, kind, range, { pieces, weight: 1, rough });
}

function solve(problem: Problem, kind: ListKind, shard: Shard, pace: Pace): ShardResult {
  const { mirrored } = shard;
  const range = rangeOf(problem, shard);
  const { count, stoppedAt, steps, ...found } = solveRange(problem, kind, range, pace.seconds);
  let rest: Shard[] = [];
  if (stoppedAt && pace.isShared) {
    const restRange = { from: stoppedAt, to: range.to };
    const left = survey(problem, kind, restRange, ESTIMATE_EFFORT);
    const weight = (shard.weight * left.steps) / (left.steps + steps);
    const pieces = shardCount(estimateOf(problem, kind, left));
    rest = divide(problem, kind, restRange, { pieces, weight, rough: left });
  } else if (stoppedAt) {
    // A survey would take longer than a short shard does. Alone, a shard has all the rest of its job.
    const job = new SearchTree(problem, { ...wholeRange(problem), to: range.to });
    const weight = Math.min(shard.weight, 1 - job.shareBefore(stoppedAt));
    rest = [shardOf({ from: stoppedAt, to: range.to }, weight)];
  }
  return {
    ...found,
    scaledCount: BigInt(mirrored ? 2 * count : count),
    rest: rest.map((shard) => ({ ...shard, mirrored })),
    seconds: steps / STEPS_PER_SECOND,
  };
}

export function solveRange(
  problem: Problem,
  kind: ListKind,
  range: Range,
  maxSeconds: number,
): Pick<ShardResult, "chunks" | "tallies"> & Pick<Walk, "steps" | "stoppedAt"> & { count: number } {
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
    if (writer.bytes > MAX_SHARD_BYTES) walk.stepLimit = 0;
  }
  return {
    count,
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
  { pieces, weight, rough }: { pieces: number; weight: number; rough: Survey | null },
): Shard[] {
  if (pieces === 1) return [shardOf(range, weight)];
  if (rough && pieces <= MAX_ROUGH_PIECES) return split(range, rough, pieces, weight);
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
