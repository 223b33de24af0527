// Follows the trail back from all solutions together, a level at a time, so that the loads overlap.
// An entry of the trail is two lanes wide: a board's free rows, and its parent's number.

import { MAX_WIDTH } from "./frontier";
import { evenLanes, VECTOR_BYTES } from "./lanes";
import { trailAtLevel } from "./search";

/** For each solution, the bit of its queen's row at the latest level. A vector of zeros follows. */
export const queens = heap.alloc(MAX_WIDTH * sizeof<u32>() + VECTOR_BYTES);
/** For each solution, its ancestor's entry at the latest level. */
const ancestors = heap.alloc(MAX_WIDTH * sizeof<u64>() + 2 * VECTOR_BYTES);

/** As if a further level followed, where solution i has no free row and the parent i. */
export function startTrace<Lane>(count: i32): void {
  const entryBytes = 2 * sizeof<Lane>();
  memory.fill(ancestors, 0, count * entryBytes + 2 * VECTOR_BYTES);
  for (let i = 0; i < count; i++) store<Lane>(ancestors + i * entryBytes, i, sizeof<Lane>());
}

/** A queen stands in the row that is free in the parent and not in the child. */
export function stepBack<Lane>(count: i32, level: i32): void {
  const boards = trailAtLevel[level];
  const end = queens + count * sizeof<Lane>();
  for (let at = ancestors, out = queens; out < end; at += 2 * VECTOR_BYTES, out += VECTOR_BYTES) {
    const first = inline.always(replaceByParents<Lane>(at, boards));
    const second = inline.always(replaceByParents<Lane>(at + VECTOR_BYTES, boards));
    v128.store(out, evenLanes<Lane>(first, second));
  }
  v128.store(end, i32x4.splat(0));
}

/** Replaces a vector of entries, and returns the bits that changed. */
function replaceByParents<Lane>(at: usize, boards: usize): v128 {
  const children = v128.load(at);
  let parents: v128;
  if (sizeof<Lane>() == 2) {
    parents = v128.load32_zero(boards + 4 * usize(load<u16>(at, 2)));
    parents = v128.load32_lane(boards + 4 * usize(load<u16>(at, 6)), parents, 1);
    parents = v128.load32_lane(boards + 4 * usize(load<u16>(at, 10)), parents, 2);
    parents = v128.load32_lane(boards + 4 * usize(load<u16>(at, 14)), parents, 3);
  } else {
    parents = v128.load64_zero(boards + 8 * load<usize>(at, 4));
    parents = v128.load64_lane(boards + 8 * load<usize>(at, 12), parents, 1);
  }
  v128.store(at, parents);
  return v128.xor(children, parents);
}
