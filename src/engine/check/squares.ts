// Reads the notations that name each queen's square: "b4 d3 a2 c1", and pairs of numbers.

import type { Square } from "../queens/board.js";
import { byPosition, type Entry, HEADER } from "./entry.js";
import { countsUp, fit, longestRun, numbersIn, tally } from "./numbers.js";
import { labelOf, type Segment } from "./segments.js";

const SQUARE = /^[q♛♕]?([a-z])(\d{1,9})$/i;
export const FILES = "abcdefghijklmnopqrstuvwxyz";

export function readSquares(segment: Segment): Entry[] {
  if (!/[a-z]\d/i.test(segment.text)) return [];
  const words = segment.text.split(/[\s,;:=|"'`.()[\]{}>-]+/).filter(Boolean);
  const marks = words.map((word) => (SQUARE.test(word) ? "s" : " ")).join("");
  const run = marks.split(" ").reduce((a, b) => (b.length >= a.length ? b : a));
  if (run.length < 2) return [];
  const first = marks.lastIndexOf(run);
  const label = segment.label + labelOf(words.slice(0, first).join(""));
  const squares = words.slice(first, first + run.length).map((word) => {
    const [, file, rank] = SQUARE.exec(word) ?? [];
    return { row: Number(rank), column: FILES.indexOf(file.toLowerCase()) };
  });
  const entry = { ...placed(squares, (rank) => squares.length - rank), segments: [segment], label };
  // As in "q1,q2,q3,q4".
  const ranks = squares.map(({ row }) => row).sort((a, b) => a - b);
  if (countsUp(ranks) && squares.every(({ column }) => column === squares[0].column))
    return squares[0].column > run.length ? [] : [{ ...entry, isUnsure: true, mayBe: HEADER }];
  return [entry];
}

/** A board takes one segment, or a line for each pair, as in "Queen 2: row 1, column 3". */
export function readPairs(segments: Segment[]): Entry[] {
  const shapeOf = ({ text }: Segment): string => text.replace(/\d+/g, "#").replace(/[\s,]/g, "");
  const holdsOnePair = ({ text }: Segment): boolean =>
    /^\D*(\d+\D+){1,2}\d+\D*$/.test(text) && !/\d\.\d/.test(text);
  const [shape, count] = tally(segments.filter(holdsOnePair).map(shapeOf))[0] ?? ["", 0];
  const lastPair = ({ text }: Segment): number[] => numbersIn(text).slice(-2);
  const entries: Entry[] = [];
  /** The lines of each board, by their rows. A row that comes again starts the next board. */
  const boards = [new Map<number, Segment>()];
  for (const segment of segments) {
    const { numbers, separators, before, others } = longestRun(segment.text, 2);
    if (numbers.length > 3 && others < numbers.length - 2 && numbers.every(Number.isInteger)) {
      const [label, separator] = [segment.label + labelOf(before), separators.join(" ")];
      entries.push({ ...pairsOf(numbers, separators[0]), segments: [segment], label, separator });
    } else if (count > 3 && holdsOnePair(segment) && shapeOf(segment).includes(shape)) {
      const [row] = lastPair(segment);
      if (boards[boards.length - 1].has(row)) boards.push(new Map());
      boards[boards.length - 1].set(row, segment);
    }
  }
  for (const lines of boards.map((board) => [...board.values()]).filter(({ length }) => length)) {
    const pairs = pairsOf(lines.flatMap(lastPair), shape.split("#").at(-2) ?? "");
    entries.push({ ...pairs, segments: lines, label: shape, separator: shape, isUnsure: true });
  }
  return entries.sort(byPosition);
}

type Placed = Omit<Entry, "segments" | "label">;

/** `inner` is the text between the two numbers of a pair, which may name the second as the row. */
function pairsOf(numbers: number[], inner: string): Placed {
  const [row, column] = /row(?!.*col)/i.test(inner) ? [1, 0] : [0, 1];
  const starts = [...numbers.keys()].filter((at) => at % 2 === 0);
  const squares = starts.map((at) => ({ row: numbers[at + row], column: numbers[at + column] }));
  // Rows from 1 with columns from 0, or the reverse, are still one queen for each row.
  const top = squares.some(({ row }) => row === 0) ? 0 : 1;
  return { ...placed(squares, (row) => row - top), isUnsure: !fit(numbers, squares.length) };
}

/** Squares in any order, as columns if each row has one. */
function placed(squares: Square[], rowOf: (row: number) => number): Placed {
  const size = squares.length;
  const byRow = new Map(squares.map(({ row, column }) => [rowOf(row), column]));
  const columns = squares.map((_, row) => byRow.get(row) ?? -1);
  return columns.every((at) => at >= 0) ? { size, columns } : { size, squares };
}
