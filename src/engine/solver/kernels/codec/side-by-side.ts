// Unpacks several blocks at once, each in one lane of a vector: eight u16 lanes up to n=16, and
// four u32 lanes beyond. All lanes work on the same row, from the first in which any of their
// boards changes. A lane that still shares the row has its old queen as its one choice, and so
// reads no bits.
//
// Lanes cannot shift by different amounts. So each has a window on its code that stays still, and
// a cursor: a single bit, which is doubled to move on.

import {
  bitsAt,
  bitsFor,
  BLOCK_BOARDS,
  BOARDS,
  BOARDS_SLOT_BYTES,
  CODE_SLOT_BYTES,
  MAX_SIZE,
  repeatBoard,
  SLOTS,
} from "./layout";

/** For each row of the latest boards: the free columns, both diagonals' attacks, and the queens. */
const STATES = memory.data(64 * (MAX_SIZE + 1), 16);
/** For each lane, the bit of CODE at which its window starts. */
const POSITIONS = memory.data(4 * SLOTS, 16);
const WINDOWS = memory.data(16, 16);
const CURSORS = memory.data(16, 16);
const SHARED_ROWS = memory.data(16, 16);

/** Unpacks `count` boards, of which every slot but the last has a whole block. */
export function decodeSideBySide<Lane>(n: i32, count: i32): void {
  const zero = i32x4.splat(0);
  const one = v128.splat<Lane>(1);
  // From here on, a window may end before the row's four or five bits do.
  const windowEnd = v128.splat<Lane>(<Lane>(sizeof<Lane>() == 2 ? 0xf000 : 0xf8000000));
  v128.store(STATES, v128.splat<Lane>(<Lane>(u32.MAX_VALUE >> (32 - n))));
  v128.store(CURSORS, one);
  for (let lane = 0; lane < SLOTS; lane++) {
    store<i32>(4 * lane, 8 * lane * CODE_SLOT_BYTES, POSITIONS);
  }

  for (let index = 0; index < BLOCK_BOARDS; index++) {
    const lanes = (count - index + BLOCK_BOARDS - 1) / BLOCK_BOARDS;
    let row = inline.always(startBoards<Lane>(n, lanes, index));
    let rowsToShare = v128.sub<Lane>(v128.load(SHARED_ROWS), v128.splat<Lane>(<Lane>row));
    let changed = index == 0 ? v128.eq<Lane>(rowsToShare, zero) : zero;
    let cursor = one;
    let free = v128.load(64 * row, STATES);
    let rising = v128.load(64 * row, STATES + 16);
    let falling = v128.load(64 * row, STATES + 32);
    do {
      if (v128.any_true(v128.and(cursor, windowEnd))) {
        v128.store(CURSORS, cursor);
        for (let lane = 0; lane < lanes; lane++) inline.always(moveWindow<Lane>(lane, 0));
        cursor = one;
      }
      const old = v128.load(64 * row, STATES + 48);
      const changing = v128.eq<Lane>(rowsToShare, zero);
      const rightOfOld = v128.sub<Lane>(zero, v128.add<Lane>(old, old));
      const allowed = v128.or(changed, v128.bitselect(rightOfOld, old, changing));
      changed = v128.or(changed, changing);
      rowsToShare = v128.sub<Lane>(rowsToShare, one);
      let safe = v128.andnot(v128.and(free, allowed), v128.or(rising, falling));

      // The rank is read a bit at a time. A lane has a bit of some weight if it has more choices
      // than that, and then skips so many of them if the bit is set.
      let beyond = dropFirst<Lane>(safe, one);
      let bit = v128.andnot(cursor, v128.eq<Lane>(beyond, zero));
      let skip = v128.min<Lane>(v128.and(v128.load(WINDOWS), bit), one);
      cursor = v128.add<Lane>(cursor, bit);
      safe = dropFirst<Lane>(safe, skip);
      beyond = dropFirst<Lane>(beyond, one);
      let weight = 2;
      do {
        bit = v128.andnot(cursor, v128.eq<Lane>(beyond, zero));
        skip = v128.min<Lane>(v128.and(v128.load(WINDOWS), bit), one);
        cursor = v128.add<Lane>(cursor, bit);
        let skipped = 0;
        do {
          safe = dropFirst<Lane>(dropFirst<Lane>(safe, skip), skip);
          beyond = dropFirst<Lane>(dropFirst<Lane>(beyond, one), one);
        } while ((skipped += 2) < weight);
        weight *= 2;
      } while (v128.any_true(beyond));

      const queen = v128.and(safe, v128.sub<Lane>(zero, safe));
      v128.store(64 * row, queen, STATES + 48);
      inline.always(storeColumns<Lane>(index * n + row, v128.sub<Lane>(queen, one)));
      free = v128.xor(free, queen);
      rising = v128.shl<Lane>(v128.or(rising, queen), 1);
      falling = v128.shr<Lane>(v128.or(falling, queen), 1);
      row++;
      v128.store(64 * row, free, STATES);
      v128.store(64 * row, rising, STATES + 16);
      v128.store(64 * row, falling, STATES + 32);
    } while (row < n);
    v128.store(CURSORS, cursor);
    assert(!v128.any_true(v128.and(free, changed)));
  }
}

