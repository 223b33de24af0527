// The goal COUNT on an empty board. docs/counting.md explains it.

import { isUnconstrained, type Problem } from "../../queens/problem.js";
import type { Estimate, Plan, Shard, ShardResult } from "../shard.js";
import { CounterCache } from "./cache.js";
import { COUNT_SCALE, MAX_COUNTED_N, MIN_COUNTED_N, type Slice } from "./counter.js";
import { countHalfTurnSymmetric, countQuarterTurnSymmetric } from "./rotations.js";
import { readScope, toShards } from "./scope.js";

/** Nominal seconds for the largest sizes, n=22 first. Each smaller one takes a fifth as long. */
const SECONDS = [12_000, 1_300, 140, 22, 2.9, 1.1, 0.12];
/** Starting and committing a shard take some 20 ms, which shorter slices would feel. */
const SLICE_SECONDS = 0.4;
const MIN_SLICES_OVER_A_SECOND = 16;
const MAX_PLANNED_SHARDS = 512;
const SYMMETRIES = 8;

/** There is room for the tables of every n together, so jobs that take turns rebuild none. */
const counters = new CounterCache({ maxBytes: 640 * 2 ** 20, idleMs: 30_000 });

export function canCount(problem: Problem): boolean {
  return isUnconstrained(problem) && problem.n >= MIN_COUNTED_N && problem.n <= MAX_COUNTED_N;
}

export function estimate({ n }: Problem): Estimate {
  const listed = Math.min(MAX_COUNTED_N - n, SECONDS.length - 1);
  return { seconds: SECONDS[listed] / 5 ** (MAX_COUNTED_N - n - listed), bytes: 0 };
}

export function plan(problem: Problem): Plan {
  const slices = sliceCount(estimate(problem).seconds);
  return {
    mirrored: false,
    countScale: COUNT_SCALE * (problem.fundamental ? SYMMETRIES : 1),
    shards: toShards({ first: 0, end: slices, of: slices }, MAX_PLANNED_SHARDS),
  };
}

/** Counts the shard's first slice. The others are left in two halves, to keep every thread busy. */
export function solve({ n, fundamental }: Problem, shard: Shard): ShardResult {
  const { first, end, of } = readScope(shard.scope);
  const slice = { index: first, of };
  const scaledCount =
    counters.scaledCount(n, slice) + (fundamental ? scaledSymmetricCount(n, slice) : 0n);
  return { scaledCount, chunks: [], tallies: [], rest: toShards({ first: first + 1, end, of }, 2) };
}

/**
 * By Burnside's lemma, the number of classes is the mean number of solutions that a symmetry leaves
 * unchanged. These are the terms of the three turns; no reflection leaves any unchanged.
 */
function scaledSymmetricCount(n: number, slice: Slice): bigint {
  const unchanged = countHalfTurnSymmetric(n, slice) + 2 * countQuarterTurnSymmetric(n, slice);
  return BigInt(unchanged * COUNT_SCALE);
}

/** A prime, so that a slice does not fall in step with the patterns in the order of the units. */
function sliceCount(seconds: number): number {
  const fewest = seconds > 1 ? MIN_SLICES_OVER_A_SECOND : 1;
  let slices = Math.max(fewest, Math.round(seconds / SLICE_SECONDS));
  while (hasDivisor(slices)) slices++;
  return slices;
}

function hasDivisor(number: number): boolean {
  for (let divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor === 0) return true;
  }
  return false;
}
