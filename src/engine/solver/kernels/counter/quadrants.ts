// The table of pieces: every way to put non-attacking queens in a left quadrant. Pieces that use
// the same columns and rows form a cell, which is padded to whole vectors.
//
// A cell is made by adding a queen to the pieces of cells that have one column and one row less.
// That reads and writes memory in order, which a search for each piece would not.

import { half, masksByBitCount, MAX_HALF, positionOf } from "./geometry";
import { PADDING, queenKey, toPiece } from "./keys";
import { allocate, Scratch } from "./scratch";

/** For each mask of columns, an array: the address of each of its cells, and the end of the last. */
const cellsByColumns = new StaticArray<usize>(1 << MAX_HALF);

/** The cells of one mask of columns while they are being built, as whole keys. */
class Draft {
  readonly keys: Scratch = new Scratch();
  /** Where each cell starts, in bytes, and where the last ends. */
  readonly offsets: StaticArray<usize> = new StaticArray<usize>(1 << MAX_HALF);
}

/** One for each number of queens. */
const drafts = new Array<Draft>();
const queenInRow = new StaticArray<u64>(MAX_HALF);

/** Takes the position of a mask of rows. The next position gives the end of the cell. */
export function cellStart(columns: i32, position: i32): usize {
  return load<usize>(cellsByColumns[columns] + 4 * position);
}

/** The size of all the cells that use exactly `columns`. */
export function bytesInColumns(columns: i32): usize {
  return cellStart(columns, masksByBitCount[popcnt(columns)].length) - cellStart(columns, 0);
}

export function buildQuadrants(): void {
  for (let queens = 0; queens <= half; queens++) drafts.push(new Draft());
  store<u64>(drafts[0].keys.reserve(8), 0);
  drafts[0].offsets[1] = 8;
  buildFrom(0);
}

/** Stores the draft of `columns`, and goes on to every mask that adds higher columns to it. */
function buildFrom(columns: i32): void {
  storeCells(columns);
  for (let column = 32 - clz(columns); column < half; column++) {
    addColumn(popcnt(columns) + 1, column);
    buildFrom(columns | (1 << column));
  }
}

/** Makes the draft with `queens` from the one with a queen less. */
function addColumn(queens: i32, column: i32): void {
  const parent = drafts[queens - 1];
  const draft = drafts[queens];
  const rowMasks = masksByBitCount[queens];
  for (let row = 0; row < half; row++) queenInRow[row] = queenKey(half - 1 - column, row);

  let bytes: usize = 0;
  for (let i = 0; i < rowMasks.length; i++) {
    for (let rows = rowMasks[i]; rows; rows &= rows - 1) {
      const position = positionOf[rowMasks[i] ^ (rows & -rows)];
      const from = parent.keys.start + parent.offsets[position];
      const end = parent.keys.start + parent.offsets[position + 1];
      const start = draft.keys.reserve(bytes + end - from);
      bytes = addQueen(queenInRow[ctz(rows)], from, end, start + bytes) - start;
    }
    draft.offsets[i + 1] = bytes;
  }
}

/** Every key is written, but kept only if the queen fits: there is no branch to mispredict. */
function addQueen(queen: u64, from: usize, end: usize, to: usize): usize {
  for (let at = from; at < end; at += 8) {
    const key = load<u64>(at);
    store<u64>(to, key | queen);
    to += 8 * usize((key & queen) == 0);
  }
  return to;
}

function storeCells(columns: i32): void {
  const draft = drafts[popcnt(columns)];
  const cellCount = masksByBitCount[popcnt(columns)].length;
  const cells = allocate(4 * (cellCount + 1));
  cellsByColumns[columns] = cells;
  let to = allocate(draft.offsets[cellCount] / 2 + 16 * cellCount);
  for (let i = 0; i < cellCount; i++) {
    store<usize>(cells + 4 * i, to);
    const end = draft.keys.start + draft.offsets[i + 1];
    for (let at = draft.keys.start + draft.offsets[i]; at < end; at += 8, to += 4) {
      store<u32>(to, toPiece(load<u64>(at)));
    }
    v128.store(to, i32x4.splat(PADDING));
    to = (to + 15) & ~15;
  }
  store<usize>(cells + 4 * cellCount, to);
}
