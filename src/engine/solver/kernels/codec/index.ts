// The safe-index code for blocks of ascending classic boards; docs/solver.md defines it. A queen is
// written as its rank among the columns that no earlier row attacks, so a forced row costs nothing.

import { decodeBlock, encodeBlock } from "./block";
import { BLOCK_BOARDS, MAX_SIZE, SLOTS } from "./layout";
import { decodeSideBySide } from "./side-by-side";

export { BOARDS, BOARDS_SLOT_BYTES, CODE, CODE_SLOT_BYTES } from "./layout";

/** Side by side, any number of blocks take about as long as this many boards do one by one. */
const SIDE_BY_SIDE_BOARDS = 850;

/** The most blocks that `decode` takes at once. */
export function slotsFor(n: i32): i32 {
  return n <= 16 ? SLOTS : SLOTS / 2;
}

/** Packs `count` boards from BOARDS into CODE, and returns the number of bytes. */
export function encode(n: i32, count: i32): i32 {
  assert(n >= 1 && n <= MAX_SIZE && count >= 0 && count <= BLOCK_BOARDS);
  return encodeBlock(n, count);
}

/** Unpacks the first `count` boards of the blocks in CODE's slots into BOARDS. Damaged code traps. */
export function decode(n: i32, count: i32): void {
  assert(n >= 1 && n <= MAX_SIZE && count >= 0 && count <= slotsFor(n) * BLOCK_BOARDS);
  if (count < SIDE_BY_SIDE_BOARDS) {
    for (let slot = 0, left = count; left > 0; slot++, left -= BLOCK_BOARDS) {
      decodeBlock(n, slot, min(left, BLOCK_BOARDS));
    }
  } else if (n <= 16) decodeSideBySide<u16>(n, count);
  else decodeSideBySide<u32>(n, count);
}
