// The board is cut into a top and a bottom half, and each half into a left and a right quadrant.
// On an odd board a middle row and a middle column lie between them.
//
// Rows and columns are numbered outwards from the cuts, so all four quadrants look alike. The
// diagonals that a set of queens occupies are one u64, a word for each direction; mirroring the
// queens from left to right swaps the two words.

export const MIN_SIZE = 4;
/** The diagonals of a half board must fit in a 32-bit word for each direction. */
export const MAX_SIZE = 22;

export let size = 0;
/** 1 if the board has a middle row and column, else 0. */
export let odd = 0;
/** Rows (and columns) in a quadrant. As a column number, `half` stands for the middle column. */
export let half = 0;
export let halfMask = 0;

export function setSize(n: i32): void {
  size = n;
  odd = n & 1;
  half = n >> 1;
  halfMask = (1 << half) - 1;
}

/** The diagonals through a square. `x` counts from the left edge; the middle row is row -1. */
export function diagonalsThrough(x: i32, row: i32): u64 {
  const leftward = x + row;
  const rightward = size - 1 - x + row;
  let diagonals: u64 = 0;
  if (leftward >= 0) diagonals |= u64(1) << leftward;
  if (rightward >= 0) diagonals |= u64(1) << (32 + rightward);
  return diagonals;
}

export function mirror(diagonals: u64): u64 {
  return rotl<u64>(diagonals, 32);
}
