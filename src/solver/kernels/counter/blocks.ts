// The longer list of half boards is matched a block of 256 at a time. A block is bit-sliced: a
// "set" has one bit for each of its boards. Tables then give, for any value of a key (or of a chunk
// of one) from the other half, the set of boards that do not conflict with it.

import { HalfBoards } from "./halves";
import { MAX_SIEVE_BITS, restBits, sieveBits, splitIntoKeys } from "./keys";
import { Scratch } from "./scratch";

export const BLOCK_BOARDS = 256;
export const SET_BYTES = BLOCK_BOARDS / 8;
/** The rest key is looked up in this many chunks of at most 8 bits. */
export const CHUNKS = 4;

/** One table for each chunk, end to end, and then a set that is always empty. */
export const CHUNK_TABLES = (memory.data((CHUNKS * 256 + 2) * SET_BYTES) + 31) & ~31;
export const EMPTY_SET_OFFSET = CHUNKS * 256 * SET_BYTES;
export const SIEVE_TABLE = memory.data(SET_BYTES << MAX_SIEVE_BITS, 16);

// Flags above the sieve key.
const TIED_BIT = 30;
const PADDING_BIT = 31;

const restKeys = new Scratch();
const sieveKeys = new Scratch();
const nextSlot = new StaticArray<i32>(1 << MAX_SIEVE_BITS);

export function chunkBits(): i32 {
  return (restBits + CHUNKS - 1) / CHUNKS;
}

/**
 * Sorts the boards by sieve key in Gray-code order, so that the boards of a block share most of
 * their sieve bits. Returns the number of blocks.
 */
export function arrangeBlocks(list: HalfBoards): i32 {
  const keyCount = 1 << sieveBits;
  nextSlot.fill(0, 0, keyCount);
  splitIntoKeys(list, true, 0, nextSlot);
  for (let i = 0, slot = 0; i < keyCount; i++) {
    const key = i ^ (i >> 1);
    const boardsWithKey = nextSlot[key];
    nextSlot[key] = slot;
    slot += boardsWithKey;
  }

  const length = list.length;
  const firstTied = list.firstTied;
  const blocks = (length + BLOCK_BOARDS - 1) / BLOCK_BOARDS;
  const rests = restKeys.reserve(4 * BLOCK_BOARDS * blocks);
  const sieves = sieveKeys.reserve(4 * BLOCK_BOARDS * blocks);
  for (let i = 0, at = list.boards.start; i < length; i++, at += 8) {
    const key = load<i32>(at, 4);
    const slot = nextSlot[key];
    nextSlot[key] = slot + 1;
    store<i32>(rests + 4 * slot, load<i32>(at));
    store<i32>(sieves + 4 * slot, key | (i32(i >= firstTied) << TIED_BIT));
  }
  for (let slot = length; slot < BLOCK_BOARDS * blocks; slot++) {
    store<i32>(sieves + 4 * slot, 1 << PADDING_BIT);
  }
  return blocks;
}

/** Fills the tables for one block, and returns the address of its set of tied boards. */
export function loadBlock(block: i32): usize {
  const restSlices = restKeys.start + 4 * BLOCK_BOARDS * block;
  const sieveSlices = sieveKeys.start + 4 * BLOCK_BOARDS * block;
  transpose(restSlices);
  transpose(sieveSlices);

  const padding = sieveSlices + PADDING_BIT * SET_BYTES;
  const width = chunkBits();
  for (let chunk = 0; chunk < CHUNKS; chunk++) {
    const bitsLeft = restBits - chunk * width;
    const table = CHUNK_TABLES + (chunk << width) * SET_BYTES;
    fillTable(table, min(width, bitsLeft), restSlices + (bitsLeft - 1) * SET_BYTES, padding);
  }
  fillTable(SIEVE_TABLE, sieveBits, sieveSlices + (sieveBits - 1) * SET_BYTES, padding);
  return sieveSlices + TIED_BIT * SET_BYTES;
}

/** Index bit 0 rules out the boards in `topSlice`, bit 1 those in the slice below, and so on. */
function fillTable(table: usize, bits: i32, topSlice: usize, padding: usize): void {
  v128.store(table, v128.not(v128.load(padding)));
  v128.store(table, v128.not(v128.load(padding, 16)), 16);
  for (let bit = 0; bit < bits; bit++) {
    const slice = topSlice - bit * SET_BYTES;
    const allowedLow = v128.not(v128.load(slice));
    const allowedHigh = v128.not(v128.load(slice, 16));
    const filled = usize(SET_BYTES << bit);
    for (let at = table; at < table + filled; at += SET_BYTES) {
      v128.store(at + filled, v128.and(v128.load(at), allowedLow));
      v128.store(at + filled, v128.and(v128.load(at, 16), allowedHigh), 16);
    }
  }
}

/** Turns 256 keys into 32 slices, in place: slice i is the set of boards whose key has bit i. */
function transpose(keys: usize): void {
  swapBits(keys, 16, 0x0000ffff);
  swapBits(keys, 8, 0x00ff00ff);
  swapBits(keys, 4, 0x0f0f0f0f);
  swapBits(keys, 2, 0x33333333);
  swapBits(keys, 1, 0x55555555);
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
