// Picks boards out of a run by the squares that they may use, and tallies them. A vector holds 16
// rows of one board.

const MAX_SIZE = 32;
const MAX_BOARDS = 4096;

/** Read two vectors at a time, and so has slack at the end. */
export const BOARDS = heap.alloc((MAX_BOARDS + 1) * MAX_SIZE);
/** A u32 for each board that `select` kept: its offset in BOARDS. */
export const STARTS = heap.alloc(4 * (MAX_BOARDS + 1));
/** For each eight columns, a byte for each row: the columns that are ruled out. */
export const FORBIDDEN = memory.data(4 * MAX_SIZE, 16);
/** An i32 for each square, in reading order. */
export const TALLIES = memory.data(4 * MAX_SIZE * MAX_SIZE, 16);
const TRANSPOSED = memory.data(MAX_SIZE);

/** Writes STARTS, and returns their number. */
export function select(n: i32, count: i32): i32 {
  assert(n >= 1 && n <= MAX_SIZE && count >= 0 && count <= MAX_BOARDS);
  const sixteen = i8x16.splat(16);
  let kept = 0;
  for (let at = 0, end = count * n; at < end; at += n) {
    const top = v128.load(BOARDS + at);
    let clashes = inline.always(clashesOf(top, FORBIDDEN));
    if (n > 16) {
      const bottom = v128.load(BOARDS + at, 16);
      const right = FORBIDDEN + 2 * MAX_SIZE;
      clashes = v128.or(clashes, inline.always(clashesOf(i8x16.sub(top, sixteen), right)));
      clashes = v128.or(clashes, inline.always(clashesOf(bottom, FORBIDDEN + 16)));
      clashes = v128.or(clashes, inline.always(clashesOf(i8x16.sub(bottom, sixteen), right + 16)));
    }
    store<u32>(STARTS + 4 * kept, at);
    kept += i32(!v128.any_true(clashes));
  }
  return kept;
}

/** Not zero in each row whose queen is in one of the first 16 columns, and may not be there. */
function clashesOf(columns: v128, forbidden: usize): v128 {
  const bits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const left = i8x16.swizzle(bits, columns);
  const right = i8x16.swizzle(bits, i8x16.sub(columns, i8x16.splat(8)));
  return v128.or(
    v128.and(left, v128.load(forbidden)),
    v128.and(right, v128.load(forbidden, MAX_SIZE)),
  );
}

/**
 * Drops from STARTS each board that has a smaller image. An image starts with the distance from a
 * queen on an edge to a corner, so only a tie between those takes a closer look.
 */
export function keepFundamental(n: i32, count: i32): i32 {
  const last = n - 1;
  let kept = 0;
  for (let board = 0; board < count; board++) {
    const at = load<u32>(STARTS + 4 * board);
    const first = i32(load<u8>(BOARDS + at));
    const top = v128.load(BOARDS + at);
    const bottom = v128.load(BOARDS + at, 16);
    const left = inline.always(rowOf(0, top, bottom));
    const right = inline.always(rowOf(last, top, bottom));
    const end = i32(load<u8>(BOARDS + at + last));
    const nearest = min(min(min(left, right), end), last - max(max(left, right), end));
    store<u32>(STARTS + 4 * kept, at);
    kept += i32(nearest == first ? precedesImages(BOARDS + at, last) : nearest > first);
  }
  return kept;
}

function precedesImages(board: usize, last: i32): bool {
  for (let row = 0; row <= last; row++) store<u8>(TRANSPOSED + load<u8>(board + row), row);
  for (let turn = 1; turn < 8; turn++) {
    const image = turn & 4 ? TRANSPOSED : board;
    for (let row = 0; row <= last; row++) {
      const unmirrored = i32(load<u8>(image + (turn & 1 ? last - row : row)));
      const order = (turn & 2 ? last - unmirrored : unmirrored) - i32(load<u8>(board + row));
      if (order < 0) return false;
      if (order > 0) break;
    }
  }
  return true;
}

function rowOf(column: i32, top: v128, bottom: v128): i32 {
  const wanted = i8x16.splat(i8(column));
  return ctz(
    i8x16.bitmask(i8x16.eq(top, wanted)) | (i8x16.bitmask(i8x16.eq(bottom, wanted)) << 16),
  );
}

/** Adds the first `kept` boards of STARTS to TALLIES. */
export function addKept(n: i32, kept: i32): void {
  for (let board = 0; board < kept; board++)
    inline.always(add(n, load<u32>(STARTS + 4 * board), 1));
}

/** Takes all other boards off TALLIES. */
export function subtractOthers(n: i32, kept: i32, count: i32): void {
  store<u32>(STARTS + 4 * kept, count * n);
  for (let board = 0, at: u32 = 0; board <= kept; board++, at += n) {
    for (const next = load<u32>(STARTS + 4 * board); at < next; at += n)
      inline.always(add(n, at, -1));
  }
}

function add(n: i32, at: u32, amount: i32): void {
  let row = TALLIES;
  for (let queen = BOARDS + at, end = queen + n; queen < end; queen++, row += 4 * n) {
    const square = row + 4 * i32(load<u8>(queen));
    store<i32>(square, load<i32>(square) + amount);
  }
}
