// A breadth-first search with no unpredictable branch, which is what slows backtracking. The
// frontier holds every partial board of one level. A pass gives each its next queen, a vector of
// boards at a time: live children join the next frontier, and parents with rows still to try stay
// for another pass. Boards carry no path: the trail keeps each one's parent.

import { bytesKept, isZero, laneNumbers, shuffleDropping, VECTOR_BYTES } from "./lanes";
import {
  columnAtLevel,
  firstOpenRow,
  levels,
  MAX_OPEN_ROWS,
  openRows,
  rowsAtLevel,
} from "./layout";

/** A board's number within its level must fit in a lane. */
export const MAX_WIDTH = 1 << 16;
export const TOO_LARGE = -1;

// A frontier is an array for each field. One pass may overfill it by its own width. The odd size
// leaves room for whole vectors at the end, and keeps the fields out of each other's cache sets.
const FIELD_BYTES = 2 * MAX_WIDTH * sizeof<u32>() + 400;
const FREE_ROWS = 0 * FIELD_BYTES;
const RISING_ATTACKS = 1 * FIELD_BYTES;
const FALLING_ATTACKS = 2 * FIELD_BYTES;
const UNTRIED = 3 * FIELD_BYTES;
/** A child's parent; once the child is on the trail, its own number. */
const NUMBER = 4 * FIELD_BYTES;
const FRONTIER_BYTES = 5 * FIELD_BYTES;

const frontiers = heap.alloc(2 * FRONTIER_BYTES);
const trail = heap.alloc(MAX_OPEN_ROWS * MAX_WIDTH * 2 * sizeof<u32>() + 2 * VECTOR_BYTES);

/** Where each level's boards start on the trail. A board is two lanes: its free rows, its parent. */
export const trailAtLevel = new StaticArray<usize>(MAX_OPEN_ROWS + 1);
/** The queens that the last search tried. */
export let nodes = 0;

let parentsEnd: usize = 0;
let childrenEnd: usize = 0;

/** Returns the number of solutions: they are the last level's boards, whose last queen is forced. */
export function search<Lane>(): i32 {
  nodes = 0;
  if (levels == 0) return 1;
  let frontier = frontiers;
  store<Lane>(frontier, openRows >>> firstOpenRow, FREE_ROWS);
  store<Lane>(frontier, 0, RISING_ATTACKS);
  store<Lane>(frontier, 0, FALLING_ATTACKS);
  store<Lane>(frontier, rowsAtLevel[0], UNTRIED);
  childrenEnd = frontier + (rowsAtLevel[0] ? sizeof<Lane>() : 0);
  trailAtLevel[0] = trail;

  for (let level = 0; level < levels - 1; level++) {
    const children = frontier == frontiers ? frontiers + FRONTIER_BYTES : frontiers;
    extendTrail<Lane>(level, frontier);
    parentsEnd = childrenEnd;
    childrenEnd = children;
    while (parentsEnd > frontier) {
      nodes += i32((parentsEnd - frontier) / sizeof<Lane>());
      specialisedPass<Lane>(level, frontier);
      if (childrenEnd > children + MAX_WIDTH * sizeof<Lane>()) return TOO_LARGE;
    }
    frontier = children;
  }
  extendTrail<Lane>(levels - 1, frontier);
  return i32((childrenEnd - frontier) / sizeof<Lane>());
}

function extendTrail<Lane>(level: i32, frontier: usize): void {
  const end = childrenEnd;
  const step = v128.splat<Lane>(<Lane>(VECTOR_BYTES / sizeof<Lane>()));
  let numbers = laneNumbers<Lane>();
  let out = trailAtLevel[level];
  for (let at = frontier; at < end; at += VECTOR_BYTES, out += 2 * VECTOR_BYTES) {
    const free = v128.load(at, FREE_ROWS);
    const parents = v128.load(at, NUMBER);
    if (sizeof<Lane>() == 2) {
      v128.store(out, v128.shuffle<u16>(free, parents, 0, 8, 1, 9, 2, 10, 3, 11));
      v128.store(out, v128.shuffle<u16>(free, parents, 4, 12, 5, 13, 6, 14, 7, 15), VECTOR_BYTES);
    } else {
      v128.store(out, v128.shuffle<u32>(free, parents, 0, 4, 1, 5));
      v128.store(out, v128.shuffle<u32>(free, parents, 2, 6, 3, 7), VECTOR_BYTES);
    }
    v128.store(at, numbers, NUMBER);
    numbers = v128.add<Lane>(numbers, step);
  }
  trailAtLevel[level + 1] = out;
}

