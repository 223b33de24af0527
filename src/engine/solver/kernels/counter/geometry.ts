// The board is cut into a top and a bottom half, and each half into a left and a right quadrant.
// On an odd board a middle row and a middle column lie between them. Rows and columns are numbered
// outwards from the cuts, so all four quadrants look alike.

export const MIN_SIZE = 4;
/** Beyond this, a quadrant's diagonals no longer fit the 32 bits of a piece. */
export const MAX_SIZE = 22;
export const MAX_HALF = MAX_SIZE / 2;

export let size = 0;
/** 1 if the board has a middle row and column, else 0. */
export let odd = 0;
/** Rows (and columns) in a quadrant. */
export let half = 0;
export let halfMask = 0;

/** For each number of set bits, the masks of rows that have so many, in ascending order. */
export const masksByBitCount = new Array<Array<i32>>();
/** Each mask's index in its list. */
export const positionOf = new StaticArray<i32>(1 << MAX_HALF);

export function setSize(n: i32): void {
  size = n;
  odd = n & 1;
  half = n >> 1;
  halfMask = (1 << half) - 1;
  for (let bits = 0; bits <= half; bits++) masksByBitCount.push(new Array<i32>());
  for (let mask = 0; mask <= halfMask; mask++) {
    positionOf[mask] = masksByBitCount[popcnt(mask)].push(mask) - 1;
  }
}