/** Reads how many rows each lane's next board shares, and returns the fewest. */
function startBoards<Lane>(n: i32, lanes: i32, index: i32): i32 {
  const sharedBits = index > 0 ? bitsFor(n) : 0;
  // An idle lane shares every row.
  v128.store(SHARED_ROWS, v128.splat<Lane>(<Lane>n));
  let fewest = n;
  for (let lane = 0; lane < lanes; lane++) {
    const shared = inline.always(moveWindow<Lane>(lane, sharedBits));
    assert(shared < n);
    store<Lane>(lane * sizeof<Lane>(), <Lane>shared, SHARED_ROWS);
    fewest = min(fewest, shared);
    if (index > 0) inline.always(repeatBoard(lane * BOARDS_SLOT_BYTES + index * n, n));
  }
  return fewest;
}

/** Returns the field of so many `bits` at a lane's cursor, and starts its window after that. */
function moveWindow<Lane>(lane: i32, bits: i32): i32 {
  const at = lane * sizeof<Lane>();
  const position = load<i32>(4 * lane, POSITIONS) + ctz<i32>(load<Lane>(at, CURSORS));
  const code = inline.always(bitsAt(position));
  store<i32>(4 * lane, position + bits, POSITIONS);
  store<Lane>(at, <Lane>(code >> bits), WINDOWS);
  return i32(code) & ((1 << bits) - 1);
}

/** Drops the lowest column of those lanes in which `when` is 1, and not of those where it is 0. */
function dropFirst<Lane>(columns: v128, when: v128): v128 {
  return v128.and(columns, v128.sub<Lane>(columns, when));
}

/** Writes how many columns lie left of each lane's queen, at offset `at` of the lane's slot. */
function storeColumns<Lane>(at: i32, leftOfQueen: v128): void {
  // The product's top byte is the sum of the lane's bytes.
  const sums = v128.mul<Lane>(i8x16.popcnt(leftOfQueen), i8x16.splat(1));
  if (sizeof<Lane>() == 2) {
    v128.store8_lane(at, sums, 1, BOARDS);
    v128.store8_lane(at, sums, 3, BOARDS + BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 5, BOARDS + 2 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 7, BOARDS + 3 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 9, BOARDS + 4 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 11, BOARDS + 5 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 13, BOARDS + 6 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 15, BOARDS + 7 * BOARDS_SLOT_BYTES);
  } else {
    v128.store8_lane(at, sums, 3, BOARDS);
    v128.store8_lane(at, sums, 7, BOARDS + BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 11, BOARDS + 2 * BOARDS_SLOT_BYTES);
    v128.store8_lane(at, sums, 15, BOARDS + 3 * BOARDS_SLOT_BYTES);
  }
}
