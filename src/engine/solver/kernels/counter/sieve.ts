// Chooses the sieve of a split: those diagonals of the centre by which its half boards are sorted
// into buckets. The best are the ones that both halves often occupy, and that depends on the
// split's columns. The rest of the centre, if any, becomes one more bit of each chunk.

import { HalfBoards } from "./halves";
import { centreWidth, chunkWidth, MAX_CENTRE_WIDTH, sieveBits } from "./keys";

const MAX_BITS = 2 * MAX_CENTRE_WIDTH;
const SAMPLES = 64;
/** For fewer half boards, choosing costs more than it saves, and the middle diagonals will do. */
const MIN_BOARDS = 4000;

/**
 * For each centre with its tie flag, two u32s: the bits that it adds to the chunks, and its sieve.
 * A diagonal has the same bit in the sieves of both halves, and the tie flag stays on top.
 */
export const TOP_ROUTES = memory.data(16 << MAX_BITS, 16);
export const BOTTOM_ROUTES = memory.data(16 << MAX_BITS, 16);

/** For each bit of the top's centre, how often both halves have that diagonal. No two are equal. */
const clashes = new StaticArray<i32>(MAX_BITS);
let hasMiddleSieve = false;

export function chooseSieve(top: HalfBoards, bottom: HalfBoards): void {
  const isSmall = top.length + bottom.length < MIN_BOARDS;
  if (isSmall && hasMiddleSieve) return;
  hasMiddleSieve = isSmall;
  const bits = 2 * centreWidth;
  for (let bit = 0; bit < bits; bit++) {
    const score = isSmall
      ? -abs((bit % centreWidth) - centreWidth / 2)
      : frequency(top, bit) * frequency(bottom, opposite(bit));
    clashes[bit] = score * bits + bit;
  }
  for (let bit = 0; bit <= bits; bit++) {
    addRoutes(TOP_ROUTES, bit, route(bit < bits ? rank(bit) : bits, 0));
    addRoutes(BOTTOM_ROUTES, bit, route(bit < bits ? rank(opposite(bit)) : bits, 2));
  }
}

/** The same diagonal, as the other half sees it. */
function opposite(bit: i32): i32 {
  return bit < centreWidth ? bit + centreWidth : bit - centreWidth;
}

function frequency(list: HalfBoards, bit: i32): i32 {
  const step = 8 * (list.length / SAMPLES + 1);
  let count = 0;
  for (let at = list.keys.start, end = at + 8 * list.length; at < end; at += step) {
    count += (load<i32>(at, 4) >> bit) & 1;
  }
  return count;
}

function rank(bit: i32): i32 {
  let rarer = 0;
  for (let other = 0; other < 2 * centreWidth; other++) rarer += i32(clashes[other] < clashes[bit]);
  return rarer;
}

/** `flip` is 2 for the bottom, because a chunk is matched with the one two bytes away. */
function route(rank: i32, flip: i32): u64 {
  const inSieve = rank - (2 * centreWidth - sieveBits);
  return u64(1) << (inSieve >= 0 ? 32 + inSieve : 8 * (rank ^ flip) + chunkWidth);
}

/** Doubles the table: the centres that have `bit` get the routes of those that lack it, and more. */
function addRoutes(routes: usize, bit: i32, route: u64): void {
  const filled = usize(8 << bit);
  // For bit 0 this writes an entry too many, which bit 1 replaces.
  for (let at = routes; at < routes + filled; at += 16) {
    v128.store(at + filled, v128.or(v128.load(at), i64x2.splat(route)));
  }
}
