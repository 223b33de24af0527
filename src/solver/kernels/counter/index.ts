// Counts the solutions on an empty board by meeting in the middle. A unit of work fixes which
// columns have their queen in the top half, lists the top and the bottom half boards that fit, and
// counts the pairs that share no diagonal. Units are independent and may run in any order.
//
// Symmetry saves a factor of eight. Boards with no middle row, or with a queen in the very centre,
// are reduced by ranking their sides (see sides.ts). Other odd boards are turned so that the
// middle-row queen is on the right, and the middle-column queen above and nearer to the centre.

import {
  diagonalsThrough,
  half,
  halfMask,
  MAX_SIZE,
  MIN_SIZE,
  odd,
  setSize,
  size,
} from "./geometry";
import { HalfBoards } from "./halves";
import { chooseKeyWidths } from "./keys";
import { match, pairsByTies } from "./match";
import { buildQuadrants, middleColumnTags } from "./quadrants";
import { NO_RANK, rankOf, rankSides } from "./sides";

/** A solution is shared among its 1 to 4 lowest-ranked sides, so units count in twelfths. */
export const PARTS_PER_SOLUTION = 12;
const PARTS_PER_ORBIT: u64 = 8 * PARTS_PER_SOLUTION;

const units = new Array<i32>();
const top = new HalfBoards();
const bottom = new HalfBoards();

/** Call once per instance. Returns the number of units, or 0 if `n` is refused. */
export function init(n: i32): i32 {
  if (size != 0 || n < MIN_SIZE || n > MAX_SIZE) return 0;
  setSize(n);
  chooseKeyWidths();
  buildQuadrants();
  rankSides();
  for (let left = 0; left <= halfMask; left++) {
    for (let right = 0; right <= halfMask; right++) addUnits(left, right);
  }
  return units.length;
}

/** The solutions credited to one unit, times PARTS_PER_SOLUTION. Traps on an index out of range. */
export function countUnit(index: i32): u64 {
  const unit = unitAt(index);
  const left = unit & 0xfff;
  const right = (unit >> 12) & 0xfff;
  const middleRowColumn = unit >> 24;
  return middleRowColumn ? countOffCentre(left, right, middleRowColumn) : countRanked(left, right);
}

/** A unit packs the top half's two column masks and, if off centre, the middle-row queen's column. */
export function unitAt(index: i32): i32 {
  assert(u32(index) < u32(units.length));
  return units[index];
}

/** With `unitAt`, lets a unit be recounted by other means. */
export function sideRank(mask: i32): i32 {
  return rankOf[mask & halfMask];
}

function addUnits(left: i32, right: i32): void {
  const queens = popcnt(left) + popcnt(right);
  const unit = left | (right << 12);
  if (queens == half && left < (left ^ halfMask) && rankOf[left] <= rankOf[right]) units.push(unit);
  if (odd && queens == half - 1) {
    for (let column = 1; column < half; column++) {
      if (!(right & (1 << column))) units.push(unit | (column << 24));
    }
  }
}

function countRanked(left: i32, right: i32): u64 {
  const minRank = rankOf[left];
  const centreQueen: u64 = odd ? diagonalsThrough(half, -1) : 0;
  top.collect(left, right, minRank, centreQueen, 0);
  bottom.collect(left ^ halfMask, right ^ halfMask, minRank, centreQueen, 0);
  match(top, bottom);

  const lowestColumnSides = rankOf[right] == minRank ? 2 : 1;
  let parts: u64 = 0;
  for (let ties = 0; ties <= 2; ties++) {
    parts += pairsByTies[ties] * (PARTS_PER_ORBIT / (lowestColumnSides + ties));
  }
  return parts;
}

function countOffCentre(left: i32, right: i32, column: i32): u64 {
  const middleRowQueen = diagonalsThrough(half + 1 + column, -1);
  const tooFar = middleColumnTags(halfMask & (-1 << column));
  top.collect(left | (1 << half), right, NO_RANK, middleRowQueen, tooFar);
  bottom.collect(left ^ halfMask, right ^ halfMask ^ (1 << column), NO_RANK, middleRowQueen, 0);
  match(top, bottom);
  return pairsByTies[0] * PARTS_PER_ORBIT;
}
