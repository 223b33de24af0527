// Packs or unpacks one block, a board at a time.

import {
  bitsAt,
  bitsFor,
  BOARDS,
  BOARDS_SLOT_BYTES,
  CODE,
  CODE_SLOT_BYTES,
  columnAt,
  MAX_SIZE,
  repeatBoard,
} from "./layout";

/** For each row of the latest board: the free columns, and the attacks along both diagonals. */
const STATES = memory.data(16 * (MAX_SIZE + 1), 16);

/** Packs `count` boards of the first slot, and returns the number of bytes. */
export function encodeBlock(n: i32, count: i32): i32 {
  saveState(0, -1 >>> (32 - n), 0, 0);
  const sharedBits = bitsFor(n);
  let out = CODE;
  let pending: u64 = 0;
  let pendingBits = 0;
  for (let board = 0; board < count * n; board += n) {
    let row = 0;
    let allowed = -1;
    if (board > 0) {
      row = inline.always(sharedRows(BOARDS + board - n, BOARDS + board));
      allowed = -2 << columnAt(board - n, row);
      pending |= u64(row) << pendingBits;
      pendingBits += sharedBits;
    }
    let free = load<i32>(16 * row, STATES);
    let rising = load<i32>(16 * row, STATES + 4);
    let falling = load<i32>(16 * row, STATES + 8);
    do {
      const safe = free & ~(rising | falling) & allowed;
      const queen = 1 << columnAt(board, row);
      pending |= u64(popcnt(safe & (queen - 1))) << pendingBits;
      pendingBits += bitsFor(popcnt(safe));
      if (pendingBits >= 48) {
        store<u64>(out, pending);
        out += 6;
        pending >>= 48;
        pendingBits -= 48;
      }
      allowed = -1;
      free ^= queen;
      rising = (rising | queen) << 1;
      falling = (falling | queen) >>> 1;
      inline.always(saveState(++row, free, rising, falling));
    } while (row < n - 1);
    store<u64>(out, pending);
    out += pendingBits >> 3;
    pending >>= pendingBits & ~7;
    pendingBits &= 7;
  }
  return i32(out - CODE) + i32(pendingBits > 0);
}

/** Unpacks the first `count` boards of a slot, which must be at least one. */
export function decodeBlock(n: i32, slot: i32, count: i32): void {
  saveState(0, -1 >>> (32 - n), 0, 0);
  const sharedBits = bitsFor(n);
  let position = 8 * slot * CODE_SLOT_BYTES;
  let board = slot * BOARDS_SLOT_BYTES;
  const end = board + count * n;
  for (let row = 0, allowed = -1; ;) {
    let free = load<i32>(16 * row, STATES);
    let rising = load<i32>(16 * row, STATES + 4);
    let falling = load<i32>(16 * row, STATES + 8);
    let safe = free & ~(rising | falling) & allowed;
    while (row < n - 1) {
      const code = i32(inline.always(bitsAt(position)));
      if (popcnt(safe) <= 4) {
        // Nearly every row is of this kind, and a branch on its rank would often be mispredicted.
        const fromSecond = safe & (safe - 1);
        const fromThird = fromSecond & (fromSecond - 1);
        position += i32(fromSecond != 0) + i32(fromThird != 0);
        safe = select(fromThird, safe, select(fromThird, 0, code & 2));
        safe &= safe - select(code & 1, 0, fromSecond);
      } else {
        const bits = bitsFor(popcnt(safe));
        position += bits;
        for (let rank = code & ((1 << bits) - 1); rank > 0; rank--) safe &= safe - 1;
      }
      const queen = safe & -safe;
      store<u8>(board + row, ctz(queen), BOARDS);
      free ^= queen;
      rising = (rising | queen) << 1;
      falling = (falling | queen) >>> 1;
      inline.always(saveState(++row, free, rising, falling));
      safe = free & ~(rising | falling);
    }
    assert(safe && popcnt(free) == 1);
    store<u8>(board + row, ctz(safe), BOARDS);

    board += n;
    if (board == end) return;
    row = i32(inline.always(bitsAt(position))) & ((1 << sharedBits) - 1);
    assert(row < n);
    position += sharedBits;
    allowed = -2 << columnAt(board - n, row);
    inline.always(repeatBoard(board, n));
  }
}

function saveState(row: i32, free: i32, rising: i32, falling: i32): void {
  store<i32>(16 * row, free, STATES);
  store<i32>(16 * row, rising, STATES + 4);
  store<i32>(16 * row, falling, STATES + 8);
}

function sharedRows(a: usize, b: usize): i32 {
  const first = i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)));
  const second = i8x16.bitmask(i8x16.eq(v128.load(a, 16), v128.load(b, 16)));
  return ctz(~(first | (second << 16)));
}
