// Counts the pairs of a top and a bottom half board that share no diagonal. Each board of the
// shorter list is a probe, which finds its partners in a whole block by intersecting five sets.
// Few probes have any, so the sets that are not empty are put aside and counted later.

import {
  BLOCK_BOARDS,
  CHUNK_TABLE_BYTES,
  CHUNK_TABLES,
  loadBlock,
  SET_BYTES,
  SIEVE_TABLE_BYTES,
  SIEVE_TABLES,
  tiedSet,
} from "./blocks";
import { Buckets } from "./buckets";
import { HalfBoards } from "./halves";
import { MAX_SIEVES, sieveWidth } from "./keys";
import { Scratch } from "./scratch";

/** A probe is the offset, as a u16, of the set that each of its chunks selects. */
const PROBE_BYTES = 8;
/** So many bytes of partners are counted at once, before they push the tables out of the cache. */
const PARTNER_BATCH_BYTES = 2048;

/** The result of `match`: the pairs in which 0, 1 and 2 of the halves are tied. */
export const pairsByTies = new StaticArray<u64>(3);

const longer = new Buckets();
const shorter = new Buckets();
const probes = new Scratch();
const partners = new Scratch();
/** The buckets whose sieve leaves any board of the block, and the sets that they leave. */
const liveBuckets = new StaticArray<i32>(MAX_SIEVES);
const LIVE_SETS = memory.data(MAX_SIEVES * SET_BYTES, 16);

export function match(top: HalfBoards, bottom: HalfBoards): void {
  pairsByTies.fill(0);
  if (top.length == 0 || bottom.length == 0) return;
  longer.sort(top.length >= bottom.length ? top : bottom);
  shorter.sort(top.length >= bottom.length ? bottom : top);
  makeProbes();
  partners.reserve(PARTNER_BATCH_BYTES + shorter.boards * SET_BYTES);
  for (let first = 0, bucket = 0; first < longer.boards; first += BLOCK_BOARDS) {
    while (longer.starts[bucket + 1] <= first) bucket++;
    loadBlock(longer, first, bucket);
    matchBuckets(0, shorter.firstTied, 0);
    if (shorter.firstTied < shorter.length) matchBuckets(shorter.firstTied, shorter.length, 1);
  }
}

function makeProbes(): void {
  let to = probes.reserve(PROBE_BYTES * (shorter.boards + 1));
  for (let at = shorter.chunks.start, end = at + 4 * shorter.boards; at < end; at += 8, to += 16) {
    v128.store(to, i16x8.shl(v128.load8x8_u(at), ctz(SET_BYTES)));
  }
}

function matchBuckets(first: i32, end: i32, tiedProbes: i32): void {
  const live = findLiveBuckets(first, end);
  const starts = shorter.starts;
  const probesStart = probes.start;
  const partnersStart = partners.start;
  let to = partnersStart;
  for (let i = 0; i < live; i++) {
    const bucket = liveBuckets[i];
    const from = probesStart + PROBE_BYTES * starts[bucket];
    to = findPartners(
      from,
      probesStart + PROBE_BYTES * starts[bucket + 1],
      LIVE_SETS + i * SET_BYTES,
      to,
    );
    if (to - partnersStart >= usize(PARTNER_BATCH_BYTES)) {
      countPartners(to, tiedProbes);
      to = partnersStart;
    }
  }
  countPartners(to, tiedProbes);
}

function findLiveBuckets(first: i32, end: i32): i32 {
  const sieves = shorter.sieves;
  const width = sieveWidth;
  const mask = (1 << width) - 1;
  let live = 0;
  for (let bucket = first; bucket < end; bucket++) {
    const left = (sieves[bucket] & mask) * SET_BYTES;
    const right = ((sieves[bucket] >> width) & mask) * SET_BYTES + SIEVE_TABLE_BYTES;
    const low = v128.and(v128.load(left, SIEVE_TABLES), v128.load(right, SIEVE_TABLES));
    const high = v128.and(v128.load(left, SIEVE_TABLES + 16), v128.load(right, SIEVE_TABLES + 16));
    v128.store(live * SET_BYTES, low, LIVE_SETS);
    v128.store(live * SET_BYTES, high, LIVE_SETS + 16);
    liveBuckets[live] = bucket;
    live += i32(v128.any_true(v128.or(low, high)));
  }
  return live;
}

/** Every set is written at `to`, but kept only if it is not empty. Returns the end of those kept. */
function findPartners(probe: usize, end: usize, sieved: usize, to: usize): usize {
  const sievedLow = v128.load(sieved);
  const sievedHigh = v128.load(sieved, 16);
  do {
    const a = load<u16>(probe, 0);
    const b = load<u16>(probe, 2);
    const c = load<u16>(probe, 4);
    const d = load<u16>(probe, 6);
    let low = v128.and(sievedLow, v128.load(a, CHUNK_TABLES));
    let high = v128.and(sievedHigh, v128.load(a, CHUNK_TABLES + 16));
    low = v128.and(low, v128.load(b, CHUNK_TABLES + CHUNK_TABLE_BYTES));
    high = v128.and(high, v128.load(b, CHUNK_TABLES + CHUNK_TABLE_BYTES + 16));
    low = v128.and(low, v128.load(c, CHUNK_TABLES + 2 * CHUNK_TABLE_BYTES));
    high = v128.and(high, v128.load(c, CHUNK_TABLES + 2 * CHUNK_TABLE_BYTES + 16));
    low = v128.and(low, v128.load(d, CHUNK_TABLES + 3 * CHUNK_TABLE_BYTES));
    high = v128.and(high, v128.load(d, CHUNK_TABLES + 3 * CHUNK_TABLE_BYTES + 16));
    v128.store(to, low);
    v128.store(to, high, 16);
    to = select<usize>(to + SET_BYTES, to, v128.any_true(v128.or(low, high)));
    probe += PROBE_BYTES;
  } while (probe < end);
  return to;
}

function countPartners(end: usize, tiedProbes: i32): void {
  let pairs: u64 = 0;
  for (let at = partners.start; at < end; at += SET_BYTES) {
    pairs +=
      popcnt(load<u64>(at)) +
      popcnt(load<u64>(at, 8)) +
      popcnt(load<u64>(at, 16)) +
      popcnt(load<u64>(at, 24));
  }
  let tiedPairs: u64 = 0;
  const tied = tiedSet();
  if (v128.any_true(v128.or(v128.load(tied), v128.load(tied, 16)))) {
    for (let word: usize = 0; word < usize(SET_BYTES); word += 8) {
      const tiedBoards = load<u64>(tied + word);
      for (let at = partners.start + word; at < end; at += SET_BYTES) {
        tiedPairs += popcnt(load<u64>(at) & tiedBoards);
      }
    }
  }
  pairsByTies[tiedProbes] += pairs - tiedPairs;
  pairsByTies[tiedProbes + 1] += tiedPairs;
}