/** Inlining with constant arguments gives each case a loop of its own, free of tests. */
function specialisedPass<Lane>(level: i32, frontier: usize): void {
  const beyondChild = levels - level - 2;
  if (beyondChild == 0) inline.always(pass<Lane>(level, frontier, 0, false));
  else if (beyondChild == 1) inline.always(pass<Lane>(level, frontier, 1, true));
  else if (beyondChild == 2) inline.always(pass<Lane>(level, frontier, 2, true));
  else if (beyondChild == 3) inline.always(pass<Lane>(level, frontier, 3, true));
  else if (beyondChild == 4) inline.always(pass<Lane>(level, frontier, 4, true));
  else inline.always(pass<Lane>(level, frontier, 0, false));
}

/**
 * A child dies if its next column, or one of `lookahead` more, has no safe square. Where that
 * `seesAll` the columns left, it also dies if a free row has none.
 */
function pass<Lane>(level: i32, frontier: usize, lookahead: i32, seesAll: bool): void {
  const end = parentsEnd;
  let parentOut = frontier;
  let childOut = childrenEnd;
  v128.store(end, i32x4.splat(0), UNTRIED);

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

  for (let at = frontier; at < end; at += VECTOR_BYTES) {
    const free = v128.load(at, FREE_ROWS);
    const rising = v128.load(at, RISING_ATTACKS);
    const falling = v128.load(at, FALLING_ATTACKS);
    const number = v128.load(at, NUMBER);
    const choices = v128.load(at, UNTRIED);
    const queen = v128.and(choices, v128.neg<Lane>(choices));
    const untried = v128.xor(choices, queen);

    const spentParents = v128.bitmask<Lane>(isZero<Lane>(untried));
    const parents = shuffleDropping<Lane>(spentParents);
    v128.store(parentOut, v128.swizzle(free, parents), FREE_ROWS);
    v128.store(parentOut, v128.swizzle(rising, parents), RISING_ATTACKS);
    v128.store(parentOut, v128.swizzle(falling, parents), FALLING_ATTACKS);
    v128.store(parentOut, v128.swizzle(number, parents), NUMBER);
    v128.store(parentOut, v128.swizzle(untried, parents), UNTRIED);
    parentOut += bytesKept<Lane>(spentParents);

    const left = v128.xor(free, queen);
    const up = v128.shl<Lane>(v128.or(rising, queen), gap);
    const down = v128.shr<Lane>(v128.or(falling, queen), gap);
    const next = v128.and(v128.andnot(left, v128.or(up, down)), allowed);
    let least = v128.min<Lane>(queen, next);
    let reached = next;
    if (lookahead >= 1) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap1, allowed1));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (lookahead >= 2) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap2, allowed2));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (lookahead >= 3) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap3, allowed3));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (lookahead >= 4) {
      const safe = inline.always(safeRows<Lane>(left, up, down, gap4, allowed4));
      least = v128.min<Lane>(least, safe);
      reached = v128.or(reached, safe);
    }
    if (seesAll) least = v128.and(least, v128.eq<Lane>(reached, left));

    const deadChildren = v128.bitmask<Lane>(isZero<Lane>(least));
    const children = shuffleDropping<Lane>(deadChildren);
    v128.store(childOut, v128.swizzle(left, children), FREE_ROWS);
    v128.store(childOut, v128.swizzle(up, children), RISING_ATTACKS);
    v128.store(childOut, v128.swizzle(down, children), FALLING_ATTACKS);
    v128.store(childOut, v128.swizzle(number, children), NUMBER);
    v128.store(childOut, v128.swizzle(next, children), UNTRIED);
    childOut += bytesKept<Lane>(deadChildren);
  }
  parentsEnd = parentOut;
  childrenEnd = childOut;
}

/** A longer shift would wrap around. This one clears every row that the lane is used for. */
function distance<Lane>(fromLevel: i32, toLevel: i32): i32 {
  return min(abs(columnAtLevel[toLevel] - columnAtLevel[fromLevel]), 8 * i32(sizeof<Lane>()) - 1);
}

function safeRows<Lane>(free: v128, rising: v128, falling: v128, gap: i32, allowed: v128): v128 {
  const attacked = v128.or(v128.shl<Lane>(rising, gap), v128.shr<Lane>(falling, gap));
  return v128.and(v128.andnot(free, attacked), allowed);
}
