// A key is the set of diagonals that some queens of one half occupy. Its bits are laid out so that
// no step from the table to the match has to rearrange them.
//
// Seen from the cut, diagonals lean left or right, and each kind is numbered from the side that it
// leans to. Those that cross the cut are split in three: the low ones, the high ones and, between
// them, the centre: a few that are so often occupied that they rule out whole groups of boards.
//
//   byte 0     byte 1    byte 2     byte 3      bytes 4 and 5             bytes 6 and 7
//   low right  low left  high left  high right  centre: left, then right  right, beyond the cut
//
// The first four bytes are the chunks. The right part of the centre is in reverse order. That puts
// every diagonal by which a left quadrant can attack another in bytes 1 to 4: its piece.

import { half, odd, size } from "./geometry";

export const CHUNKS = 4;
export const MAX_CENTRE_WIDTH = 5;
/** A centre or a sieve, with the tie flag above it, is less than this. */
export const MAX_SIEVES = 2 << (2 * MAX_CENTRE_WIDTH);
/** A bit that no real piece has. */
export const PADDING = 1 << 31;

/** Bits for each kind of diagonal in the centre. It is odd, so both halves choose the same ones. */
export let centreWidth = 0;
export let chunkWidth = 0;
/** The bits of a chunk and of a sieve, once sieve.ts has divided the centre between them. */
export let chunkBits = 0;
export let sieveBits = 0;
/** Leaves out the highest diagonals of an odd board, which end in the middle row. */
export let crossingBits: u64 = 0;

const mirroredCentres = new StaticArray<i32>(MAX_SIEVES);

export function chooseLayout(): void {
  centreWidth = size < 6 ? 3 : MAX_CENTRE_WIDTH;
  chunkWidth = half - 1 - (centreWidth >> 1);
  // Short lists cannot fill many buckets, so their sieve leaves a bit of the centre to each chunk.
  chunkBits = chunkWidth + i32(size < 20);
  sieveBits = 2 * centreWidth - CHUNKS * (chunkBits - chunkWidth);
  crossingBits = (u64(0xffff) << 32) | (u64((1 << chunkWidth) - 1) * 0x01010101);
  for (let centre = 1; centre < 1 << (2 * centreWidth); centre++) {
    const lowestBit = 1 << (2 * centreWidth - 1 - ctz(centre));
    mirroredCentres[centre] = lowestBit | mirroredCentres[centre & (centre - 1)];
  }
}

/** The key of one queen. `x` counts from the left edge, and the middle row is row -1. */
export function queenKey(x: i32, row: i32): u64 {
  return diagonalKey(x + row, false) | diagonalKey(size - 1 - x + row, true);
}

function diagonalKey(diagonal: i32, leansRight: bool): u64 {
  const inCentre = diagonal - chunkWidth;
  const inHigh = inCentre - centreWidth;
  const beyond = inHigh - chunkWidth - odd;
  if (diagonal < 0) return 0;
  if (inCentre < 0) return u64(1) << ((leansRight ? 0 : 8) + diagonal);
  if (inHigh < 0) return u64(1) << (32 + (leansRight ? 2 * centreWidth - 1 - inCentre : inCentre));
  if (beyond < 0) return u64(1) << ((leansRight ? 24 : 16) + inHigh);
  return u64(1) << (48 + beyond);
}

/** Swaps left and right. */
export function mirror(key: u64): u64 {
  const chunks = ((key & 0x00ff00ff) << 8) | ((key >> 8) & 0x00ff00ff);
  return chunks | (u64(mirroredCentres[i32(key >> 32) & 0xffff]) << 32);
}

export function toPiece(key: u64): u32 {
  return u32(key >> 8);
}

export function toKey(piece: u32): u64 {
  return u64(piece) << 8;
}

/** Set in the centre of a half board that is tied (see sides.ts). */
export function tieFlag(): i32 {
  return 1 << (2 * centreWidth);
}
