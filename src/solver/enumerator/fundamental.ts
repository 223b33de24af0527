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
  const board = new Uint8Array(n);
  const transposed = new Uint8Array(n);
  let end = 0;
  for (let at = 0; at < run.length; at += n) {
    for (let row = 0; row < n; row++) {
      const column = run[at + row];
      board[row] = run[end + row] = column;
      transposed[column] = row;
    }
    if (precedesFlips(board, board) && precedesFlips(board, transposed)) end += n;
  }
  return run.subarray(0, end);
}

/** True if no smaller board comes of flipping `image` in neither direction, in one, or in both. */
function precedesFlips(board: Uint8Array, image: Uint8Array): boolean {
  const last = board.length - 1;
  for (let flips = image === board ? 1 : 0; flips < 4; flips++) {
    for (let row = 0; row <= last; row++) {
      const unmirrored = image[flips & 1 ? last - row : row];
      const column = flips & 2 ? last - unmirrored : unmirrored;
      if (column < board[row]) return false;
      if (column > board[row]) break;
    }
  }
  return true;
}
