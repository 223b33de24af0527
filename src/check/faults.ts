// Explains why an entry is no solution. Only boards that are reported come this way.

import type { Square } from "../queens/board.js";
import { counted, withCommas } from "../queens/wording.js";
import { plainProblem } from "../queens/problem.js";
import { type Conflict, conflictsAmong } from "../queens/rules.js";
import { EMPTY, type Entries, isNumeric, MAX_NUMBER, Notation } from "./entries.js";
import type { Reading } from "./reading.js";

export interface Fault {
  reason: string;
  /** Those that are on the board, in reading order. */
  queens: Square[];
  /** Lazy, as a board full of queens has very many. */
  conflicts: Iterable<Conflict>;
}

const squareText = ({ row, column }: Square): string => `row ${row} column ${column}`;

export const conflictText = ({ kind, squares }: Conflict): string =>
  `${squares.map(squareText).join(" and ")} share a ${kind.toLowerCase()}`;

export function faultOf(entries: Entries, entry: number, reading: Reading): Fault {
  const { n } = reading;
  const { flaw, doubt } = entries.irregular.get(entry) ?? {};
  const notation = entries.notation(entry);
  const base = entries.base(entry, reading.base);
  const written = queensOf(entries, entry, reading);
  const misshapen = flaw ?? sizeFault(notation, entries.size(entry), n);
  const queens: Square[] = [];
  let reason = misshapen ?? (written.length === 0 ? EMPTY : undefined);
  for (const queen of written) {
    const { row, column } = queen;
    const last = queens.at(-1);
    if (row < 0 || row >= n || column < 0 || column >= n)
      reason ??= offBoard(queen, notation, n, base);
    else if (last?.row !== row || last.column !== column) queens.push(queen);
    else reason ??= `It names ${squareText(queen)} twice.`;
  }
  if (written.length !== n)
    reason ??= `It has ${counted(written.length, "queen")}, and needs ${n}.`;
  const attacked = misshapen ? [] : underAttack(queens, n);
  const conflicts = (): Generator<Conflict> => conflictsAmong(plainProblem(n), attacked);
  reason ??= `The queens on ${conflictText(conflicts().next().value as Conflict)}.`;
  if (entry === 0 && doubt === "header") reason += " If it is a header, remove it.";
  return { reason, queens, conflicts: { [Symbol.iterator]: conflicts } };
}

/** The queens that share a line, found in linear time: comparing all pairs of 1,000 is slow. */
export function underAttack(queens: Square[], n: number): Square[] {
  const linesOf = ({ row, column }: Square): number[] => [
    row,
    n + column,
    2 * n + row + column,
    5 * n + row - column,
  ];
  const counts = new Uint16Array(6 * n);
  for (const queen of queens) for (const line of linesOf(queen)) counts[line]++;
  return queens.filter((queen) => linesOf(queen).some((line) => counts[line] > 1));
}

function sizeFault(notation: Notation, size: number, n: number): string | undefined {
  // Squares say where they are, so their attacks can still be named.
  if (size === n || notation === Notation.Algebraic || notation === Notation.Pairs)
    return undefined;
  if (!isNumeric(notation)) return `It is ${size} by ${size} squares, and n is ${n}.`;
  return `It has ${counted(size, notation === Notation.List ? "column" : "digit")}, and n is ${n}.`;
}

/** In reading order, whether or not they are on the board. */
function queensOf(entries: Entries, entry: number, reading: Reading): Square[] {
  const base = entries.base(entry, reading.base);
  const isFromBottom = entries.notation(entry) === Notation.Algebraic;
  const top = isFromBottom ? reading.n - entries.size(entry) : 0;
  const squares = entries.irregular.get(entry)?.squares;
  if (!squares)
    return entries.columns(entry).map((column, row) => ({ row: top + row, column: column - base }));
  return squares
    .map(({ row, column }) => ({
      row: isFromBottom ? reading.n - row : row - base,
      column: column - base,
    }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
}

/** Names the square as the text does. */
function offBoard({ row, column }: Square, notation: Notation, n: number, base: number): string {
  if (notation === Notation.Algebraic) {
    return `${(column + 10).toString(36)}${n - row} is off a board of ${n} by ${n} squares.`;
  }
  const [noun, value] = row >= 0 && row < n ? ["Column", column + base] : ["Row", row + base];
  const written = value >= MAX_NUMBER ? `${withCommas(MAX_NUMBER)} or more` : value;
  return `${noun} ${written} is off the board, which runs from ${base} to ${n - 1 + base}.`;
}
