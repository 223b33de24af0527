// The table of pieces: every way to put non-attacking queens in one quadrant, at most one per row.
// A piece is stored as its diagonals, and pieces that use the same columns and rows form a cell.
//
// On an odd board a piece may also use the middle column. The row of that queen is then tagged in
// bits of the low word that no diagonal of a left quadrant reaches.

import { diagonalsThrough, half, odd } from "./geometry";

const TAG_SHIFT = 21;

/** Index of each cell's first piece, followed by the total. */
let cellStart = new StaticArray<i32>(0);
let pieces = new StaticArray<u64>(0);

/** The tags of a middle-column queen in any of `rows`. */
export function middleColumnTags(rows: i32): u64 {
  return u64(rows) << TAG_SHIFT;
}

export function cellOf(columns: i32, rows: i32): i32 {
  return (columns << half) | rows;
}

export function cellSize(cell: i32): i32 {
  return cellStart[cell + 1] - cellStart[cell];
}

export function cellAddress(cell: i32): usize {
  return changetype<usize>(pieces) + 8 * usize(cellStart[cell]);
}

/** How many pieces use exactly `columns`, in whichever rows. */
export function piecesInColumns(columns: i32): i32 {
  return cellStart[cellOf(columns + 1, 0)] - cellStart[cellOf(columns, 0)];
}

/** A counting sort: one walk sizes the cells, a second fills each from its end. */
export function buildQuadrants(): void {
  const cells = 1 << (2 * half + odd);
  cellStart = new StaticArray<i32>(cells + 1);
  walk(0, 0, 0, 0, false);
  for (let cell = 1; cell <= cells; cell++) cellStart[cell] += cellStart[cell - 1];
  pieces = new StaticArray<u64>(cellStart[cells]);
  walk(0, 0, 0, 0, true);
}

/** Visits `piece` and every piece that adds queens to it from `firstRow` on. */
function walk(firstRow: i32, columns: i32, rows: i32, piece: u64, fill: bool): void {
  const cell = cellOf(columns, rows);
  if (fill) pieces[--cellStart[cell]] = piece;
  else cellStart[cell]++;

  const freeColumns = ~columns & ((1 << (half + odd)) - 1);
  for (let row = firstRow; row < half; row++) {
    for (let rest = freeColumns; rest; rest &= rest - 1) {
      const column = ctz(rest);
      const isMiddle = column == half;
      let queen = diagonalsThrough(isMiddle ? half : half - 1 - column, row);
      if (piece & queen) continue;
      if (isMiddle) queen |= middleColumnTags(1 << row);
      walk(row + 1, columns | (1 << column), rows | (1 << row), piece | queen, fill);
    }
  }
}
