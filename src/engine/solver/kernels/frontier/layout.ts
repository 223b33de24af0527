// Turns a mask of columns for each row into a mask of rows for each column. Rows that are left with
// one square drop out, with their columns. The open rows that remain usually lie close together, so
// their masks fit in 16 bits on a board of any size, and a vector holds twice as many.

import { attacksAt } from "./rules";

export const MAX_SIZE = 32;
export const MAX_OPEN_ROWS = 15;

/** The input: the columns that each row may use. */
export const MASKS = memory.data(4 * MAX_SIZE, 16);

export let size = 0;
/** A bit for each row that has a choice. */
export let openRows = 0;
/** Bit 0 of a mask of rows stands for this row. */
export let firstOpenRow = 0;
/** A bit for each column that no other row has taken. */
export let openColumns = 0;
/** Each level of the search fills one open column. */
export let levels = 0;
export const columnAtLevel = new StaticArray<i32>(MAX_SIZE);
export const rowsAtLevel = new StaticArray<i32>(MAX_SIZE);

export function maskOf(row: i32): i32 {
  return load<i32>(4 * row, MASKS);
}

/** Rows above `depth` have one square each, and their attacks are struck out. False: no solution. */
export function layOut(n: i32, depth: i32): bool {
  size = n;
  openRows = 0;
  openColumns = -1 >>> (32 - n);
  for (let row = 0; row < n; row++) {
    if (popcnt(maskOf(row)) > 1) openRows |= 1 << row;
    else openColumns &= ~maskOf(row);
  }
  levels = popcnt(openRows);
  assert(levels <= MAX_OPEN_ROWS);
  for (let row = depth; row < n; row++) {
    if (!(openRows & (1 << row)) && !strikeAttacks(row, depth)) return false;
  }
  firstOpenRow = ctz(openRows) & 31;
  transpose();
  if (choicesInHalf(levels - levels / 2) < choicesInHalf(0)) reverseLevels();
  return true;
}

function strikeAttacks(queenRow: i32, depth: i32): bool {
  const queen = maskOf(queenRow);
  for (let row = depth; row < size; row++) {
    const distance = abs(row - queenRow);
    const attacked = distance ? attacksAt(queen, distance, size) : 0;
    store<i32>(4 * row, maskOf(row) & ~attacked, MASKS);
    if (!maskOf(row)) return false;
  }
  return true;
}

function transpose(): void {
  for (let level = 0, columns = openColumns; level < levels; level++, columns &= columns - 1) {
    const column = ctz(columns);
    let rows = 0;
    for (let open = openRows; open; open &= open - 1) {
      rows |= ((maskOf(ctz(open)) >>> column) & 1) << ctz(open);
    }
    columnAtLevel[level] = column;
    rowsAtLevel[level] = rows >>> firstOpenRow;
  }
}

function choicesInHalf(firstLevel: i32): i32 {
  let product = 1;
  for (let i = 0; i < levels / 2; i++) product *= popcnt(rowsAtLevel[firstLevel + i]);
  return product;
}

/** The tree is smaller when the search starts on the side with fewer choices. */
function reverseLevels(): void {
  for (let low = 0, high = levels - 1; low < high; low++, high--) {
    swap(columnAtLevel, low, high);
    swap(rowsAtLevel, low, high);
  }
}

function swap(values: StaticArray<i32>, a: i32, b: i32): void {
  const value = values[a];
  values[a] = values[b];
  values[b] = value;
}
