// Boards as text. A cell is copied a vector at a time, and the next one overwrites any bytes too many.

import { BOARDS, checkBlock, MAX_SIZE, OUTPUT } from "./layout";

/** A cell is its text, and in its last byte that text's length. */
export const CELL_BYTES = 64;
const LENGTH = CELL_BYTES - 1;

/** What opens a board, what closes it, and then each column's text with its separator. */
export const CELLS = memory.data(CELL_BYTES * (2 + MAX_SIZE), 16);
const OPEN = CELLS;
const CLOSE = CELLS + CELL_BYTES;
const COLUMNS = CELLS + 2 * CELL_BYTES;

/**
 * Writes `count` boards to OUTPUT, and returns the number of bytes. Each is led by its index, unless
 * `firstIndex` is negative.
 */
export function writeText(n: i32, count: i32, firstIndex: f64): i32 {
  checkBlock(n, count);
  const isWide = load<u8>(COLUMNS + CELL_BYTES * (n >> 1), LENGTH) > 16;
  let index = i64(firstIndex);
  let out = OUTPUT;
  for (let at = BOARDS, end = BOARDS + count * n; at < end;) {
    if (index >= 0) out = writeIndex(out, index++);
    out = inline.always(writeCell(out, OPEN, false));
    for (const next = at + n; at < next; at++) {
      out = inline.always(writeCell(out, COLUMNS + CELL_BYTES * usize(load<u8>(at)), isWide));
    }
    // This takes the place of the last separator.
    out = inline.always(writeCell(out - 1, CLOSE, false));
  }
  return i32(out - OUTPUT);
}

function writeCell(out: usize, cell: usize, isWide: bool): usize {
  v128.store(out, v128.load(cell));
  if (isWide) {
    v128.store(out, v128.load(cell, 16), 16);
    v128.store(out, v128.load(cell, 32), 32);
  }
  return out + load<u8>(cell, LENGTH);
}

/** Its digits, and a comma. */
function writeIndex(out: usize, index: u64): usize {
  let end = out + 1;
  for (let power: u64 = 10; power <= index; power *= 10) end++;
  for (let at = end; at > out; index /= 10) store<u8>(--at, 0x30 + u8(index % 10));
  store<u8>(end, 0x2c);
  return end + 1;
}
