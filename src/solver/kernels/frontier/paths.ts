// Follows the trail back from each solution, to tally its squares and to list it. A path holds four
// bits for each open row, the first row highest: the rank of its column among the open ones. So
// numeric order is the order of boards.

import {
  columnAtLevel,
  firstOpenRow,
  levels,
  MAX_SIZE,
  maskOf,
  openColumns,
  openRows,
  size,
} from "./layout";
import { MAX_WIDTH, trailAtLevel } from "./search";

/** An output: a u32 for each square, in reading order. */
export const TALLIES = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
/** An output. Boards are written 32 bytes at a time, whatever their size. */
export const BOARDS = heap.alloc((MAX_WIDTH + 1) * MAX_SIZE);

export const paths = new StaticArray<u64>(MAX_WIDTH);
/** For each solution, its ancestor's entry on the trail. */
const ancestors = heap.alloc(MAX_WIDTH * 2 * sizeof<u32>());
const talliesInColumn = memory.data(4 * MAX_SIZE, 16);
const rankInPath = memory.data(8 * MAX_SIZE, 16);

const columnOfRank = memory.data(16, 16);
const placeOfRow = memory.data(MAX_SIZE, 16);
const fixedColumns = memory.data(MAX_SIZE, 16);

/** Fills TALLIES, and `paths` if asked. A level at a time, so that the loads can overlap. */
export function trace<Lane, Entry>(count: i32, withPaths: bool): void {
  memory.fill(TALLIES, 0, 4 * size * size);
  for (let row = 0; row < size; row++) {
    if (!(openRows & (1 << row))) store<u32>(4 * (row * size + ctz(maskOf(row))), count, TALLIES);
  }
  if (withPaths) paths.fill(0, 0, count);
  // As if a further level followed, where solution i has no free row and the parent i.
  for (let i = 0; i < count; i++) {
    store<Lane>(ancestors + i * sizeof<Entry>(), 0);
    store<Lane>(ancestors + i * sizeof<Entry>(), i, sizeof<Lane>());
  }
  for (let level = levels - 1; level >= 0; level--) {
    const column = columnAtLevel[level];
    const rank = u64(popcnt(openColumns & ~(-1 << column)));
    for (let rows = openRows, shift = 60; rows; rows &= rows - 1, shift -= 4) {
      store<u64>(8 * (ctz(rows) - firstOpenRow), rank << shift, rankInPath);
      store<u32>(4 * (ctz(rows) - firstOpenRow), 0, talliesInColumn);
    }
    if (withPaths) inline.always(stepBack<Lane, Entry>(count, level, true));
    else inline.always(stepBack<Lane, Entry>(count, level, false));
    for (let rows = openRows; rows; rows &= rows - 1) {
      const tally = load<u32>(4 * (ctz(rows) - firstOpenRow), talliesInColumn);
      store<u32>(4 * (ctz(rows) * size + column), tally, TALLIES);
    }
  }
}

function stepBack<Lane, Entry>(count: i32, level: i32, withPaths: bool): void {
  const boards = trailAtLevel[level];
  const end = ancestors + count * sizeof<Entry>();
  let path = changetype<usize>(paths);
  for (let at = ancestors; at < end; at += sizeof<Entry>(), path += 8) {
    const child = load<Entry>(at);
    const parent = load<Entry>(
      boards + usize(child >> (<Entry>(8 * sizeof<Lane>()))) * sizeof<Entry>(),
    );
    store<Entry>(at, parent);
    const row = ctz(i32(child ^ parent));
    store<u32>(4 * row, load<u32>(4 * row, talliesInColumn) + 1, talliesInColumn);
    if (withPaths) store<u64>(path, load<u64>(path) | load<u64>(8 * row, rankInPath));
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
