// One row of every board as the values of a Parquet column: a few bits each, lowest first.

import { BOARDS, checkBlock, OUTPUT } from "./layout";

/** Writes to OUTPUT, with zeros up to a multiple of eight values. Returns the number of bytes. */
export function packRow(n: i32, count: i32, row: i32, bits: i32): i32 {
  checkBlock(n, count);
  const end = BOARDS + count * n;
  memory.fill(end, 0, 8 * n);
  let out = OUTPUT;
  for (let at = BOARDS + row; at < end; at += 8 * n, out += bits) {
    const low = inline.always(packFour(at, n, bits));
    store<u64>(out, low | (inline.always(packFour(at + 4 * n, n, bits)) << (4 * bits)));
  }
  return i32(out - OUTPUT);
}

function packFour(at: usize, n: i32, bits: i32): u64 {
  const first = u32(load<u8>(at)) | (u32(load<u8>(at + n)) << bits);
  const second = u32(load<u8>(at + 2 * n)) | (u32(load<u8>(at + 3 * n)) << bits);
  return first | (second << (2 * bits));
}
