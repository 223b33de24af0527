// Counts the pairs of a top and a bottom half board that share no diagonal. Each board of the
// shorter list is a probe, which finds its partners in a whole block by intersecting five sets:
// one for its sieve, and one for each chunk.

import {
  CHUNK_TABLE_BYTES,
  CHUNK_TABLES,
  LIVE_SETS,
  LIVE_SIEVES,
  loadBlock,
  SET_BYTES,
} from "./blocks";
import { BLOCK_BOARDS, Buckets, sieveAt } from "./buckets";
import { HalfBoards } from "./halves";
import { sieveBits } from "./keys";
import { Scratch } from "./scratch";
import { BOTTOM_ROUTES, chooseSieve, TOP_ROUTES } from "./sieve";

/** A probe is the offset, as a u16, of the set that each of its chunks selects. */
const PROBE_BYTES = 8;

/** The result of `match`: the pairs in which 0, 1 and 2 of the halves are tied. */
export const pairsByTies = new StaticArray<u64>(3);

const longer = new Buckets();
const shorter = new Buckets();
const probes = new Scratch();

export function match(top: HalfBoards, bottom: HalfBoards): void {
  pairsByTies.fill(0);
  if (top.length == 0 || bottom.length == 0) return;
  chooseSieve(top, bottom);
  (top.length >= bottom.length ? longer : shorter).sort(top, TOP_ROUTES);
  (top.length >= bottom.length ? shorter : longer).sort(bottom, BOTTOM_ROUTES);
  makeProbes();
  for (let tied = 0; tied <= 1; tied++) {
    let position = 0;
    for (let first = longer.start(tied); first < longer.end(tied); first += BLOCK_BOARDS) {
      while (longer.ends[sieveAt(position, tied)] <= first) position++;
      const live = loadBlock(longer, tied, position, first);
      pairsByTies[tied] += countPairs(live, 0);
      if (shorter.start(1) < shorter.end(1)) pairsByTies[tied + 1] += countPairs(live, 1);
    }
  }
}

/** Makes one too many, since `countPairs` looks at the first probe even of an empty bucket. */
function makeProbes(): void {
  const count = shorter.end(1) + 1;
  let to = probes.reserve(PROBE_BYTES * (count + 1));
  for (let at = shorter.chunks.start, end = at + 4 * count; at < end; at += 8, to += 16) {
    v128.store(to, i16x8.shl(v128.load8x8_u(at), ctz(SET_BYTES)));
  }
}

/** Adds up the sets of two probes at a time, bit by bit, so that only the carries need counting. */
function countPairs(live: i32, tied: i32): u64 {
  const starts = shorter.starts;
  const ends = shorter.ends;
  const firstProbe = probes.start;
  const flag = tied << sieveBits;
  let pairs: u64 = 0;
  let carries: u64 = 0;
  let ones = i32x4.splat(0);
  for (let i = 0; i < live; i++) {
    const sieve = flag | load<i32>(4 * i, LIVE_SIEVES);
    const sieved = v128.load(i * SET_BYTES, LIVE_SETS);
    const odd = (ends[sieve] - starts[sieve]) & 1;
    const end = firstProbe + PROBE_BYTES * ends[sieve];
    let probe = firstProbe + PROBE_BYTES * starts[sieve];
    pairs += odd * inline.always(sizeOf(inline.always(partners(probe, sieved))));
    for (probe += odd * PROBE_BYTES; probe < end; probe += 2 * PROBE_BYTES) {
      const first = inline.always(partners(probe, sieved));
      const second = inline.always(partners(probe + PROBE_BYTES, sieved));
      const either = v128.xor(first, second);
      carries += inline.always(sizeOf(v128.or(v128.and(first, second), v128.and(either, ones))));
      ones = v128.xor(ones, either);
    }
  }
  return pairs + 2 * carries + sizeOf(ones);
}

function partners(probe: usize, set: v128): v128 {
  set = v128.and(set, v128.load(load<u16>(probe, 0), CHUNK_TABLES));
  set = v128.and(set, v128.load(load<u16>(probe, 2), CHUNK_TABLES + CHUNK_TABLE_BYTES));
  set = v128.and(set, v128.load(load<u16>(probe, 4), CHUNK_TABLES + 2 * CHUNK_TABLE_BYTES));
  return v128.and(set, v128.load(load<u16>(probe, 6), CHUNK_TABLES + 3 * CHUNK_TABLE_BYTES));
}

function sizeOf(set: v128): u64 {
  return popcnt(i64x2.extract_lane(set, 0)) + popcnt(i64x2.extract_lane(set, 1));
}
