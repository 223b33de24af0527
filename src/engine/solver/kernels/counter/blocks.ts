// The longer list of half boards is matched a block of 128 at a time. A block is bit-sliced: a
// "set" is a vector with one bit for each of its boards, and a "slice" is the set that has some bit
// of the key. Tables then give, for any chunk of the other half, the boards that it leaves.
//
// The other half sees each diagonal with the opposite lean, and numbered from the other end.

import { BLOCK_BOARDS, Buckets, sieveAt } from "./buckets";
import { chunkBits, CHUNKS, chunkWidth, MAX_CENTRE_WIDTH, MAX_SIEVES, sieveBits } from "./keys";

export const SET_BYTES = BLOCK_BOARDS / 8;
export const CHUNK_TABLE_BYTES = 256 * SET_BYTES;

export const CHUNK_TABLES = memory.data(CHUNKS * CHUNK_TABLE_BYTES, 16);
/** The sieves that leave any board of the block, and the set that each leaves. */
export const LIVE_SIEVES = memory.data(4 * MAX_SIEVES, 16);
export const LIVE_SETS = memory.data(SET_BYTES * MAX_SIEVES, 16);
const SIEVE_SLICES = memory.data(2 * MAX_CENTRE_WIDTH * SET_BYTES, 16);

/** For each count from 0 to 128, the set of the first so many boards. */
const FIRST_BOARDS = memory.data((BLOCK_BOARDS + 1) * SET_BYTES, 16);
for (let board = 0; board < BLOCK_BOARDS; board++) {
  const set = FIRST_BOARDS + (board + 1) * SET_BYTES;
  memory.copy(set, set - SET_BYTES, SET_BYTES);
  store<u32>(set + 4 * (board & 3), u32(-1) >> (31 - (board >> 2)));
}

/**
 * Fills the tables for the block from board `first` on, which lies in the bucket at `position`.
 * Returns the number of live sieves.
 */
export function loadBlock(list: Buckets, tied: i32, position: i32, first: i32): i32 {
  const slices = list.chunks.start + 4 * first;
  transpose(slices);
  for (let chunk = 0; chunk < CHUNKS; chunk++) {
    fillTable(CHUNK_TABLES + chunk * CHUNK_TABLE_BYTES, slices + 8 * (chunk ^ 2) * SET_BYTES);
  }
  sliceSieves(list, tied, position, first);
  return findLiveSieves(firstBoards(min(list.end(tied) - first, BLOCK_BOARDS)));
}

function firstBoards(count: i32): v128 {
  return v128.load(count * SET_BYTES, FIRST_BOARDS);
}

/** A slice changes only where one bucket follows another, and then just one slice does. */
function sliceSieves(list: Buckets, tied: i32, position: i32, first: i32): void {
  for (let bit = 0, sieve = sieveAt(position, tied); bit < sieveBits; bit++) {
    v128.store(bit * SET_BYTES, i32x4.splat(-((sieve >> bit) & 1)), SIEVE_SLICES);
  }
  while (++position < 1 << sieveBits) {
    const boardsBefore = list.starts[sieveAt(position, tied)] - first;
    if (boardsBefore >= BLOCK_BOARDS) break;
    const slice = SIEVE_SLICES + ctz(position) * SET_BYTES;
    v128.store(slice, v128.xor(v128.load(slice), v128.not(firstBoards(boardsBefore))));
  }
}

/** A sieve can be live only if it is so without its lowest bit, so most are never looked at. */
function findLiveSieves(everyBoard: v128): i32 {
  v128.store(LIVE_SETS, everyBoard);
  let live = 1;
  for (let bit = sieveBits - 1; bit >= 0; bit--) {
    const slice = v128.load(bit * SET_BYTES, SIEVE_SLICES);
    for (let i = 0, found = live; i < found; i++) {
      const set = v128.andnot(v128.load(i * SET_BYTES, LIVE_SETS), slice);
      v128.store(live * SET_BYTES, set, LIVE_SETS);
      store<i32>(4 * live, load<i32>(4 * i, LIVE_SIEVES) | (1 << bit), LIVE_SIEVES);
      live += i32(v128.any_true(set));
    }
  }
  return live;
}

/** Writes eight entries at a time: all values of the lowest three bits. */
function fillTable(table: usize, slices: usize): void {
  const a = inline.always(allowedBy(slices, 0));
  const b = inline.always(allowedBy(slices, 1));
  const c = inline.always(allowedBy(slices, 2));
  inline.always(storeEight(table, i32x4.splat(-1), a, b, c));
  for (let chunk = 8, count = 1 << chunkBits; chunk < count; chunk += 8) {
    const withoutLowestBit = v128.load(table + (chunk & (chunk - 1)) * SET_BYTES);
    const set = v128.and(withoutLowestBit, inline.always(allowedBy(slices, ctz(chunk))));
    inline.always(storeEight(table + chunk * SET_BYTES, set, a, b, c));
  }
}

/** The boards that one bit of the other half's chunk leaves. A bit from the centre stays on top. */
function allowedBy(slices: usize, bit: i32): v128 {
  return v128.not(v128.load(slices + (bit < chunkWidth ? chunkWidth - 1 - bit : bit) * SET_BYTES));
}

function storeEight(at: usize, set: v128, a: v128, b: v128, c: v128): void {
  inline.always(storeFour(at, set, a, b));
  inline.always(storeFour(at + 4 * SET_BYTES, v128.and(set, c), a, b));
}

function storeFour(at: usize, set: v128, a: v128, b: v128): void {
  v128.store(at, set);
  v128.store(at, v128.and(set, a), SET_BYTES);
  v128.store(at, v128.and(set, b), 2 * SET_BYTES);
  v128.store(at, v128.and(v128.and(set, a), b), 3 * SET_BYTES);
}

/** Turns the chunks of 128 boards into 32 slices, in place. */
function transpose(keys: usize): void {
  inline.always(swapBits(keys, 16, 0x0000ffff));
  inline.always(swapBits(keys, 8, 0x00ff00ff));
  inline.always(swapBits(keys, 4, 0x0f0f0f0f));
  inline.always(swapBits(keys, 2, 0x33333333));
  inline.always(swapBits(keys, 1, 0x55555555));
}

/** One round of a 32 x 32 bit transposition, in every lane at once. */
function swapBits(keys: usize, distance: i32, mask: i32): void {
  const masks = i32x4.splat(mask);
  const gap = distance * SET_BYTES;
  for (let offset = 0; offset < 32 * SET_BYTES; offset = (offset + gap + 16) & ~gap) {
    const at = keys + offset;
    const near = v128.load(at);
    const far = v128.load(at + gap);
    const change = v128.and(v128.xor(i32x4.shr_u(near, distance), far), masks);
    v128.store(at, v128.xor(near, i32x4.shl(change, distance)));
    v128.store(at + gap, v128.xor(far, change));
  }
}
