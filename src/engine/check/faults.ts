// Explains why an entry is no solution. Only boards that are reported come this way.

import type { Square } from "../queens/board.js";
import { counted, withCommas } from "../queens/wording.js";
import { plainProblem } from "../queens/problem.js";
import { type Conflict, conflictsAmong } from "../queens/rules.js";
import type { Group } from "./entries.js";
import { EMPTY, HEADER, MAX_NUMBER } from "./entry.js";
import type { Format } from "../queens/check-formats.js";
import type { Reading } from "./reading.js";
import { writeBoard } from "./writer.js";

export const MAX_TEXT = 2000;

export interface InvalidBoard {
  index: number;
  line: number;
  reason: string;
  text: string;
  /** Those that are on the board, in reading order. */
  queens: Square[];
  /** Lazy, as a board full of queens has very many. */
  conflicts: Iterable<Conflict>;
}

const squareText = ({ row, column }: Square): string => `row ${row} column ${column}`;

export const conflictText = ({ kind, squares }: Conflict): string =>
  `${squares.map(squareText).join(" and ")} share a ${kind.toLowerCase()}`;

export function faultOf(reading: Reading, index: number): InvalidBoard {
  const { n, entries, boards } = reading;
  const start = boards[index];
  const [group, line] = [entries.groupOf(start), entries.lineOf(start)];
  const [base, { format }] = [reading.base ?? 0, entries];
  const columns = entries.columns(start, base);
  const written = squaresOf(group, format, columns, n, base);
  // Only the first board of a group keeps its text. The others differ from it only in their columns.
  const own = [...new Set(group.segments)]
    .map(({ text }) => text.trim().replace(/^[, \t]+/gm, ""))
    .join("\n");
  const whole = start === group.start ? own : writeBoard(columns, reading, group);
  const text = whole.slice(0, MAX_TEXT);
  const misshapen = group.flaw ?? sizeFault(group, format, n);
  const queens: Square[] = [];
  let reason = misshapen ?? (written.length === 0 ? EMPTY : undefined);
  for (const queen of written) {
    const [{ row, column }, last] = [queen, queens.at(-1)];
    if (Math.min(row, column) < 0 || Math.max(row, column) >= n)
      reason ??= offBoard(queen, format, n, base);
    else if (last?.row !== row || last.column !== column) queens.push(queen);
    else reason ??= `It names ${squareText(queen)} twice.`;
  }
  if (written.length !== n)
    reason ??= `It has ${counted(written.length, "queen")}, and needs ${n}.`;
  const attacked = misshapen ? [] : underAttack(queens, n);
  const conflicts = (): Generator<Conflict> => conflictsAmong(plainProblem(n), attacked);
  reason ??= `The queens on ${conflictText(conflicts().next().value as Conflict)}.`;
  if (index === 0 && group.mayBe === HEADER) reason += " If it is a header, remove it.";
  return { index, line, reason, text, queens, conflicts: { [Symbol.iterator]: conflicts } };
}

/** The queens that share a line, found in linear time: comparing all pairs of 1,000 is slow. */
export function underAttack(queens: Square[], n: number): Square[] {
  const linesOf = ({ row, column }: Square): number[] =>
    [row, column, row + column, n + row - column].map((line, direction) => 4 * line + direction);
  const counts = new Uint16Array(8 * n);
  for (const queen of queens) for (const line of linesOf(queen)) counts[line]++;
  return queens.filter((queen) => linesOf(queen).some((line) => counts[line] > 1));
}

function sizeFault({ size }: Group, format: Format, n: number): string | null {
  // Squares say where they are, so their attacks can still be named.
  if (size === n || format === "ALGEBRAIC" || format === "PAIRS") return null;
  if (format === "COLUMNS") return `It has ${counted(size, "column")}, and n is ${n}.`;
  if (format === "DIGITS") return `It has ${counted(size, "digit")}, and n is ${n}.`;
  return `It is ${size} by ${size} squares, and n is ${n}.`;
}

/** In reading order, whether or not they are on the board. */
function squaresOf(
  group: Group,
  format: Format,
  columns: number[],
  n: number,
  base: number,
): Square[] {
  const isFromBottom = format === "ALGEBRAIC";
  const top = isFromBottom ? n - group.size : 0;
  if (!group.squares) return columns.map((column, row) => ({ row: top + row, column }));
  return group.squares
    .map(({ row, column }) => ({ row: isFromBottom ? n - row : row - base, column: column - base }))
    .sort((a, b) => a.row - b.row || a.column - b.column);
}

/** Names the square as the text does. */
function offBoard({ row, column }: Square, format: Format, n: number, base: number): string {
  if (format === "ALGEBRAIC")
    return `${(column + 10).toString(36)}${n - row} is off a board of ${n} by ${n} squares.`;
  const [noun, value] = row >= 0 && row < n ? ["Column", column + base] : ["Row", row + base];
  const written = value >= MAX_NUMBER ? `${withCommas(MAX_NUMBER)} or more` : value;
  return `${noun} ${written} is off the board, which runs from ${base} to ${n - 1 + base}.`;
}
