// A breadth-first search, which has none of the unpredictable branches that slow backtracking.
// Boards carry no path, as every field costs time in every pass: the trail keeps each one's parent.

import {
  FALLING_ATTACKS,
  FALLING_WRAPPED,
  FREE_ROWS,
  FRONTIER_BYTES,
  LAST_QUEEN,
  MAX_WIDTH,
  NUMBER,
  RISING_ATTACKS,
  RISING_WRAPPED,
  UNTRIED,
} from "./frontier";
import { laneNumbers, VECTOR_BYTES } from "./lanes";
import { firstOpenRow, levels, MAX_OPEN_ROWS, openRows, rowsAtLevel } from "./layout";
import { childrenEnd, parentsEnd, passForRules } from "./pass";

const TOO_WIDE = -1;

const frontiers = heap.alloc(2 * FRONTIER_BYTES);
const trail = heap.alloc(MAX_OPEN_ROWS * MAX_WIDTH * 2 * sizeof<u32>());

/** Where each level's boards start on the trail. A board is two lanes: its free rows, its parent. */
export const trailAtLevel = new StaticArray<usize>(MAX_OPEN_ROWS + 1);
/** The queens that the latest search tried. One in a wide lane costs, and counts, double. */
export let nodes = 0;

/** Returns the number of solutions: they are the last level's boards, whose last queen is forced. */
export function search<Lane>(): i32 {
  nodes = 0;
  if (levels == 0) return 1;
  let start = frontiers;
  let end = start + (rowsAtLevel[0] ? sizeof<Lane>() : 0);
  store<Lane>(start, openRows >>> firstOpenRow, FREE_ROWS);
  store<Lane>(start, 0, RISING_ATTACKS);
  store<Lane>(start, 0, FALLING_ATTACKS);
  store<Lane>(start, 0, RISING_WRAPPED);
  store<Lane>(start, 0, FALLING_WRAPPED);
  store<Lane>(start, 0, LAST_QUEEN);
  store<Lane>(start, rowsAtLevel[0], UNTRIED);
  trailAtLevel[0] = trail;
  const pass = passForRules<Lane>();

  for (let level = 0; level < levels - 1; level++) {
    extendTrail<Lane>(level, start, end);
    const children = start == frontiers ? frontiers + FRONTIER_BYTES : frontiers;
    let out = children;
    while (end > start) {
      nodes += i32((end - start) / sizeof<u16>());
      pass(level, start, end, out);
      end = parentsEnd;
      out = childrenEnd;
      if (out > children + MAX_WIDTH * sizeof<Lane>()) return TOO_WIDE;
    }
    start = children;
    end = out;
  }
  extendTrail<Lane>(levels - 1, start, end);
  return i32((end - start) / sizeof<Lane>());
}

function extendTrail<Lane>(level: i32, start: usize, end: usize): void {
  const step = v128.splat<Lane>(<Lane>(VECTOR_BYTES / sizeof<Lane>()));
  let numbers = laneNumbers<Lane>();
  let out = trailAtLevel[level];
  for (let at = start; at < end; at += VECTOR_BYTES, out += 2 * VECTOR_BYTES) {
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
