// The hot loop. A pass gives each board of a frontier its next queen, a vector of boards at a time.
// Live children join the next frontier, and parents with rows still to try stay for another pass.

import { FALLING_ATTACKS, FREE_ROWS, NUMBER, RISING_ATTACKS, UNTRIED } from "./frontier";
import { bytesKept, shuffleDropping, VECTOR_BYTES, zeroLanes } from "./lanes";
import { columnAtLevel, levels, rowsAtLevel } from "./layout";

/** Where the two frontiers end after the latest pass. */
export let parentsEnd: usize = 0;
export let childrenEnd: usize = 0;

/** Inlining with a constant argument gives each case a loop of its own, free of tests. */
export function pass<Lane>(level: i32, start: usize, end: usize, out: usize): void {
  const beyondChild = levels - level - 2;
  if (beyondChild == 1) inline.always(passLooking<Lane>(level, start, end, out, 1));
  else if (beyondChild == 2) inline.always(passLooking<Lane>(level, start, end, out, 2));
  else if (beyondChild == 3) inline.always(passLooking<Lane>(level, start, end, out, 3));
  else if (beyondChild == 4) inline.always(passLooking<Lane>(level, start, end, out, 4));
  else inline.always(passLooking<Lane>(level, start, end, out, 0));
}

/**
 * A child dies if its own column has no safe square. Near the end it pays to look `ahead` at all
 * the other columns too: each of them, and each free row, must have one.
 */
function passLooking<Lane>(level: i32, start: usize, end: usize, out: usize, ahead: i32): void {
  const gap = distance<Lane>(level, level + 1);
  const gap1 = distance<Lane>(level + 1, level + 2);
  const gap2 = distance<Lane>(level + 1, level + 3);
  const gap3 = distance<Lane>(level + 1, level + 4);
  const gap4 = distance<Lane>(level + 1, level + 5);
  const allowed = v128.splat<Lane>(<Lane>rowsAtLevel[level + 1]);
  const allowed1 = v128.splat<Lane>(<Lane>rowsAtLevel[level + 2]);
  const allowed2 = v128.splat<Lane>(<Lane>rowsAtLevel[level + 3]);
  const allowed3 = v128.splat<Lane>(<Lane>rowsAtLevel[level + 4]);
  const allowed4 = v128.splat<Lane>(<Lane>rowsAtLevel[level + 5]);

  v128.store(end, i32x4.splat(0), UNTRIED);
  let parentOut = start;
  let childOut = out;
  let at = start;
  // Only in a loop that tests at its end does V8 keep the values above out of the loop.
  do {
    const free = v128.load(at, FREE_ROWS);
    const rising = v128.load(at, RISING_ATTACKS);
    const falling = v128.load(at, FALLING_ATTACKS);
    const number = v128.load(at, NUMBER);
    const choices = v128.load(at, UNTRIED);
    const queen = v128.and(choices, v128.neg<Lane>(choices));
    const untried = v128.xor(choices, queen);

    const left = v128.xor(free, queen);
    const up = shiftUp<Lane>(v128.or(rising, queen), gap);
    const down = v128.shr<Lane>(v128.or(falling, queen), gap);
    const next = v128.and(v128.andnot(left, v128.or(up, down)), allowed);
    let least = v128.min<Lane>(queen, next);
    let reached = next;
    if (ahead >= 1) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap1, allowed1));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 2) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap2, allowed2));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 3) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap3, allowed3));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 4) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap4, allowed4));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead > 0) least = v128.and(least, v128.eq<Lane>(reached, left));

    const ended = inline.always(zeroLanes<Lane>(untried, least));
    parentOut = inline.always(
      append(parentOut, ended & 255, free, rising, falling, number, untried),
    );
    childOut = inline.always(append(childOut, ended >> 8, left, up, down, number, next));
    at += VECTOR_BYTES;
  } while (at < end);
  parentsEnd = parentOut;
  childrenEnd = childOut;
}

/** Appends all but the `dropped` lanes to a frontier, and returns its new end. */
function append(
  out: usize,
  dropped: u32,
  free: v128,
  rising: v128,
  falling: v128,
  number: v128,
  untried: v128,
): usize {
  const shuffle = shuffleDropping(dropped);
  v128.store(out, v128.swizzle(free, shuffle), FREE_ROWS);
  v128.store(out, v128.swizzle(rising, shuffle), RISING_ATTACKS);
  v128.store(out, v128.swizzle(falling, shuffle), FALLING_ATTACKS);
  v128.store(out, v128.swizzle(number, shuffle), NUMBER);
  v128.store(out, v128.swizzle(untried, shuffle), UNTRIED);
  return out + bytesKept(dropped);
}

/** A longer shift would wrap around. This one clears every row that the lane is used for. */
function distance<Lane>(fromLevel: i32, toLevel: i32): i32 {
  return min(abs(columnAtLevel[toLevel] - columnAtLevel[fromLevel]), 8 * i32(sizeof<Lane>()) - 1);
}

function safeRows<Lane>(free: v128, rising: v128, falling: v128, gap: i32, allowed: v128): v128 {
  const attacked = v128.or(shiftUp<Lane>(rising, gap), v128.shr<Lane>(falling, gap));
  return v128.and(v128.andnot(free, attacked), allowed);
}

/** A multiplication is one instruction, where V8 makes four of a shift by a variable. */
function shiftUp<Lane>(rows: v128, gap: i32): v128 {
  return v128.mul<Lane>(rows, v128.splat<Lane>(<Lane>u32(1 << gap)));
}
