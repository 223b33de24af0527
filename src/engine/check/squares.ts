// Reads the notations that name each queen's square: "b4 d3 a2 c1", and pairs of numbers.

import type { Square } from "../queens/board.js";
import { quote } from "../queens/errors.js";
import { type Entry, Notation } from "./entries.js";
import { countsUp } from "./lines.js";
import { longestRun, wordsOf } from "./lists.js";
import type { Segment } from "./segments.js";

/** A file that is off the alphabet may be printed as anything. */
const ALMOST_SQUARE = /^([q♛♕]?\D|undefined|null|None)\d+$/i;
const SQUARE = /^[q♛♕]?([a-z])(\d{1,9})$/i;
const LABEL = /^[^:=]{0,200}[:=](?=.*[a-z]\d)|^\s*\d+[.)]?\s/i;
/** Pairs have any wrapping: what stands between their numbers alternates, unlike a list's. */
const PAIRS =
  /(?<!\d)\d{1,9}(?!\.)(\D{1,60})\d+(?!\1-?\d|\.\d)(\D{1,60})\d+\1\d+(?:\2\d+\1-?\d+){0,9999}/g;
/** As in "Solution 3 0,1 1,3", where the 3 would pass for a row. */
const HEADING = /^\D*\d+[^\d,]+(?=\d+,\d+\s+\d+,)/;
const NUMBER = /(?<=[\s,:=([{])-\d+|\d+/g;
export const FILES = "abcdefghijklmnopqrstuvwxyz";

export function readSquares({ text }: Segment): Entry | null {
  const words = wordsOf(text.replace(LABEL, "").replaceAll(/[-:]/g, " "));
  const run = longestRun(words, SQUARE);
  const notation = Notation.Algebraic;
  const fitting = words.filter((word) => ALMOST_SQUARE.test(word)).length;
  if (run.length < 4 && run.length < (words.length || 1)) {
    if (fitting < 3 || 2 * fitting <= words.length) return null;
    const flaw = `${quote(words.find((word) => !SQUARE.test(word)) ?? "")} is not a square.`;
    return { notation, size: words.length, flaw, doubt: "remark" };
  }
  const squares = run.map((word) => {
    const [, file, rank] = SQUARE.exec(word) ?? [];
    return { row: Number(rank), column: FILES.indexOf(file.toLowerCase()) };
  });
  // As in "q1,q2,q3,q4".
  const ranks = squares.map(({ row }) => row).sort((a, b) => a - b);
  const isHeader = countsUp(ranks) && squares.every(({ column }) => column === squares[0].column);
  const doubt = isHeader ? "header" : run.length < 3 ? "remark" : undefined;
  return { ...placed(notation, squares, (rank) => squares.length - rank), doubt };
}

const numbersIn = (text: string): number[] => text.match(NUMBER)?.map(Number) ?? [];

export function readPairs(segment: Segment): Entry | null {
  const text = segment.text.replace(HEADING, "");
  const count = numbersIn(text).length;
  const groups = text.match(/[([{][^()[\]{}]*\d[^()[\]{}]*[)\]}]/g) ?? [];
  const dense = text.replace(/\s+/g, " ").replace(/(?<!\d) | (?!\d)/g, "");
  for (const [run, inner, outer] of dense.matchAll(PAIRS)) {
    const numbers = numbersIn(run);
    const size = numbers.length / 2;
    // A heading before the pairs, or a remark after them, may have numbers of its own.
    const isLong = size > 3 && groups.length <= size + 1 && count < numbers.length + 4;
    const hasMore = /[)\]}]/.test(outer) && dense.replace(run, "").includes(outer);
    if (hasMore || (!isLong && numbers.length < count)) break;
    const isSure = size > 3 && numbers.every((number) => number <= size);
    return { ...pairsEntry(numbers, inner), doubt: isSure ? undefined : "remark" };
  }
  if (groups.filter((group) => /\d\D+\d/.test(group)).length < 2) return null;
  const flaw = `${quote(text.trim())} is not all pairs of a row and a column.`;
  return { notation: Notation.Pairs, size: groups.length, flaw, doubt: "remark" };
}

const labelOf = (text: string): string => text.replace(/\d+/g, "#").replace(/[\s,]/g, "");
const lastPair = ({ text }: Segment): number[] => numbersIn(text).slice(-2);

/** As in "Queen 2: row 1, column 3". A board may take a line for each pair. */
export const holdsOnePair = ({ text }: Segment): boolean =>
  [2, 3].includes(numbersIn(text).length) && !/\d\.\d/.test(text);

/** A line with the same label goes on with the board, unless it starts at the first row again. */
export function continuesPairs(lines: Segment[], next: Segment): boolean {
  const isFirstRow = lines.length > 3 && lastPair(next)[0] === lastPair(lines[0])[0];
  const isAlike = next.text !== lines[0].text && labelOf(next.text) === labelOf(lines[0].text);
  return isAlike && !isFirstRow;
}

export function readPairLines(lines: Segment[]): Entry {
  const label = labelOf(lines[0].text);
  const entry = pairsEntry(lines.flatMap(lastPair), label.split("#").at(-2) ?? "");
  return { ...entry, doubt: "remark", label };
}

/** `inner` is the text between the two numbers of a pair, which may name the second as the row. */
function pairsEntry(numbers: number[], inner: string): Entry {
  const [row, column] = /row(?!.*col)/i.test(inner) ? [1, 0] : [0, 1];
  const starts = [...numbers.keys()].filter((at) => at % 2 === 0);
  const squares = starts.map((at) => ({ row: numbers[at + row], column: numbers[at + column] }));
  // Rows from 1 with columns from 0, or the reverse, are still one queen for each row.
  const top = squares.some(({ row }) => row === 0) ? 0 : 1;
  return placed(Notation.Pairs, squares, (row) => row - top);
}

/** Squares in any order, as columns if each row has one. */
function placed(notation: Notation, squares: Square[], rowOf: (row: number) => number): Entry {
  const size = squares.length;
  const byRow = new Map(squares.map(({ row, column }) => [rowOf(row), column]));
  const columns = squares.map((_, row) => byRow.get(row) ?? -1);
  return columns.every((at) => at >= 0) ? { notation, size, columns } : { notation, size, squares };
}
