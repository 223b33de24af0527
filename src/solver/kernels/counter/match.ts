// Counts the pairs of a top and a bottom half board that share no diagonal. One probe finds its
// partners among a whole block by intersecting five sets. Partners are rare, so the results of a
// group of probes are usually disjoint, and are merged and counted once.

import { arrangeBlocks, CHUNK_TABLES, loadBlock, SET_BYTES, SIEVE_TABLE } from "./blocks";
import { HalfBoards } from "./halves";
import {
  arrangeProbes,
  Bucket,
  bucketAt,
  GROUP_BYTES,
  GROUP_PROBES,
  MAX_BUCKETS,
  PROBE_BYTES,
} from "./probes";

/** The result of `match`: the pairs in which 0, 1 and 2 of the halves are tied. */
export const pairsByTies = new StaticArray<u64>(3);

const liveBuckets = new StaticArray<i32>(MAX_BUCKETS);
const RESULTS = memory.data(GROUP_PROBES * SET_BYTES, 16);

/** Overwrites both lists. */
export function match(top: HalfBoards, bottom: HalfBoards): void {
  pairsByTies.fill(0);
  if (top.length == 0 || bottom.length == 0) return;
  const topIsLonger = top.length >= bottom.length;
  const blocks = arrangeBlocks(topIsLonger ? top : bottom);
  const buckets = arrangeProbes(topIsLonger ? bottom : top);
  for (let block = 0; block < blocks; block++) {
    const tiedSet = loadBlock(block);
    const live = findLiveBuckets(buckets);
    for (let i = 0; i < live; i++) matchBucket(bucketAt(liveBuckets[i]), tiedSet);
  }
}

/** Lists the buckets whose sieve key leaves any board of the block; returns how many. */
function findLiveBuckets(buckets: i32): i32 {
  let live = 0;
  for (let i = 0; i < buckets; i++) {
    const sieved = SIEVE_TABLE + bucketAt(i).sieveOffset;
    liveBuckets[live] = i;
    live += i32(v128.any_true(v128.or(v128.load(sieved), v128.load(sieved, 16))));
  }
  return live;
}

function matchBucket(bucket: Bucket, tiedSet: usize): void {
  const sievedLow = v128.load(SIEVE_TABLE + bucket.sieveOffset);
  const sievedHigh = v128.load(SIEVE_TABLE + bucket.sieveOffset, 16);
  const anyTied = intersects(sievedLow, sievedHigh, tiedSet);
  let pairs: u64 = 0;
  let tiedPairs: u64 = 0;

  for (let group = bucket.start, end = bucket.end; group < end; group += GROUP_BYTES) {
    let mergedLow = i32x4.splat(0);
    let mergedHigh = i32x4.splat(0);
    let overlap = i32x4.splat(0);
    for (let i = 0; i < GROUP_PROBES; i++) {
      const probe = group + i * PROBE_BYTES;
      const a = load<u16>(probe, 0);
      const b = load<u16>(probe, 2);
      const c = load<u16>(probe, 4);
      const d = load<u16>(probe, 6);
      const low = inline.always(and5(sievedLow, lowSet(a), lowSet(b), lowSet(c), lowSet(d)));
      v128.store(i * SET_BYTES, low, RESULTS);
      const high = inline.always(and5(sievedHigh, highSet(a), highSet(b), highSet(c), highSet(d)));
      v128.store(i * SET_BYTES, high, RESULTS + 16);
      overlap = v128.or(overlap, v128.or(v128.and(mergedLow, low), v128.and(mergedHigh, high)));
      mergedLow = v128.or(mergedLow, low);
      mergedHigh = v128.or(mergedHigh, high);
    }

    if (!v128.any_true(overlap)) {
      pairs += countBits(mergedLow, mergedHigh);
      if (anyTied) tiedPairs += countCommon(mergedLow, mergedHigh, tiedSet);
    } else {
      for (let at = RESULTS; at < RESULTS + GROUP_PROBES * SET_BYTES; at += SET_BYTES) {
        const low = v128.load(at);
        const high = v128.load(at, 16);
        pairs += countBits(low, high);
        if (anyTied) tiedPairs += countCommon(low, high, tiedSet);
      }
    }
  }
  pairsByTies[bucket.tied] += pairs - tiedPairs;
  pairsByTies[bucket.tied + 1] += tiedPairs;
}

function lowSet(offset: usize): v128 {
  return v128.load(offset, CHUNK_TABLES);
}

function highSet(offset: usize): v128 {
  return v128.load(offset, CHUNK_TABLES + 16);
}

function and5(a: v128, b: v128, c: v128, d: v128, e: v128): v128 {
  return v128.and(v128.and(v128.and(v128.and(a, b), c), d), e);
}

function intersects(low: v128, high: v128, set: usize): bool {
  return v128.any_true(v128.or(v128.and(low, v128.load(set)), v128.and(high, v128.load(set, 16))));
}

function countCommon(low: v128, high: v128, set: usize): u64 {
  return countBits(v128.and(low, v128.load(set)), v128.and(high, v128.load(set, 16)));
}

function countBits(low: v128, high: v128): u64 {
  return (
    popcnt(i64x2.extract_lane(low, 0)) +
    popcnt(i64x2.extract_lane(low, 1)) +
    popcnt(i64x2.extract_lane(high, 0)) +
    popcnt(i64x2.extract_lane(high, 1))
  );
}
