// A fundamental board comes first among its eight images. Masks rule out most other boards during
// the search, and a filter removes the rest.

import type { BoardRun } from "../../queens/board.js";
import { columnsBelow, lowestColumn } from "./masks.js";

/** Strikes the squares that would give a smaller image, once `row` (0 or 1) has its queen. */
export function strikeSmallerImages(masks: number[], row: number): void {
  const last = masks.length - 1;
  const first = lowestColumn(masks[0]);
  if (row === 0) {
    // No queen on an edge may be nearer to a corner than the first row's.
    for (let other = 1; other <= last; other++) {
      if (other < first || other > last - first) masks[other] &= ~(1 | (1 << last));
    }
    if (last > 0) masks[last] &= columnsBelow(last - first + 1) & ~columnsBelow(first);
  } else if (first === 0) {
    // With a queen in the corner, only the reflection in its diagonal competes.
    for (let other = 2; other < lowestColumn(masks[1]); other++) masks[other] &= ~2;
  }
}

/** Moves the run's fundamental boards to its front, and returns those. */
export function keepFundamental(run: BoardRun, n: number): BoardRun {
  let end = 0;
  for (let at = 0; at < run.length; at += n) {
    if (!isFundamentalAt(run, at, n)) continue;
    for (let row = 0; row < n; row++) run[end++] = run[at + row];
  }
  return run.subarray(0, end);
}

const transposed = new Uint8Array(32);

/** Of the board that starts at `at` in the run. */
function isFundamentalAt(run: BoardRun, at: number, n: number): boolean {
  // An image starts with the distance from a queen on an edge to a corner. Most boards have no tie.
  const last = n - 1;
  const first = run[at];
  let nearest = Math.min(run[at + last], last - run[at + last]);
  for (let row = 0; row <= first && row < nearest; row++) {
    const upper = run[at + row];
    const lower = run[at + last - row];
    if (upper === 0 || upper === last || lower === 0 || lower === last) nearest = row;
  }
  if (nearest !== first) return nearest > first;
  if (!precedesFlips(run, at, n, false)) return false;
  for (let row = 0; row < n; row++) transposed[run[at + row]] = row;
  return precedesFlips(run, at, n, true);
}

/** True if no smaller board comes of flipping the board, or its transpose, in any directions. */
function precedesFlips(run: BoardRun, at: number, n: number, isTransposed: boolean): boolean {
  const image = isTransposed ? transposed : run;
  const imageAt = isTransposed ? 0 : at;
  const last = n - 1;
  for (let flips = isTransposed ? 0 : 1; flips < 4; flips++) {
    for (let row = 0; row <= last; row++) {
      const unmirrored = image[imageAt + (flips & 1 ? last - row : row)];
      const column = flips & 2 ? last - unmirrored : unmirrored;
      if (column < run[at + row]) return false;
      if (column > run[at + row]) break;
    }
  }
  return true;
}
