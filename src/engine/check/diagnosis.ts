// What the faults of an answer have in common, in words for the solver's author.

import { classSize, images, mirror } from "../queens/symmetry.js";
import { sizeMismatch } from "./doubts.js";
import { EMPTY, HEADER } from "./entry.js";
import type { Verdict } from "./verdict.js";

const COPY =
  "The solver may be storing its one working list, which it goes on changing. Store a copy of each solution.";

export function diagnose(verdict: Verdict): string | null {
  const { n, boardCount, invalidCount, duplicateCount, missingCount } = verdict.summary;
  const { boards, groups } = verdict.reading;
  if (boardCount === 0) return null;
  if (groups.every(({ flaw, squares }) => (flaw ? flaw === EMPTY : squares?.length === 0)))
    return n === 2 || n === 3
      ? `n=${n} has no solution, so the answer is [], a list with no board in it.`
      : `Every board is empty. ${COPY}`;
  const areHeaders = groups.filter(({ mayBe }) => mayBe === HEADER).length === invalidCount;
  if (groups.some(({ flaw }) => flaw) || (areHeaders && invalidCount > 0)) return null;
  if (groups.every(({ size }) => size !== n)) return sizeMismatch(verdict.reading);
  const first = String(verdict.columnsOf(0));
  if (boardCount > 1 && first && boards.every((_, at) => String(verdict.columnsOf(at)) === first))
    return `Every board is the same. ${COPY}`;
  // One wrong board is no pattern.
  if (invalidCount > 0) return invalidCount > 1 ? sharedConflict(verdict) : null;
  return duplicateCount === 0 && missingCount
    ? (whatIsMissing(verdict, Number(missingCount)) ?? columnLeftOut(verdict))
    : null;
}

function whatIsMissing(verdict: Verdict, missingCount: number): string | null {
  const { boardCount } = verdict.summary;
  if (boardCount === 1)
    return "There is only one board, so the search may have stopped at its first solution. Record it, and go on searching.";
  if (missingCount > 7 * boardCount || 2 * boardCount > 3 * missingCount) return null;
  let [covered, unmirrored, areUnrelated] = [0, 0, true];
  for (let index = 0; index < boardCount; index++) {
    const board = verdict.columnsOf(index);
    if (!verdict.solutions.has(mirror(board))) unmirrored++;
    const isGiven = (image: number[]): boolean => verdict.solutions.has(image);
    areUnrelated &&= images(board).filter(isGiven).length * classSize(board) === 8;
    if (areUnrelated) covered += classSize(board);
  }
  if (areUnrelated && covered === boardCount + missingCount)
    return "Only the fundamental solutions are there, one of each kind. Add their rotations and reflections.";
  if (unmirrored < missingCount) return null;
  return "Only half of the solutions are there: each missing board is the mirror image of one that is given. Add the mirror images, or try every column in the first row.";
}

/** A loop that starts late or ends early never tries the first or the last column. */
function columnLeftOut(verdict: Verdict): string | null {
  const { n, countsFrom, boardCount } = verdict.summary;
  for (const row of [0, n - 1]) {
    const given = new Set<number>();
    for (let index = 0; index < boardCount; index++) given.add(verdict.columnsOf(index)[row]);
    // Only a column that no given board has there can have been left out.
    if (given.size === n) continue;
    let column: number | null | undefined;
    for (const board of verdict.missing()) {
      column = (column ?? board[row]) === board[row] && !given.has(board[row]) ? board[row] : null;
      if (column === null) break;
    }
    if (typeof column === "number")
      return `Every missing board has its ${row ? "last" : "first"} row's queen in column ${column + countsFrom}, and no given board does. Check the bounds of the loop over that row's columns.`;
  }
  return null;
}

function sharedConflict(verdict: Verdict): string | null {
  const { n } = verdict.summary;
  let [inColumn, falling, rising, byNeighbours] = [false, false, false, false];
  for (const index of verdict.invalidIndexes) {
    const columns = verdict.columnsOf(index);
    if (columns.length !== n || columns.some((column) => column < 0 || column >= n)) return null;
    const shares = (slope: number): boolean =>
      new Set(columns.map((column, row) => column + slope * row)).size < n;
    inColumn ||= shares(0);
    falling ||= shares(-1);
    rising ||= shares(1);
    byNeighbours ||= columns.some((column, row) => Math.abs(column - columns[row - 1]) <= 1);
    if (inColumn && falling && rising && byNeighbours) return null;
  }
  if (!inColumn && falling !== rising) {
    const [way, sign] = falling ? ["down to the right (\\)", "-"] : ["down to the left (/)", "+"];
    return `Every conflict is on a diagonal that runs ${way}. The test for that direction, where row ${sign} column is equal, is missing or wrong.`;
  }
  if (!byNeighbours)
    return "No conflict is between neighbouring rows, so the solver may compare a queen only with the row before. Compare it with every earlier row.";
  if (!inColumn)
    return "Every conflict is on a diagonal, in both directions. The test for diagonals is missing or wrong.";
  if (falling || rising) return null;
  return "Every conflict is in a column. The test for columns is missing or wrong.";
}
