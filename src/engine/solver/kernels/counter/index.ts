// Counts the solutions on an empty board by meeting in the middle. A split fixes which columns have
// their queen in the top half; the top and the bottom half boards that fit it are listed, and the
// pairs that share no diagonal are counted. A unit of work is a run of splits. Units are
// independent and may run in any order.
//
// Symmetry saves a factor of eight. Boards with no middle row, or with a queen in the very centre,
// are reduced by ranking their sides (see sides.ts). Other odd boards are turned so that the
// middle-row queen is on the right, and the middle-column queen above and nearer to the centre.

import {
  half,
  halfMask,
  masksByBitCount,
  MAX_SIZE,
  MIN_SIZE,
  odd,
  setSize,
  size,
} from "./geometry";
import { HalfBoards } from "./halves";
import { chooseLayout, queenKey } from "./keys";
import { match, pairsByTies } from "./match";
import { buildQuadrants } from "./quadrants";
import { NO_RANK, rankOf, rankSides } from "./sides";

/** A solution is shared among its 1 to 4 lowest-ranked sides, so units count in twelfths. */
const COUNT_SCALE = 12;
const ORBIT_SCALE: u64 = 8 * COUNT_SCALE;

/** The top half's left and right columns, 12 bits each, and the middle-row queen's if off centre. */
const splits = new Array<i32>();
const top = new HalfBoards();
const bottom = new HalfBoards();

/** Call once for each instance. Returns the number of units. Traps on a size out of range. */
export function init(n: i32): i32 {
  assert(size == 0 && n >= MIN_SIZE && n <= MAX_SIZE);
  setSize(n);
  chooseLayout();
  buildQuadrants();
  rankSides();
  for (let right = 0; right <= halfMask; right++) addSplits(right);
  return (splits.length + splitsPerUnit() - 1) / splitsPerUnit();
}

/** The solutions credited to one unit, times COUNT_SCALE. Traps on an index out of range. */
export function countUnit(index: i32): u64 {
  const first = index * splitsPerUnit();
  assert(first >= 0 && first < splits.length);
  let scaledCount: u64 = 0;
  for (let i = first; i < min(first + splitsPerUnit(), splits.length); i++) {
    const left = splits[i] & 0xfff;
    const right = (splits[i] >> 12) & 0xfff;
    const middleRowColumn = splits[i] >> 24;
    if (i == first || splits[i] >> 12 != splits[i - 1] >> 12) prepare(right, middleRowColumn);
    scaledCount += countSplit(left, right, middleRowColumn);
  }
  return scaledCount;
}

/** Enough to spread the cost of `prepare`, yet few enough for a unit to be a small part of a shard. */
function splitsPerUnit(): i32 {
  return size < 20 ? 32 : size < 22 ? 4 : 1;
}

function addSplits(right: i32): void {
  if (right < (right ^ halfMask)) addRankedSplits(right);
  for (let column = 1; odd && column < half; column++) {
    if (!(right & (1 << column))) addOffCentreSplits(right, column);
  }
}

function addRankedSplits(right: i32): void {
  const lefts = masksByBitCount[half - popcnt(right)];
  for (let i = 0; i < lefts.length; i++) {
    if (rankOf[lefts[i]] >= rankOf[right]) splits.push(lefts[i] | (right << 12));
  }
}

/** The middle column's queen is in the top half, which leaves one queen less for its quadrants. */
function addOffCentreSplits(right: i32, middleRowColumn: i32): void {
  const lefts = masksByBitCount[half - 1 - popcnt(right)];
  for (let i = 0; i < lefts.length; i++) {
    splits.push(lefts[i] | (right << 12) | (middleRowColumn << 24));
  }
}

function prepare(right: i32, middleRowColumn: i32): void {
  const minRank = middleRowColumn ? NO_RANK : rankOf[right];
  const middleRowX = middleRowColumn ? half + 1 + middleRowColumn : half;
  const middleRowQueen: u64 = odd ? queenKey(middleRowX, -1) : 0;
  const nearerRows = (1 << middleRowColumn) - 1;
  const taken = middleRowColumn ? right | (1 << middleRowColumn) : right;
  top.right.prepare(right, minRank, middleRowQueen, nearerRows);
  bottom.right.prepare(taken ^ halfMask, minRank, middleRowQueen, 0);
}

function countSplit(left: i32, right: i32, middleRowColumn: i32): u64 {
  top.collect(left);
  bottom.collect(left ^ halfMask);
  match(top, bottom);
  if (middleRowColumn) return pairsByTies[0] * ORBIT_SCALE;

  const lowestColumnSides = rankOf[left] == rankOf[right] ? 2 : 1;
  let scaledCount: u64 = 0;
  for (let ties = 0; ties <= 2; ties++) {
    scaledCount += pairsByTies[ties] * (ORBIT_SCALE / (lowestColumnSides + ties));
  }
  return scaledCount;
}
