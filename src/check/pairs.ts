// Reads pairs: two numbers in any wrapping. What stands between the numbers of a list is always the
// same, and between the numbers of pairs it alternates.

import type { Square } from "../queens/board.js";
import { quote } from "../queens/errors.js";
import { type Entry, Notation } from "./entries.js";
import type { Segment } from "./segments.js";

export function readPairs({ text }: Segment): Entry | null {
  const parts = text.split(/((?<=[\s,:=([{-])-\d+|\d+)/);
  const count = (parts.length - 1) / 2;
  if (count < 4) return null;
  const after = (number: number): string => parts[2 * number + 2].replace(/\s/g, "");
  const groups = text.match(/[([{][^()[\]{}]*\d[^()[\]{}]*[)\]}]/g) ?? [];
  // A heading before the pairs, or a remark after them, may have numbers of its own.
  for (let first = 0; first < 4 && first + 4 <= count; first++) {
    const [inner, outer] = [after(first), after(first + 1)];
    let end = first + 2;
    while (end + 1 < count && after(end - 1) === outer && after(end) === inner) end += 2;
    const size = (end - first) / 2;
    const isWhole =
      2 * size === count || (size > 3 && groups.length <= size + 1 && count - 2 * size < 4);
    const isDecimal = inner.startsWith(".") || outer === ".";
    if (inner === outer || size < 2 || !isWhole || isDecimal) continue;
    const isOpen = (rest: string): boolean => rest.includes(outer) && /[)\]}]/.test(outer);
    if (isOpen(parts.slice(0, 2 * first + 1).join("")) || isOpen(parts.slice(2 * end).join("")))
      break;
    const numbers = parts.slice(2 * first, 2 * end).filter((_, at) => at % 2 === 1);
    const entry = pairsEntry(numbers.map(Number), inner);
    return size > 3 && numbers.every((number) => Number(number) <= size)
      ? entry
      : { ...entry, doubt: "remark" };
  }
  if (groups.filter((group) => /\d\D+\d/.test(group)).length < 2) return null;
  const flaw = `${quote(text.trim())} is not all pairs of a row and a column.`;
  return { notation: Notation.Pairs, size: groups.length, flaw, doubt: "remark" };
}

/** A line with one pair, such as "Queen 2: row 1, column 3". Its label tells which belong together. */
export function readOnePair({ text }: Segment): { numbers: number[]; label: string } | null {
  const numbers = text.match(/\d+/g) ?? [];
  if (numbers.length < 2 || numbers.length > 3 || /\d\.\d/.test(text)) return null;
  return {
    numbers: numbers.slice(-2).map(Number),
    label: text.replace(/\d+/g, "#").replace(/[\s,]/g, ""),
  };
}

/** `inner` is the text between the two numbers of a pair, which may name the second as the row. */
export function pairsEntry(numbers: number[], inner: string): Entry {
  const [row, column] = /row(?!.*col)/i.test(inner) ? [1, 0] : [0, 1];
  const squares = Array.from({ length: numbers.length / 2 }, (_, pair) => ({
    row: numbers[2 * pair + row],
    column: numbers[2 * pair + column],
  }));
  const top = squares.some(({ row }) => row === 0) ? 0 : 1;
  const entry = placed(Notation.Pairs, squares, (row) => row - top);
  // Rows from 1 with columns from 0, or the reverse, are still one queen for each row.
  return {
    ...entry,
    write: (columns, base) =>
      columns.map((column, row) => `(${row + top}, ${column + base})`).join(" "),
  };
}

/** Squares in any order, as columns if each row has one. */
export function placed(
  notation: Notation,
  squares: Square[],
  rowOf: (written: number) => number,
): Entry {
  const size = squares.length;
  if (squares.some(({ column }) => column < 0)) return { notation, size, squares };
  const columns = new Array<number>(size).fill(-1);
  for (const square of squares) {
    const row = rowOf(square.row);
    if (columns[row] !== -1) return { notation, size, squares };
    columns[row] = square.column;
  }
  return { notation, size, columns };
}
