// Backtracking without unpredictable branches. Each level (the number of rows left to fill) has a
// stack of partial boards. A pass takes a batch from one stack, four boards at a time, and gives
// each its next queen: live children go to the level below, and parents with columns still to try
// stay. A child is dropped at once if one of its next few rows has no safe square.

import { bitIndex, bytesKept, isZero, LANES, shuffleDropping } from "./lanes";
import { COLUMN_BITS, MAX_BOARDS, ROWS_PER_WORD, setPath } from "./paths";

export const MAX_SIZE = 32;

/** The columns allowed in the row that is filled at each level. */
export const allowedAtLevel = new StaticArray<i32>(MAX_SIZE + 1);

// A stack is one array of i32 for each field. It is fed only while it holds less than a batch, so
// it never holds two; the slack is for whole vectors written at its end.
const BATCH_BYTES = 4 * 256;
const FIELD_BYTES = 2 * BATCH_BYTES + 4 * 6 * LANES;
const FREE_COLUMNS = 0 * FIELD_BYTES;
const RISING_ATTACKS = 1 * FIELD_BYTES;
const FALLING_ATTACKS = 2 * FIELD_BYTES;
const UNTRIED = 3 * FIELD_BYTES;
const PATH_HIGH = 4 * FIELD_BYTES;
const PATH_LOW = 5 * FIELD_BYTES;
const STACK_BYTES = 6 * FIELD_BYTES;

const stacks = heap.alloc((MAX_SIZE + 1) * STACK_BYTES);
/** Bytes in use in each field of each level's stack. */
const heights = new StaticArray<i32>(MAX_SIZE + 1);
let solutions: u64 = 0;

/**
 * Counts the ways to fill the last `rowsLeft` rows. With `record` it also stores their paths, in no
 * particular order, and gives up once there are more than MAX_BOARDS.
 */
export function search(rowsLeft: i32, free: i32, rising: i32, falling: i32, record: bool): u64 {
  const untried = free & ~(rising | falling) & allowedAtLevel[rowsLeft];
  if (rowsLeft < 2) return u64(rowsLeft == 0 || untried != 0);

  const root = stacks + rowsLeft * STACK_BYTES;
  store<i32>(root, free, FREE_COLUMNS);
  store<i32>(root, rising, RISING_ATTACKS);
  store<i32>(root, falling, FALLING_ATTACKS);
  store<i32>(root, untried, UNTRIED);
  store<i32>(root, 0, PATH_HIGH);
  store<i32>(root, 0, PATH_LOW);
  heights.fill(0);
  heights[rowsLeft] = 4;
  solutions = 0;

  // Work on the lowest level that has a full batch; only the top level is drained to the end.
  for (let top = rowsLeft, level = top; top >= 2;) {
    if (level == top ? heights[level] > 0 : heights[level] >= BATCH_BYTES) {
      if (record) recordingPass(level);
      else countingPass(level);
      if (record && solutions > u64(MAX_BOARDS)) break;
      if (heights[level - 1] >= BATCH_BYTES) level--;
    } else if (level == top) {
      level = --top;
    } else {
      level++;
    }
  }
  return solutions;
}

function countingPass(level: i32): void {
  inline.always(specialisedPass(level, false));
}

function recordingPass(level: i32): void {
  inline.always(specialisedPass(level, true));
}

/** Inlining with constant arguments gives each case a loop of its own, free of tests. */
function specialisedPass(level: i32, record: bool): void {
  if (level == 2) inline.always(pass(level, 0, record));
  else if (level == 3) inline.always(pass(level, 1, record));
  else if (level == 4) inline.always(pass(level, 2, record));
  else inline.always(pass(level, 3, record));
}

