// The longer list of half boards is matched a block of 256 at a time. A block is bit-sliced: a
// "set" has one bit for each of its boards, and a "slice" is the set that has some bit of the key.
// Tables then give, for any chunk or half sieve of the other half, the boards that it leaves.
//
// The other half sees each diagonal with the opposite lean, and numbered from the other end.

import { Buckets } from "./buckets";
import { CHUNKS, chunkWidth, MAX_SIEVE_WIDTH, sieveWidth } from "./keys";

export const BLOCK_BOARDS = 256;
export const SET_BYTES = BLOCK_BOARDS / 8;
export const CHUNK_TABLE_BYTES = 256 * SET_BYTES;
export const SIEVE_TABLE_BYTES = SET_BYTES << MAX_SIEVE_WIDTH;

export const CHUNK_TABLES = (memory.data(CHUNKS * CHUNK_TABLE_BYTES + 64) + 63) & ~63;
export const SIEVE_TABLES = memory.data(2 * SIEVE_TABLE_BYTES, 16);
const SIEVE_SLICES = memory.data((2 * MAX_SIEVE_WIDTH + 1) * SET_BYTES, 16);

/** For each count from 0 to 256, the set of the first so many boards. */
const FIRST_BOARDS = memory.data((BLOCK_BOARDS + 1) * SET_BYTES, 16);
for (let board = 0; board < BLOCK_BOARDS; board++) {
  const set = FIRST_BOARDS + (board + 1) * SET_BYTES;
  memory.copy(set, set - SET_BYTES, SET_BYTES);
  store<u32>(set + 4 * (board & 7), u32(-1) >> (31 - (board >> 3)));
}

/** Fills the tables for the block from board `first` on, which lies in `bucket`. */
export function loadBlock(list: Buckets, first: i32, bucket: i32): void {
  const everyBoard = FIRST_BOARDS + min(list.boards - first, BLOCK_BOARDS) * SET_BYTES;
  const slices = list.chunks.start + 4 * first;
  transpose(slices);
  for (let chunk = 0; chunk < CHUNKS; chunk++) {
    const lastSlice = slices + (8 * (chunk ^ 2) + chunkWidth - 1) * SET_BYTES;
    fillTable(
      CHUNK_TABLES + chunk * CHUNK_TABLE_BYTES,
      chunkWidth,
      everyBoard,
      lastSlice,
      -SET_BYTES,
    );
  }
  sliceSieves(list, first, bucket);
  const rightSlices = SIEVE_SLICES + sieveWidth * SET_BYTES;
  fillTable(SIEVE_TABLES, sieveWidth, everyBoard, rightSlices, SET_BYTES);
  fillTable(SIEVE_TABLES + SIEVE_TABLE_BYTES, sieveWidth, everyBoard, SIEVE_SLICES, SET_BYTES);
}

/** The set of the block's tied boards. */
export function tiedSet(): usize {
  return SIEVE_SLICES + 2 * sieveWidth * SET_BYTES;
}

/** A slice changes only where one bucket follows another, and then mostly just one slice does. */
function sliceSieves(list: Buckets, first: i32, bucket: i32): void {
  for (let at = 0; at <= 2 * sieveWidth * SET_BYTES; at += SET_BYTES) {
    v128.store(at, i32x4.splat(0), SIEVE_SLICES);
    v128.store(at, i32x4.splat(0), SIEVE_SLICES + 16);
  }
  for (let previous = 0; bucket < list.length; previous = list.sieves[bucket++]) {
    const boardsBefore = max(list.starts[bucket] - first, 0);
    if (boardsBefore >= BLOCK_BOARDS) break;
    const low = v128.not(v128.load(boardsBefore * SET_BYTES, FIRST_BOARDS));
    const high = v128.not(v128.load(boardsBefore * SET_BYTES, FIRST_BOARDS + 16));
    for (let changed = previous ^ list.sieves[bucket]; changed; changed &= changed - 1) {
      const slice = SIEVE_SLICES + ctz(changed) * SET_BYTES;
      v128.store(slice, v128.xor(v128.load(slice), low));
      v128.store(slice, v128.xor(v128.load(slice, 16), high), 16);
    }
  }
}

/** Bit 0 of the index takes `slice` out of `everyBoard`, bit 1 the slice a `step` on, and so on. */
function fillTable(table: usize, bits: i32, everyBoard: usize, slice: usize, step: i32): void {
  v128.store(table, v128.load(everyBoard));
  v128.store(table, v128.load(everyBoard, 16), 16);
  for (let bit = 0; bit < bits; bit++, slice += step) {
    const allowedLow = v128.not(v128.load(slice));
    const allowedHigh = v128.not(v128.load(slice, 16));
    const filled = usize(SET_BYTES << bit);
    for (let at = table; at < table + filled; at += SET_BYTES) {
      v128.store(at + filled, v128.and(v128.load(at), allowedLow));
      v128.store(at + filled, v128.and(v128.load(at, 16), allowedHigh), 16);
    }
  }
}

/** Turns the chunks of 256 boards into 32 slices, in place. */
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
