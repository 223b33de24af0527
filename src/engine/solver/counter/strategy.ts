// The goal COUNT on an empty board. docs/counting.md explains it.

import type { Problem } from "../../queens/problem.js";
import {
  type Estimate,
  JOB_PACE,
  type Pace,
  type Plan,
  type Shard,
  type ShardResult,
} from "../shard.js";
import { CounterCache } from "./cache.js";
import { COUNT_SCALE, MAX_COUNTED_N } from "./counter.js";
import { countUnchangedByTurns, SYMMETRIES } from "./rotations.js";
import { readScope, toShards } from "./scope.js";
import { SMALL_TABLES_MB } from "./tables.js";

export { canCount } from "./counter.js";

/** Nominal seconds for the largest sizes, n=22 first. Each smaller one takes a fifth as long. */
const SECONDS = [12_000, 1_300, 140, 22, 2.9, 1.1, 0.12];
/** Of a shard's work limit. Starting and committing one take some 20 ms, which shorter slices would feel. */
const SLICE_SHARE = 0.8;
const MIN_SLICES_OVER_A_SECOND = 16;
const MAX_PLANNED_SHARDS = 512;

const counters = new CounterCache({ maxBytes: 1e6 * SMALL_TABLES_MB, idleMs: 30_000 });

/** Lets this thread keep large tables too, so that jobs that take turns rebuild none. */
export function allowLargeTables(megabytes: number): void {
  counters.limits.maxBytes = 1e6 * (SMALL_TABLES_MB + megabytes);
}

/** The work is known. */
export const ESTIMATE_MARGIN = 1;

export function estimate({ n }: Problem): Estimate {
  const listed = Math.min(MAX_COUNTED_N - n, SECONDS.length - 1);
  return { seconds: SECONDS[listed] / 5 ** (MAX_COUNTED_N - n - listed), bytes: 0 };
}

export function plan(problem: Problem, pace: Pace = JOB_PACE): Plan {
  const { seconds } = estimate(problem);
  const wanted = Math.max(1, Math.round(seconds / (SLICE_SHARE * pace.seconds)));
  // On one thread the table is needed here anyway, and says how finely the work can be cut.
  const slices = pace.isShared
    ? sharedSlices(seconds, wanted)
    : Math.min(wanted, counters.units(problem.n));
  return {
    mirrored: false,
    countScale: COUNT_SCALE * (problem.fundamental ? SYMMETRIES : 1),
    shards: toShards({ first: 0, end: slices, of: slices }, MAX_PLANNED_SHARDS),
  };
}

/** Counts the shard's first slice. The others are left in two halves, to keep every thread busy. */
export function solve(problem: Problem, shard: Shard): ShardResult {
  const { n, fundamental } = problem;
  const { first, end, of } = readScope(shard.scope);
  const slice = { index: first, of };
  const unchanged = fundamental ? countUnchangedByTurns(n, slice) : 0;
  const scaledCount = counters.scaledCount(n, slice) + BigInt(unchanged * COUNT_SCALE);
  const rest = toShards({ first: first + 1, end, of }, 2);
  return { scaledCount, chunks: [], tallies: [], rest, seconds: estimate(problem).seconds / of };
}

/** A prime, so that a slice does not fall in step with the patterns in the order of the units. */
function sharedSlices(seconds: number, wanted: number): number {
  const fewest = seconds > 1 ? MIN_SLICES_OVER_A_SECOND : 1;
  let slices = Math.max(fewest, wanted);
  while (hasDivisor(slices)) slices++;
  return slices;
}

function hasDivisor(number: number): boolean {
  for (let divisor = 2; divisor * divisor <= number; divisor++) {
    if (number % divisor === 0) return true;
  }
  return false;
}
