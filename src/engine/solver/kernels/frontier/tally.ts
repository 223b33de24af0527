// Counts how many solutions use each square.

import { VECTOR_BYTES } from "./lanes";
import { firstOpenRow, MAX_SIZE, maskOf, openRows, size } from "./layout";
import { queens } from "./trace";

/** An output: a u32 for each square, in reading order. */
export const TALLIES = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);

/** A counter is a byte, so it is emptied after this many vectors. */
const MAX_VECTORS = 255;
const COUNTERS = memory.data(8 * VECTOR_BYTES, 16);

export function tallyFixedRows(count: i32): void {
  memory.fill(TALLIES, 0, 4 * size * size);
  for (let row = 0; row < size; row++) {
    if (!(openRows & (1 << row))) store<u32>(4 * (row * size + ctz(maskOf(row))), count, TALLIES);
  }
}

/** Tallies the traced `queens`, which stand in this column. */
export function tallyColumn<Lane>(count: i32, column: i32): void {
  const end = queens + count * sizeof<Lane>();
  for (let at = queens; at < end; at += MAX_VECTORS * VECTOR_BYTES) {
    countBits(at, min(end, at + MAX_VECTORS * VECTOR_BYTES));
    for (let rows = openRows; rows; rows &= rows - 1) {
      const bit = ctz(rows) - firstOpenRow;
      const counters = COUNTERS + VECTOR_BYTES * (bit & 7);
      const tally = TALLIES + 4 * (ctz(rows) * size + column);
      let sum = load<u32>(tally);
      for (let byte = bit >> 3; byte < VECTOR_BYTES; byte += i32(sizeof<Lane>())) {
        sum += load<u8>(counters + byte);
      }
      store<u32>(tally, sum);
    }
  }
}

/** For each of a byte's eight bits, and each place in a vector: how often the byte is that bit. */
function countBits(start: usize, end: usize): void {
  for (let bit = 0; bit < 8; bit += 4) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let at = start;
    do {
      // A comparison gives -1 for true.
      const bytes = v128.load(at);
      a = i8x16.sub(a, i8x16.eq(bytes, i8x16.splat(i8(u32(1 << bit)))));
      b = i8x16.sub(b, i8x16.eq(bytes, i8x16.splat(i8(u32(2 << bit)))));
      c = i8x16.sub(c, i8x16.eq(bytes, i8x16.splat(i8(u32(4 << bit)))));
      d = i8x16.sub(d, i8x16.eq(bytes, i8x16.splat(i8(u32(8 << bit)))));
      at += VECTOR_BYTES;
    } while (at < end);
    v128.store(VECTOR_BYTES * bit, a, COUNTERS);
    v128.store(VECTOR_BYTES * (bit + 1), b, COUNTERS);
    v128.store(VECTOR_BYTES * (bit + 2), c, COUNTERS);
    v128.store(VECTOR_BYTES * (bit + 3), d, COUNTERS);
  }
}
