// The goal ONE. A job starts as one shard. A shard that reaches its work limit deals the cubes that
// it has left to two new ones, so a hard problem spreads over every thread within a few slices.
// The limit is always SLICE_WORK, since the board that is found depends on it.

import { hasConstruction, type Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { RULE_SETS } from "../../queens/rule-sets.js";
import { fundamentalOf } from "../../queens/symmetry.js";
import type { Estimate, Plan, Shard, ShardResult } from "../shard.js";
import type { Steps } from "../steps.js";
import { constructBoard, linearBoard } from "./construction.js";
import { Grid } from "./grid.js";
import { decodeScope, encodeScope } from "./scope.js";
import { type Cube, Search, shareOf } from "./search.js";
import { seek, seekInSteps } from "./seek.js";

export const WORK_PER_SECOND = 200_000_000;
export const SLICE_WORK = WORK_PER_SECOND / 4;
const TRIAL_WORK = WORK_PER_SECOND / 10;
/** Luck can end a search at any moment and a time limit will, so a larger estimate says nothing. */
const MAX_ESTIMATE_SECONDS = 60;
/** Keeps rounding from giving new shards more weight than the old one had. */
const ROUNDING_MARGIN = 1 - 1e-9;

export const ESTIMATE_MARGIN = Infinity;

/** Tries the search briefly, and scales its work by the share that it ruled out. */
export function estimate(problem: Problem): Estimate {
  if (hasConstruction(problem)) return { seconds: 0, bytes: 0 };
  const search = new Search(new Grid(problem), new Random("estimate"));
  const { board, rest } = seek(search, [wholeOf(search.grid)], TRIAL_WORK);
  const shareDone = board ? 1 : Math.max(0, 1 - shareOf(rest));
  const seconds = search.work / WORK_PER_SECOND / shareDone;
  return { seconds: Math.min(seconds, MAX_ESTIMATE_SECONDS), bytes: 0 };
}

export function plan(problem: Problem): Plan {
  const scope = hasConstruction(problem) ? new Uint8Array() : firstScope(new Grid(problem));
  return {
    mirrored: false,
    countScale: 1,
    shards: [{ start: startOf(1n), scope, weight: 1 }],
  };
}

export function solve(problem: Problem, shard: Shard): ShardResult {
  if (hasConstruction(problem)) return resultOf(construct(problem), 0);
  const grid = new Grid(problem);
  const { failures, cubes } = decodeScope(shard.scope, grid);
  const search = new Search(grid, randomOf(shard.start));
  // Halved, so that the failures of this part of the search soon outweigh those of others.
  search.failures.set(failures.map((count) => count >>> 1));
  const { board, rest } = seek(search, cubes, SLICE_WORK);
  if (board) return resultOf(board, search.work);

  rest.sort((a, b) => b.share - a.share);
  const shards = [0, 1].slice(0, rest.length).map((side): Shard => {
    const hand = rest.filter((_, index) => index % 2 === side);
    return {
      start: startOf(2n * numberOf(shard.start) + BigInt(side)),
      scope: encodeScope({ failures: search.failures, cubes: hand }),
      weight: shard.weight * (shareOf(hand) / shareOf(cubes)) * ROUNDING_MARGIN,
    };
  });
  return { ...resultOf(null, search.work), rest: shards };
}

/** Once a search is finished, a null board means that there is none. */
export interface Outcome {
  board: number[] | null;
  isFinished: boolean;
  /** The work done, in nominal seconds. */
  seconds: number;
}

/** A whole job on one thread. It begins as the job's first shard does, and finds the same board. */
export function* findInSteps(problem: Problem): Steps<number[] | null> {
  if (hasConstruction(problem)) return construct(problem);
  return (yield* searchInSteps(problem, randomOf(startOf(1n)), Infinity)).board;
}

/** One search, slice after slice, until it is finished or has done `maxSeconds` of nominal work. */
export function* searchInSteps(
  problem: Problem,
  random: Random,
  maxSeconds: number,
): Steps<Outcome> {
  const search = new Search(new Grid(problem), random);
  for (let cubes = [wholeOf(search.grid)]; ;) {
    const { board, rest } = yield* seekInSteps(search, cubes, SLICE_WORK);
    const isFinished = board !== null || rest.length === 0;
    const seconds = search.work / WORK_PER_SECOND;
    if (isFinished || seconds >= maxSeconds) return { board, isFinished, seconds };
    cubes = rest;
    yield Math.max(0, 1 - shareOf(rest));
  }
}

function construct({ n, rules, fundamental }: Problem): number[] | null {
  const board = RULE_SETS[rules].construction === "linear" ? linearBoard(n) : constructBoard(n);
  return board && fundamental ? fundamentalOf(board) : board;
}

const randomOf = (start: Uint8Array): Random => new Random(start.join());

export function wholeOf(grid: Grid): Cube {
  return { open: grid.openSquares(), share: 1 };
}

function firstScope(grid: Grid): Uint8Array {
  return encodeScope({ failures: new Uint32Array(grid.groupCount), cubes: [wholeOf(grid)] });
}

function resultOf(board: number[] | null, work: number): ShardResult {
  return {
    scaledCount: board ? 1n : 0n,
    chunks: [],
    tallies: [],
    rest: [],
    seconds: work / WORK_PER_SECOND,
    ...(board && { board }),
  };
}

/**
 * Shard k is followed by 2k and 2k + 1. A start is that number after its length in bytes, so shards
 * run level by level, and no barren part of the search holds up the others.
 */
function startOf(number: bigint): Uint8Array {
  const bytes: number[] = [];
  for (; number > 0n; number >>= 8n) bytes.unshift(Number(number & 255n));
  return Uint8Array.of(bytes.length, ...bytes);
}

function numberOf(start: Uint8Array): bigint {
  return start.subarray(1).reduce((number, byte) => (number << 8n) | BigInt(byte), 0n);
}
