// The safe-index code for a block of ascending classic boards; docs/solver.md defines it. A queen is
// written as its rank among the columns that no earlier row attacks, so a forced row costs nothing.

const MAX_SIZE = 32;
const MAX_BOARDS = 512;
/** At most five bits for each row and five for the shared length. */
const MAX_CODE_BYTES = (MAX_BOARDS * 5 * (MAX_SIZE + 1)) / 8;

// Both are read and written a word or more at a time, and so have slack at the end.
export const BOARDS = heap.alloc((MAX_BOARDS + 1) * MAX_SIZE);
export const CODE = heap.alloc(MAX_CODE_BYTES + 8);

/** For each row of the latest board: the free columns, and the attacks along both diagonals. */
const STATES = memory.data(16 * (MAX_SIZE + 1), 16);

/** Packs `count` boards from BOARDS into CODE, and returns the number of bytes. */
export function encode(n: i32, count: i32): i32 {
  begin(n, count);
  const sharedBits = bitsFor(n);
  let out = CODE;
  let pending: u64 = 0;
  let pendingBits = 0;
  for (let board = BOARDS, end = BOARDS + count * n; board < end; board += n) {
    let row = 0;
    let allowed = -1;
    if (board > BOARDS) {
      row = inline.always(sharedRows(board - n, board));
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

/** Unpacks the first `count` boards from CODE into BOARDS. Damaged code traps. */
export function decode(n: i32, count: i32): void {
  begin(n, count);
  let position = 0;
  for (let board = BOARDS, end = BOARDS + count * n; board < end; board += n) {
    let row = 0;
    let allowed = -1;
    if (board > BOARDS) {
      row = readBits(position, bitsFor(n));
      position += bitsFor(n);
      assert(row < n);
      allowed = -2 << columnAt(board - n, row);
      const lastRows = v128.load(board - n, 16);
      v128.store(board, v128.load(board - n));
      v128.store(board, lastRows, 16);
    }
    let free = load<i32>(16 * row, STATES);
    let rising = load<i32>(16 * row, STATES + 4);
    let falling = load<i32>(16 * row, STATES + 8);
    do {
      let safe = free & ~(rising | falling) & allowed;
      const bits = bitsFor(popcnt(safe));
      for (let rank = readBits(position, bits); rank > 0 && safe; rank--) safe &= safe - 1;
      assert(safe);
      position += bits;
      const queen = safe & -safe;
      store<u8>(board + row, ctz(queen));
      allowed = -1;
      free ^= queen;
      rising = (rising | queen) << 1;
      falling = (falling | queen) >>> 1;
      inline.always(saveState(++row, free, rising, falling));
    } while (row < n);
  }
}

function begin(n: i32, count: i32): void {
  assert(n >= 1 && n <= MAX_SIZE && count >= 0 && count <= MAX_BOARDS);
  saveState(0, -1 >>> (32 - n), 0, 0);
}

function saveState(row: i32, free: i32, rising: i32, falling: i32): void {
  store<i32>(16 * row, free, STATES);
  store<i32>(16 * row, rising, STATES + 4);
  store<i32>(16 * row, falling, STATES + 8);
}

function columnAt(board: usize, row: i32): i32 {
  return load<u8>(board + row);
}

function sharedRows(a: usize, b: usize): i32 {
  const first = i8x16.bitmask(i8x16.eq(v128.load(a), v128.load(b)));
  const second = i8x16.bitmask(i8x16.eq(v128.load(a, 16), v128.load(b, 16)));
  return ctz(~(first | (second << 16)));
}

/** ⌈log₂(choices)⌉ */
function bitsFor(choices: i32): i32 {
  return 32 - clz(choices - 1);
}

function readBits(position: i32, bits: i32): i32 {
  return (load<i32>(CODE + (position >> 3)) >>> (position & 7)) & ((1 << bits) - 1);
}
