import { regionAt } from "../../queens/regions.js";
import type { Masks } from "./masks.js";

/** The squares of each region. */
export function regionMasks(regions: readonly string[]): Masks[] {
  const masks = regions.map(() => regions.map(() => 0));
  for (let row = 0; row < regions.length; row++) {
    for (let column = 0; column < regions.length; column++) {
      masks[regionAt(regions, row, column)][row] |= 1 << column;
    }
  }
  return masks;
}

/**
 * Each row from `depth` on needs a region of its own. A region that has squares left in only one
 * row, or one column, claims that line. Returns false if a row or a region runs out of squares.
 */
export function narrowByRegions(
  masks: number[],
  depth: number,
  regions: readonly Masks[],
): boolean {
  const n = masks.length;
  let regionsLeft = 0;
  for (const region of regions) {
    let columns = 0;
    let rows = 0;
    for (let row = depth; row < n; row++) {
      const squares = masks[row] & region[row];
      columns |= squares;
      if (squares) rows |= 1 << row;
    }
    if (columns === 0) continue;
    regionsLeft++;
    const claimedRow = rows & (rows - 1) ? 0 : rows;
    const claimedColumn = columns & (columns - 1) ? 0 : columns;
    if (!claimedRow && !claimedColumn) continue;
    for (let row = depth; row < n; row++) {
      masks[row] &= region[row] | (claimedRow === 1 << row ? 0 : ~claimedColumn);
      if (masks[row] === 0) return false;
    }
  }
  return regionsLeft >= n - depth;
}
