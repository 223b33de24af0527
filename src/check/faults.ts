// Explains why an entry is no solution. Only boards that are reported come this way.

import type { Square } from "../queens/board.js";
import { plainProblem } from "../queens/problem.js";
import { type Conflict, conflictsAmong } from "../queens/rules.js";
import { counted, withCommas } from "../queens/wording.js";
import {
  type Entries,
  HEADER_LIKE,
  isNumeric,
  MAX_NUMBER,
  Notation,
  SCATTERED,
} from "./entries.js";
import type { Reading } from "./reading.js";
import { conflictText, squareText } from "./wording.js";

export interface Fault {
  reason: string;
  /** Lazy, as a board full of queens has very many. */
  conflicts: Iterable<Conflict>;
}

export function faultOf(entries: Entries, entry: number, reading: Reading): Fault {
  const { n } = reading;
  const misshapen = entries.flaw(entry) ?? sizeFault(entries, entry, n);
  if (misshapen) return { reason: misshapen, conflicts: [] };

  const notation = entries.notation(entry);
  const base = isNumeric(notation) ? (reading.base ?? 0) : 0;
  const written = queensOf(entries, entry, n, base);
  const isOnBoard = ({ row, column }: Square): boolean =>
    row >= 0 && row < n && column >= 0 && column < n;
  const queens: Square[] = [];
  let reason: string | undefined;
  for (const queen of written) {
    const last = queens.at(-1);
    if (!isOnBoard(queen)) reason ??= offBoard(queen, notation, n, base);
    else if (last?.row !== queen.row || last.column !== queen.column) queens.push(queen);
    else reason ??= `It names ${squareText(queen)} twice.`;
  }
  if (written.length !== n)
    reason ??= `It has ${counted(written.length, "queen")}, and needs ${n}.`;

  const attacked = underAttack(queens, n);
  const conflicts = (): Generator<Conflict> => conflictsAmong(plainProblem(n), attacked);
  if (reason === undefined) {
    const [first] = conflicts();
    reason = `The queens on ${conflictText(first)}.`;
  }
  if (entry === 0 && entries.has(entry, HEADER_LIKE)) reason += " If it is a header, remove it.";
  return { reason, conflicts: { [Symbol.iterator]: conflicts } };
}

/** The queens that share a line, found in linear time: comparing all pairs of 1,000 is slow. */
function underAttack(queens: Square[], n: number): Square[] {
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

function sizeFault(entries: Entries, entry: number, n: number): string | null {
  const size = entries.size(entry);
  if (size === n) return null;
  switch (entries.notation(entry)) {
    case Notation.List:
      return `It has ${counted(size, "column")}, and n is ${n}.`;
    case Notation.Digits:
      return `It has ${counted(size, "digit")}, and n is ${n}.`;
    case Notation.Algebraic:
    case Notation.Pairs:
      // Its squares say where they are, so their attacks can still be named.
      return null;
    default:
      return `It is ${size} by ${size} squares, and n is ${n}.`;
  }
}

/** In reading order, whether or not they are on the board. */
function queensOf(entries: Entries, entry: number, n: number, base: number): Square[] {
  const numbers = entries.numbersOf(entry);
  const isFromBottom = entries.notation(entry) === Notation.Algebraic;
  if (!entries.has(entry, SCATTERED)) {
    const top = isFromBottom ? n - numbers.length : 0;
    return numbers.map((column, row) => ({ row: top + row, column: column - base }));
  }
  return Array.from({ length: numbers.length / 2 }, (_, queen) => ({
    row: isFromBottom ? n - numbers[2 * queen] : numbers[2 * queen] - base,
    column: numbers[2 * queen + 1] - base,
  })).sort((a, b) => a.row - b.row || a.column - b.column);
}

/** Names the square as the text does. */
function offBoard({ row, column }: Square, notation: Notation, n: number, base: number): string {
  const written = (value: number): string =>
    value === MAX_NUMBER ? `${withCommas(value)} or more` : String(value);
  if (notation === Notation.Algebraic) {
    const file = String.fromCharCode("a".charCodeAt(0) + column);
    return `${file}${written(n - row)} is off a board of ${n} by ${n} squares.`;
  }
  const [noun, value] = row >= 0 && row < n ? ["Column", column] : ["Row", row];
  return `${noun} ${written(value + base)} is off the board, which runs from ${base} to ${n - 1 + base}.`;
}
