// The hot loop. A pass gives each board of a frontier its next queen, a vector of boards at a time.
// Live children join the next frontier, and parents with rows still to try stay for another pass.
//
// The loop is written once. Inlining it with constant arguments compiles a loop for each kind of
// rules and each look ahead, which has no tests and touches only the fields that it needs.

import {
  FALLING_ATTACKS,
  FALLING_WRAPPED,
  FREE_ROWS,
  LAST_QUEEN,
  NUMBER,
  RISING_ATTACKS,
  RISING_WRAPPED,
  UNTRIED,
} from "./frontier";
import { bytesKept, shuffleDropping, VECTOR_BYTES, zeroLanes } from "./lanes";
import { columnAtLevel, levels, rowsAtLevel, size } from "./layout";
import { diagonals, farLeap, leapAt, nearLeap, NO_DIAGONALS, STRAIGHT, WRAPPED } from "./rules";

/** Where the two frontiers end after the latest pass. */
export let parentsEnd: usize = 0;
export let childrenEnd: usize = 0;

type Pass = (level: i32, start: usize, end: usize, out: usize) => void;

/** Separate functions, so that V8 optimizes only those that are used. */
export function passForRules<Lane>(): Pass {
  // Without diagonals few boards die, and a look ahead does not pay.
  if (diagonals == NO_DIAGONALS) {
    return (level, start, end, out) => {
      inline.always(passLooking<Lane>(level, start, end, out, NO_DIAGONALS, true, 0));
    };
  }
  if (diagonals == WRAPPED) {
    return (level, start, end, out) => {
      inline.always(pass<Lane>(level, start, end, out, WRAPPED, false));
    };
  }
  if (nearLeap | farLeap) {
    return (level, start, end, out) => {
      inline.always(pass<Lane>(level, start, end, out, STRAIGHT, true));
    };
  }
  return (level, start, end, out) => {
    inline.always(pass<Lane>(level, start, end, out, STRAIGHT, false));
  };
}

function pass<Lane>(level: i32, at: usize, end: usize, out: usize, lines: i32, leaps: bool): void {
  const beyond = levels - level - 2;
  if (beyond == 1) inline.always(passLooking<Lane>(level, at, end, out, lines, leaps, 1));
  else if (beyond == 2) inline.always(passLooking<Lane>(level, at, end, out, lines, leaps, 2));
  else if (beyond == 3) inline.always(passLooking<Lane>(level, at, end, out, lines, leaps, 3));
  else if (beyond == 4) inline.always(passLooking<Lane>(level, at, end, out, lines, leaps, 4));
  else inline.always(passLooking<Lane>(level, at, end, out, lines, leaps, 0));
}

/**
 * A child dies if its own column has no safe square. Near the end it pays to look `ahead` at all
 * the other columns too: each of them, and each free row, must have one. `lines` is the rules' diagonals.
 */
