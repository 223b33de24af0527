// One row of every board as a Parquet column, in the format's hybrid of run lengths and packed bits.
// Boards are sorted, so the top rows are long runs, and the rest take a few bits each.

import { BOARDS, checkBlock, MAX_SIZE, OUTPUT } from "./layout";

/** A header of one byte counts up to this many groups of eight packed values. */
const MAX_GROUPS = 63;

/** Each row's least column, and MAX_SIZE bytes further on, its greatest. */
export const BOUNDS = memory.data(2 * MAX_SIZE, 16);

/** Finds the block's BOUNDS, and pads it with zeros to a whole group of eight. */
export function prepareColumns(n: i32, count: i32): void {
  checkBlock(n, count);
  const end = BOARDS + count * n;
  memory.fill(end, 0, 8 * n);
  for (let row = 0; row < n; row += 16) {
    let least = i8x16.splat(-1);
    let greatest = i8x16.splat(0);
    for (let at = BOARDS + row; at < end; at += n) {
      least = i8x16.min_u(least, v128.load(at));
      greatest = i8x16.max_u(greatest, v128.load(at));
    }
    v128.store(BOUNDS + row, least);
    v128.store(BOUNDS + row, greatest, MAX_SIZE);
  }
}

/** Writes the bits that a value takes to OUTPUT, and then the values. Returns the number of bytes. */
export function writeColumn(n: i32, count: i32, row: i32): i32 {
  checkBlock(n, count);
  const bits = max(32 - clz(n - 1), 1);
  const lowest = (u64(1) << bits) - 1;
  const eightOnes = ((u64(1) << (8 * bits)) - 1) / lowest;
  store<u8>(OUTPUT, bits);
  let out = OUTPUT + 1;
  let header: usize = 0;
  let groups = MAX_GROUPS;
  for (let at = BOARDS + row, end = BOARDS + count * n; at < end;) {
    const low = inline.always(packFour(at, n, bits));
    const packed = low | (inline.always(packFour(at + 4 * n, n, bits)) << (4 * bits));
    const first = packed & lowest;
    if (packed == first * eightOnes) {
      let length = 0;
      for (; at < end && u64(load<u8>(at)) == first; at += n) length++;
      out = writeVarint(out, length << 1);
      store<u8>(out++, u8(first));
      groups = MAX_GROUPS;
    } else {
      if (groups == MAX_GROUPS) {
        header = out++;
        groups = 0;
      }
      store<u8>(header, (++groups << 1) | 1);
      store<u64>(out, packed);
      out += bits;
      at += 8 * n;
    }
  }
  return i32(out - OUTPUT);
}

function packFour(at: usize, n: i32, bits: i32): u64 {
  const first = u32(load<u8>(at)) | (u32(load<u8>(at + n)) << bits);
  const second = u32(load<u8>(at + 2 * n)) | (u32(load<u8>(at + 3 * n)) << bits);
  return first | (second << (2 * bits));
}

function writeVarint(out: usize, value: i32): usize {
  for (; value > 127; value >>= 7) store<u8>(out++, value | 128);
  store<u8>(out, value);
  return out + 1;
}
