// Lists the half boards that use given columns. Every right piece is joined to every left piece
// that fills the other rows and does not attack it, four left pieces at a time.

import { crossingBits, toPiece } from "./keys";
import { cellStart } from "./quadrants";
import { ATTACKS_OFFSET, ENTRY_BYTES, RightPieces } from "./right-pieces";
import { Scratch } from "./scratch";

/** For each set of lanes, two shuffles that turn its pieces into keys, side by side. */
const SHUFFLES = memory.data(16 * 32, 16);
memory.fill(SHUFFLES, 0xff, 16 * 32);
for (let lanes = 0; lanes < 16; lanes++) {
  for (let rest = lanes, to = SHUFFLES + 32 * lanes; rest; rest &= rest - 1, to += 8) {
    store<u32>(to, 0x03020100 + 0x04040404 * ctz(rest), 1);
  }
}

export class HalfBoards {
  readonly right: RightPieces = new RightPieces();
  readonly keys: Scratch = new Scratch();
  length: i32 = 0;

  collect(leftColumns: i32): void {
    const right = this.right;
    let bytes: usize = 0;
    let from = right.entries.start;
    for (let group = 0; group < right.groups; group++) {
      const end = right.entries.start + right.ends[group];
      const left = cellStart(leftColumns, right.leftRows[group]);
      const leftEnd = cellStart(leftColumns, right.leftRows[group] + 1);
      const pairs = ((leftEnd - left) / 4) * ((end - from) / ENTRY_BYTES);
      const start = this.keys.reserve(bytes + 8 * pairs);
      bytes = join(left, leftEnd, from, end, start + bytes) - start;
      from = end;
    }
    this.length = i32(bytes / 8);
  }
}

/** Writes the keys of the pairs that fit at `to`, and returns their end. */
function join(left: usize, leftEnd: usize, right: usize, rightEnd: usize, to: usize): usize {
  const keptBits = i32x4.splat(toPiece(crossingBits));
  for (; left < leftEnd; left += 16) {
    const pieces = v128.load(left);
    const crossing = v128.and(pieces, keptBits);
    let entry = right;
    do {
      const clashes = v128.and(pieces, v128.load32_splat(entry, ATTACKS_OFFSET));
      const fitting = i32x4.bitmask(i32x4.eq(clashes, i32x4.splat(0)));
      const key = v128.load64_splat(entry);
      const first = i8x16.swizzle(crossing, v128.load(32 * fitting, SHUFFLES));
      const second = i8x16.swizzle(crossing, v128.load(32 * fitting, SHUFFLES + 16));
      v128.store(to, v128.or(key, first));
      v128.store(to, v128.or(key, second), 16);
      to += 8 * popcnt(fitting);
      entry += ENTRY_BYTES;
    } while (entry < rightEnd);
  }
  return to;
}