function passLooking<Lane>(
  level: i32,
  start: usize,
  end: usize,
  out: usize,
  lines: i32,
  leaps: bool,
  ahead: i32,
): void {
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
  const wrap = clamp<Lane>(size - abs(columnAtLevel[levels - 1] - columnAtLevel[level]));
  const toLast = distance<Lane>(level + 1, levels - 1);
  const toLast1 = distance<Lane>(level + 2, levels - 1);
  const toLast2 = distance<Lane>(level + 3, levels - 1);
  const toLast3 = distance<Lane>(level + 4, levels - 1);
  const toLast4 = distance<Lane>(level + 5, levels - 1);
  const leap = leapAt(gap);
  const lastLeap = level > 0 ? leapAt(distance<Lane>(level - 1, level + 1)) : 0;
  const hasLastQueen = leaps && (lines != NO_DIAGONALS || farLeap != 0);

  const none = i32x4.splat(0);
  v128.store(end, none, UNTRIED);
  let parentOut = start;
  let childOut = out;
  let at = start;
  // Only in a loop that tests at its end does V8 keep the values above out of the loop.
  do {
    const free = v128.load(at, FREE_ROWS);
    const rising = lines != NO_DIAGONALS ? v128.load(at, RISING_ATTACKS) : none;
    const falling = lines != NO_DIAGONALS ? v128.load(at, FALLING_ATTACKS) : none;
    const risen = lines == WRAPPED ? v128.load(at, RISING_WRAPPED) : none;
    const fallen = lines == WRAPPED ? v128.load(at, FALLING_WRAPPED) : none;
    const lastQueen = hasLastQueen ? v128.load(at, LAST_QUEEN) : none;
    const number = v128.load(at, NUMBER);
    const choices = v128.load(at, UNTRIED);
    const queen = v128.and(choices, v128.neg<Lane>(choices));
    const untried = v128.xor(choices, queen);

    const left = v128.xor(free, queen);
    const up = shiftUp<Lane>(v128.or(rising, queen), gap);
    const down = v128.shr<Lane>(v128.or(falling, queen), gap);
    const low = v128.or(risen, v128.shr<Lane>(queen, wrap));
    const high = v128.or(fallen, shiftUp<Lane>(queen, wrap));
    let next = v128.and(left, allowed);
    if (lines != NO_DIAGONALS) next = v128.andnot(next, v128.or(up, down));
    if (lines == WRAPPED) next = v128.andnot(next, inline.always(spread<Lane>(high, low, toLast)));
    // A queen's own row is taken, so a leap of 0 rules out nothing.
    if (leaps) next = v128.andnot(next, inline.always(spread<Lane>(queen, queen, leap)));
    if (hasLastQueen) {
      next = v128.andnot(next, inline.always(spread<Lane>(lastQueen, lastQueen, lastLeap)));
    }
    let least = v128.min<Lane>(queen, next);
    let reached = next;
    if (ahead >= 1) {
      let safe = v128.andnot(v128.and(left, allowed1), inline.always(spread<Lane>(up, down, gap1)));
      if (lines == WRAPPED)
        safe = v128.andnot(safe, inline.always(spread<Lane>(high, low, toLast1)));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 2) {
      let safe = v128.andnot(v128.and(left, allowed2), inline.always(spread<Lane>(up, down, gap2)));
      if (lines == WRAPPED)
        safe = v128.andnot(safe, inline.always(spread<Lane>(high, low, toLast2)));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 3) {
      let safe = v128.andnot(v128.and(left, allowed3), inline.always(spread<Lane>(up, down, gap3)));
      if (lines == WRAPPED)
        safe = v128.andnot(safe, inline.always(spread<Lane>(high, low, toLast3)));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead >= 4) {
      let safe = v128.andnot(v128.and(left, allowed4), inline.always(spread<Lane>(up, down, gap4)));
      if (lines == WRAPPED)
        safe = v128.andnot(safe, inline.always(spread<Lane>(high, low, toLast4)));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (ahead > 0) least = v128.and(least, v128.eq<Lane>(reached, left));

    const ended = inline.always(zeroLanes<Lane>(untried, least));
    const parents = shuffleDropping(ended & 255);
    const children = shuffleDropping(ended >> 8);
    v128.store(parentOut, v128.swizzle(free, parents), FREE_ROWS);
    v128.store(childOut, v128.swizzle(left, children), FREE_ROWS);
    v128.store(parentOut, v128.swizzle(number, parents), NUMBER);
    v128.store(childOut, v128.swizzle(number, children), NUMBER);
    v128.store(parentOut, v128.swizzle(untried, parents), UNTRIED);
    v128.store(childOut, v128.swizzle(next, children), UNTRIED);
    if (lines != NO_DIAGONALS) {
      v128.store(parentOut, v128.swizzle(rising, parents), RISING_ATTACKS);
      v128.store(childOut, v128.swizzle(up, children), RISING_ATTACKS);
      v128.store(parentOut, v128.swizzle(falling, parents), FALLING_ATTACKS);
      v128.store(childOut, v128.swizzle(down, children), FALLING_ATTACKS);
    }
    if (lines == WRAPPED) {
      v128.store(parentOut, v128.swizzle(risen, parents), RISING_WRAPPED);
      v128.store(childOut, v128.swizzle(low, children), RISING_WRAPPED);
      v128.store(parentOut, v128.swizzle(fallen, parents), FALLING_WRAPPED);
      v128.store(childOut, v128.swizzle(high, children), FALLING_WRAPPED);
    }
    if (hasLastQueen) {
      v128.store(parentOut, v128.swizzle(lastQueen, parents), LAST_QUEEN);
      v128.store(childOut, v128.swizzle(queen, children), LAST_QUEEN);
    }
    parentOut += bytesKept(ended & 255);
    childOut += bytesKept(ended >> 8);
    at += VECTOR_BYTES;
  } while (at < end);
  parentsEnd = parentOut;
  childrenEnd = childOut;
}

function distance<Lane>(fromLevel: i32, toLevel: i32): i32 {
  return clamp<Lane>(abs(columnAtLevel[toLevel] - columnAtLevel[fromLevel]));
}

/** A longer shift would wrap around. This one clears every row that the lane is used for. */
function clamp<Lane>(shift: i32): i32 {
  return min(shift, 8 * i32(sizeof<Lane>()) - 1);
}

/** The first rows moved up, together with the second moved down. */
function spread<Lane>(upwards: v128, downwards: v128, gap: i32): v128 {
  return v128.or(shiftUp<Lane>(upwards, gap), v128.shr<Lane>(downwards, gap));
}

/** A multiplication is one instruction, where V8 makes four of a shift by a variable. */
function shiftUp<Lane>(rows: v128, gap: i32): v128 {
  return v128.mul<Lane>(rows, v128.splat<Lane>(<Lane>u32(1 << gap)));
}
