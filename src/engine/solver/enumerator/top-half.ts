// A leaf of a symmetric problem with no regions. A queen strikes the attacks of its images too, so
// the bottom half of the board only repeats the top half, and is never looked at. Regions need not
// be symmetric, so they rule this out.

import type { BoardRun } from "../../queens/board.js";
import type { Constraints } from "./constraints.js";
import { lowestColumn, type Masks } from "./masks.js";

/** The rows that settle a symmetric board: the top half, with the middle row of an odd n. */
export function topRows(n: number): number {
  return (n + 1) >> 1;
}

/** The boards that follow from the first `depth` rows of `masks`, and the number of queens tried. */
export function solveTopHalf(
  constraints: Constraints,
  masks: Masks,
  depth: number,
): { run: BoardRun; nodes: number } {
  const n = masks.length;
  const rows = topRows(n);
  const top = masks.slice(0, rows).map(lowestColumn);
  // For each row in turn, the masks as they stand when it is reached.
  const levels = new Array<number>(rows * rows).fill(0);
  for (let row = depth; row < rows; row++) levels[depth * rows + row] = masks[row];
  const columns: number[] = [];
  let nodes = 0;

  function visit(row: number): void {
    if (row >= rows) {
      for (let at = 0; at < n; at++) columns.push(at < rows ? top[at] : n - 1 - top[n - 1 - at]);
      return;
    }
    const level = row * rows;
    for (let open = levels[level + row]; open !== 0; open &= open - 1) {
      nodes++;
      top[row] = lowestColumn(open);
      const strikes = constraints.strikes(row, top[row]);
      let later = row + 1;
      for (; later < rows; later++) {
        const mask = levels[level + later] & ~strikes[later];
        if (mask === 0) break;
        levels[level + rows + later] = mask;
      }
      if (later === rows) visit(row + 1);
    }
  }
  visit(depth);
  return { run: new Uint8Array(columns), nodes };
}
