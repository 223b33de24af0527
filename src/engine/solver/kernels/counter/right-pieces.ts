// The pieces that may fill the right quadrant of one half: mirrored, filtered, and grouped by their
// rows. They are prepared once for many masks of left columns.

import { half, halfMask, masksByBitCount, MAX_HALF, positionOf } from "./geometry";
import { crossingBits, mirror, PADDING, queenKey, tieFlag, toKey, toPiece } from "./keys";
import { cellStart } from "./quadrants";
import { Scratch } from "./scratch";
import { rankOf } from "./sides";

/** An entry is a key, and then the bits that a left piece must not have. */
export const ENTRY_BYTES: usize = 16;
export const ATTACKS_OFFSET = 8;

export class RightPieces {
  readonly entries: Scratch = new Scratch();
  groups: i32 = 0;
  /** For each group, where its entries end, in bytes. */
  readonly ends: StaticArray<usize> = new StaticArray<usize>(1 << MAX_HALF);
  /** For each group, the position of the rows that it leaves to the left quadrant. */
  readonly leftRows: StaticArray<i32> = new StaticArray<i32>(1 << MAX_HALF);
  private bytes: usize = 0;
  private middleRowQueen: u64 = 0;

  /**
   * Leaves out pieces whose rows rank below `minRank`. Unless `middleColumnRows` is 0, each piece
   * gets a further queen, in the middle column and one of those rows.
   */
  prepare(columns: i32, minRank: i32, middleRowQueen: u64, middleColumnRows: i32): void {
    this.groups = 0;
    this.bytes = 0;
    this.middleRowQueen = middleRowQueen;
    const rowMasks = masksByBitCount[popcnt(columns) + i32(middleColumnRows != 0)];
    // Downwards, so that the left quadrant's cells are read upwards.
    for (let i = rowMasks.length - 1; i >= 0; i--) {
      const rows = rowMasks[i];
      if (rankOf[rows] < minRank) continue;
      const bytesBefore = this.bytes;
      if (!middleColumnRows) {
        this.addCell(columns, rows, 0, rankOf[rows] == minRank ? u64(tieFlag()) << 32 : 0);
      }
      for (let rest = rows & middleColumnRows; rest; rest &= rest - 1) {
        const queen = queenKey(half, ctz(rest));
        if (!(queen & middleRowQueen)) this.addCell(columns, rows ^ (rest & -rest), queen, 0);
      }
      this.ends[this.groups] = this.bytes;
      this.leftRows[this.groups] = positionOf[rows ^ halfMask];
      this.groups += i32(this.bytes > bytesBefore);
    }
  }

  private addCell(columns: i32, rows: i32, middleColumnQueen: u64, flag: u64): void {
    const from = cellStart(columns, positionOf[rows]);
    const end = cellStart(columns, positionOf[rows] + 1);
    const start = this.entries.reserve(this.bytes + (ENTRY_BYTES / 4) * (end - from));
    const middleQueens = this.middleRowQueen | middleColumnQueen;
    const banned = toPiece(mirror(middleQueens)) | PADDING;
    const keptBits = crossingBits;
    let to = start + this.bytes;
    for (let at = from; at < end; at += 4) {
      const piece = load<u32>(at);
      const key = mirror(toKey(piece));
      store<u64>(to, ((key | middleColumnQueen) & keptBits) | flag);
      store<u32>(to, toPiece(key | middleQueens) | PADDING, ATTACKS_OFFSET);
      to += ENTRY_BYTES * usize((piece & banned) == 0);
    }
    this.bytes = to - start;
  }
}
