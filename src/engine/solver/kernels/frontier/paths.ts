// Turns traced solutions into boards. A path holds four bits for each open row, the first row
// highest: the rank of its column among the open ones. So numeric order is the order of boards.

import { MAX_WIDTH } from "./frontier";
import { firstOpenRow, levels, MAX_SIZE, maskOf, openColumns, openRows, size } from "./layout";
import { queens } from "./trace";

/** An output. Boards are written 32 bytes at a time, whatever their size. */
export const BOARDS = heap.alloc((MAX_WIDTH + 1) * MAX_SIZE);

export const paths = new StaticArray<u64>(MAX_WIDTH);

/** What a queen in each open row adds to a path. */
const rankInPath = memory.data(8 * (MAX_SIZE + 1), 16);
const columnOfRank = memory.data(16, 16);
const placeOfRow = memory.data(MAX_SIZE, 16);
const fixedColumns = memory.data(MAX_SIZE, 16);

/** Adds the traced `queens`, which stand in this column. */
export function extendPaths<Lane>(count: i32, column: i32): void {
  const rank = u64(popcnt(openColumns & ~(-1 << column)));
  for (let rows = openRows, shift = 60; rows; rows &= rows - 1, shift -= 4) {
    store<u64>(8 * (ctz(rows) - firstOpenRow), rank << shift, rankInPath);
  }
  // Two at a time; the zeros after the last queen fill an odd one's pair.
  const end = queens + count * sizeof<Lane>();
  let out = changetype<usize>(paths);
  for (let at = queens; at < end; at += 2 * sizeof<Lane>(), out += 16) {
    const firstRow = ctz(i32(load<Lane>(at)));
    const secondRow = ctz(i32(load<Lane>(at, sizeof<Lane>())));
    const ranks = v128.load64_lane(
      8 * secondRow,
      v128.load64_zero(8 * firstRow, rankInPath),
      1,
      rankInPath,
    );
    v128.store(out, v128.or(v128.load(out), ranks));
  }
}

/** Writes each path at BOARDS, as a column byte for each row. */
export function writeBoards(count: i32): void {
  for (let rank = 0, columns = openColumns; rank < levels; rank++, columns &= columns - 1) {
    store<u8>(rank, ctz(columns), columnOfRank);
  }
  for (let row = 0, place = 15; row < size; row++) {
    const isOpen = openRows & (1 << row);
    store<u8>(row, isOpen ? place-- : 16, placeOfRow);
    store<u8>(row, isOpen ? 0 : ctz(maskOf(row)), fixedColumns);
  }
  for (let i = 0, out = BOARDS; i < count; i++, out += size) {
    const pairs = i64x2.splat(paths[i]);
    const odd = i16x8.shr_u(pairs, 4);
    const mixed = i8x16.shuffle(pairs, odd, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
    const columns = v128.swizzle(v128.load(columnOfRank), v128.and(mixed, i8x16.splat(15)));
    inline.always(writeRows(out, columns, 0));
    inline.always(writeRows(out, columns, 16));
  }
}

function writeRows(board: usize, columns: v128, firstRow: usize): void {
  const open = v128.swizzle(columns, v128.load(firstRow, placeOfRow));
  v128.store(board + firstRow, v128.or(open, v128.load(firstRow, fixedColumns)));
}
