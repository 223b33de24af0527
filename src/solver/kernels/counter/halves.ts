// Lists the half boards that use given columns. For each way to share the rows between left and
// right, every left piece is joined to every mirrored right piece that it does not attack.

import { halfMask, mirror, odd } from "./geometry";
import { cellAddress, cellOf, cellSize, middleColumnTags } from "./quadrants";
import { Scratch } from "./scratch";
import { masksByBitCount, rankOf } from "./sides";

const leftPieces = new Scratch();
const rightPieces = new Scratch();

export class HalfBoards {
  /** The diagonals of each half board, as u64. */
  readonly boards: Scratch = new Scratch();
  length: i32 = 0;
  /** From this index on, the boards' row mask ranks exactly `minRank`: they are tied. */
  firstTied: i32 = 0;

  /** Leaves out boards whose row mask ranks below `minRank`, and banned diagonals and tags. */
  collect(leftColumns: i32, rightColumns: i32, minRank: i32, banned: u64, bannedTags: u64): void {
    this.length = this.firstTied = 0;
    const rowMasks = masksByBitCount[popcnt(leftColumns)];
    for (let i = 0; i < rowMasks.length; i++) {
      const leftRows = rowMasks[i];
      const rank = rankOf[leftRows];
      if (rank < minRank) break;
      const leftCell = cellOf(leftColumns, leftRows);
      const rightCell = cellOf(rightColumns, leftRows ^ halfMask);
      const leftCount = selectLeft(leftCell, banned | bannedTags);
      const rightCount = leftCount ? selectRight(rightCell, banned) : 0;
      if (leftCount >= rightCount) this.join(rightPieces, rightCount, leftPieces, leftCount);
      else this.join(leftPieces, leftCount, rightPieces, rightCount);
      if (rank > minRank) this.firstTied = this.length;
    }
  }

  /** Every pair is written, but kept only if it is disjoint: there is no branch to mispredict. */
  private join(few: Scratch, fewCount: i32, many: Scratch, manyCount: i32): void {
    const start = this.boards.reserve(8 * (this.length + fewCount * manyCount));
    const manyStart = many.start;
    const manyEnd = manyStart + 8 * manyCount;
    let length = this.length;
    for (let i = 0; i < fewCount; i++) {
      const piece = load<u64>(few.start + 8 * i);
      for (let at = manyStart; at < manyEnd; at += 8) {
        const other = load<u64>(at);
        store<u64>(start + 8 * length, piece | other);
        length += i32((piece & other) == 0);
      }
    }
    this.length = length;
  }
}

/** Copies the cell's pieces that avoid `banned` to `leftPieces`, untagged; returns how many. */
function selectLeft(cell: i32, banned: u64): i32 {
  const size = cellSize(cell);
  const from = cellAddress(cell);
  const to = leftPieces.reserve(8 * size);
  const untag = ~middleColumnTags(odd ? halfMask : 0);
  let kept = 0;
  for (let i = 0; i < size; i++) {
    const piece = load<u64>(from + 8 * i);
    store<u64>(to + 8 * kept, piece & untag);
    kept += i32((piece & banned) == 0);
  }
  return kept;
}

/** Copies the cell's mirrored pieces that avoid `banned` to `rightPieces`; returns how many. */
function selectRight(cell: i32, banned: u64): i32 {
  const size = cellSize(cell);
  const from = cellAddress(cell);
  const to = rightPieces.reserve(8 * size);
  let kept = 0;
  for (let i = 0; i < size; i++) {
    const piece = mirror(load<u64>(from + 8 * i));
    store<u64>(to + 8 * kept, piece);
    kept += i32((piece & banned) == 0);
  }
  return kept;
}