/** Checks `lookahead` rows beyond the child's own; it is 0 only when children are solutions. */
function pass(level: i32, lookahead: i32, record: bool): void {
  const stack = stacks + level * STACK_BYTES;
  const childStack = stack - STACK_BYTES;
  const end = stack + heights[level];
  const start = end - min(heights[level], BATCH_BYTES);
  let parentOut = start;
  let childOut = childStack + heights[level - 1];
  v128.store(end, i32x4.splat(0), UNTRIED);

  const allowed0 = i32x4.splat(allowedAtLevel[level - 1]);
  const allowed1 = i32x4.splat(lookahead >= 1 ? allowedAtLevel[level - 2] : 0);
  const allowed2 = i32x4.splat(lookahead >= 2 ? allowedAtLevel[level - 3] : 0);
  const allowed3 = i32x4.splat(lookahead >= 3 ? allowedAtLevel[level - 4] : 0);
  const inHighWord = level - 2 >= ROWS_PER_WORD;
  const pathShift = ((level - 2) % ROWS_PER_WORD) * COLUMN_BITS;

  for (let at = start; at < end; at += 4 * LANES) {
    const free = v128.load(at, FREE_COLUMNS);
    const rising = v128.load(at, RISING_ATTACKS);
    const falling = v128.load(at, FALLING_ATTACKS);
    const choices = v128.load(at, UNTRIED);
    const queen = v128.and(choices, i32x4.neg(choices));
    const untried = v128.xor(choices, queen);

    const childFree = v128.xor(free, queen);
    const childRising = i32x4.shl(v128.or(rising, queen), 1);
    const childFalling = i32x4.shr_u(v128.or(falling, queen), 1);
    const childChoices = v128.and(
      v128.andnot(childFree, v128.or(childRising, childFalling)),
      allowed0,
    );
    let dead = v128.or(isZero(queen), isZero(childChoices));
    if (lookahead >= 1)
      dead = v128.or(
        dead,
        inline.always(isStuck(childFree, childRising, childFalling, 1, allowed1)),
      );
    if (lookahead >= 2)
      dead = v128.or(
        dead,
        inline.always(isStuck(childFree, childRising, childFalling, 2, allowed2)),
      );
    if (lookahead >= 3)
      dead = v128.or(
        dead,
        inline.always(isStuck(childFree, childRising, childFalling, 3, allowed3)),
      );

    const deadChildren = i32x4.bitmask(dead);
    const spentParents = i32x4.bitmask(isZero(untried));
    const children = inline.always(shuffleDropping(deadChildren));
    const parents = inline.always(shuffleDropping(spentParents));

    if (record) {
      let high = v128.load(at, PATH_HIGH);
      let low = v128.load(at, PATH_LOW);
      v128.store(parentOut, i8x16.swizzle(high, parents), PATH_HIGH);
      v128.store(parentOut, i8x16.swizzle(low, parents), PATH_LOW);
      const column = i32x4.shl(inline.always(bitIndex(queen)), pathShift);
      if (inHighWord) high = v128.or(high, column);
      else low = v128.or(low, column);
      v128.store(childOut, i8x16.swizzle(high, children), PATH_HIGH);
      v128.store(childOut, i8x16.swizzle(low, children), PATH_LOW);
    }
    v128.store(parentOut, i8x16.swizzle(free, parents), FREE_COLUMNS);
    v128.store(parentOut, i8x16.swizzle(rising, parents), RISING_ATTACKS);
    v128.store(parentOut, i8x16.swizzle(falling, parents), FALLING_ATTACKS);
    v128.store(parentOut, i8x16.swizzle(untried, parents), UNTRIED);
    parentOut += inline.always(bytesKept(spentParents));
    if (lookahead > 0) {
      v128.store(childOut, i8x16.swizzle(childFree, children), FREE_COLUMNS);
      v128.store(childOut, i8x16.swizzle(childRising, children), RISING_ATTACKS);
      v128.store(childOut, i8x16.swizzle(childFalling, children), FALLING_ATTACKS);
      v128.store(childOut, i8x16.swizzle(childChoices, children), UNTRIED);
    }
    childOut += inline.always(bytesKept(deadChildren));
  }

  heights[level] = i32(parentOut - stack);
  if (lookahead > 0) heights[level - 1] = i32(childOut - childStack);
  else takeSolutions(childStack, childOut, record);
}

/** All ones in the lanes whose board has no safe square `distance` rows further on. */
function isStuck(free: v128, rising: v128, falling: v128, distance: i32, allowed: v128): v128 {
  const attacked = v128.or(i32x4.shl(rising, distance), i32x4.shr_u(falling, distance));
  return isZero(v128.and(v128.andnot(free, attacked), allowed));
}

function takeSolutions(start: usize, end: usize, record: bool): void {
  let index = i32(solutions);
  solutions += (end - start) / 4;
  if (!record || solutions > u64(MAX_BOARDS)) return;
  for (let at = start; at < end; at += 4) {
    setPath(index++, load<u32>(at, PATH_HIGH), load<u32>(at, PATH_LOW));
  }
}
