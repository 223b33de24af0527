// Reads grids. A row is a run of squares, and whatever stands before or after it is a label or a
// remark. Rows make boards by their number, helped by the gaps between them.

import { counted } from "../queens/wording.js";
import { isSolution } from "./board-set.js";
import { byPosition, type Entry, type Read } from "./entry.js";
import { plainRows } from "./plain.js";
import { isFrame, type Segment } from "./segments.js";
import { findStyle, NUMBERED, type Style, USUAL_QUEEN } from "./styles.js";

/** A row is written with "Q" for a queen, "." for an empty square and "x" for anything else. */
type Row = { marks: string; segment: Segment; isAfterGap?: boolean };

/** An empty square whose symbol also draws lines between boards. */
const RULE = /^[-=_*#~+─]$/;
/** How many lines with no queen may pad a square that is several lines high. */
const MAX_PADDING = 3;
const WORD_WITH_SLASHES = /(?<![\w./])[\w.]+(\/[\w.]+)+/g;
const DATE_OR_PATH = /\d{4}|^\.\//;

export function gridReader(sample: Segment[]): Read {
  const style = findStyle(sample.map(({ text }) => text));
  return (segments) => (style ? readGrids(segments, style) : []);
}

function readGrids(segments: Segment[], style: Style): Entry[] {
  const symbols = [style.symbols[0].replace(NUMBERED, "1"), style.symbols[1].trim() || "."];
  // A text has few different rows, so each is worked out once.
  const known = new Map<string, string[]>();
  const readPlain = plainRows(style.width);
  const entries: Entry[] = [];
  const rows: Row[] = [];
  let isAfterGap = true;
  for (const segment of segments) {
    const { text, enclosed, label } = segment;
    const columns = enclosed === "whole" && readPlain(text);
    if (columns) {
      entries.push({ segments: [segment], size: style.width, columns, label, symbols });
      isAfterGap = true;
      continue;
    }
    const drawn = known.get(text) ?? rowsIn(text, style);
    if (drawn.length < 2) known.set(text, drawn);
    const isRowList = drawn.length > 1;
    const found = drawn.map((marks, at) => ({
      marks,
      segment,
      isAfterGap: at === 0 && (isAfterGap || isRowList),
    }));
    if (enclosed === "whole" && isRowList && drawn.length < 2 * style.width)
      entries.push(gridOf(found, symbols));
    else for (const row of found) rows.push(row);
    if (drawn.length > 0 || !text || !isFrame(text)) isAfterGap = drawn.length !== 1;
  }
  for (const board of boardsIn(withoutPadding(rows))) {
    const isStub = 2 * board.length <= widthOf(board) && !board.some(hasQueen);
    if (!isStub) entries.push(gridOf(board, symbols));
    else if (!RULE.test(symbols[1])) entries.push({ ...gridOf(board, symbols), mayBe: "a rule" });
  }
  return entries.sort(byPosition);
}

function rowsIn(text: string, { cut, width, symbols: [queen, ...empties] }: Style): string[] {
  const markOf = (cell: string): string =>
    empties.includes(cell) ? "." : cell === queen || USUAL_QUEEN.test(cell) ? "Q" : "x";
  return cut(text).flatMap((cells) => {
    const marks = cells.map(markOf).join("");
    const runs = marks.split("x").sort((a, b) => b.length - a.length);
    // A second row on the line is no remark.
    const run = runs.filter((at) => at.length >= width && at.includes("Q")).join("") || runs[0];
    const others = marks.length - run.length;
    if (run.length === width && (run.includes("Q") || others <= 2)) return [run];
    if (isFrame(text)) return [];
    // A square may have a prompt glued to it, and then the row is longer than it seems.
    const isGlued = (cell: string): boolean =>
      markOf(cell) === "x" && [queen, ...empties].some((symbol) => symbol && cell.includes(symbol));
    if (marks.length === width && 4 * (runs.length - 1) <= width)
      return [cells.some(isGlued) ? `${marks}x` : marks];
    return run.includes("Q") && run.length > Math.max(2, 2 * others, width / 2) ? [run] : [];
  });
}

/** Where no two rows with queens are neighbours, the lines between them are padding. */
function withoutPadding(rows: Row[]): Row[] {
  const isTall = rows.every((row, at) => at === 0 || !hasQueen(row) || !hasQueen(rows[at - 1]));
  if (!isTall || rows.filter(hasQueen).length < 4) return rows;
  const isNearQueen = (at: number): boolean =>
    at <= MAX_PADDING || rows.slice(at - MAX_PADDING, at).some(hasQueen);
  return rows.filter((row, at) => hasQueen(row) || !isNearQueen(at));
}

function* boardsIn(rows: Row[]): Generator<Row[]> {
  const isGap = (at: number): boolean => at === rows.length || !!rows[at]?.isAfterGap;
  function heightAt(start: number): number {
    const width = widthOf(rows.slice(start, start + 3));
    const solvesAt = (at: number): boolean =>
      at + width <= rows.length && isSolution(rows.slice(at, at + width).map(columnOf), 0);
    let run = 1;
    while (run < 2 * width && !isGap(start + run)) run++;
    if (run === width || solvesAt(start)) return width;
    if (!hasQueen(rows[start]) && solvesAt(start + 1)) return 1;
    // Rows may be double-spaced, or have other lines between them.
    if (run < width && !solvesAt(start + run))
      for (let height = width; height > run; height--) if (isGap(start + height)) return height;
    return run < 2 * width ? run : width;
  }
  for (let start = 0; start < rows.length;) yield rows.slice(start, (start += heightAt(start)));
}

const hasQueen = ({ marks }: Row): boolean => marks.includes("Q");
const columnOf = ({ marks }: Row): number => marks.indexOf("Q");
const queensIn = ({ marks }: Row): number[] => Array.from(marks.matchAll(/Q/g), (at) => at.index);
/** The width that most of the first three rows have, so that one bad row misleads nothing. */
const widthOf = ([first, second, third]: Row[]): number =>
  (third?.marks.length === second?.marks.length && second ? second : first).marks.length;

function gridOf(rows: Row[], symbols?: string[]): Entry {
  const [size, segments] = [widthOf(rows), rows.map(({ segment }) => segment)];
  const flaw = flawIn(rows, size);
  const [{ label, enclosed, text }, second] = segments;
  // Rows with only spaces between them may be those of several boards side by side.
  const isSpaced = !!symbols && segments[0] === second && !enclosed && !text.includes(",");
  const isUnsure = 2 * rows.length <= size || isSpaced;
  const mayBe = rows.some(({ marks }) => marks.length > size)
    ? "a row that runs into other text"
    : undefined;
  const entry = { segments, size, label, symbols, isUnsure, flaw, mayBe };
  if (!flaw && rows.every((row) => hasQueen(row) && columnOf(row) === row.marks.lastIndexOf("Q")))
    return Object.assign(entry, { columns: rows.map(columnOf) });
  const squares = rows.flatMap((at, row) => queensIn(at).map((column) => ({ row, column })));
  return { ...entry, squares };
}

function flawIn(rows: Row[], size: number): string | undefined {
  const at = rows.findIndex(({ marks }) => marks.length !== size || marks.includes("x"));
  if (at >= 0 && rows[at].marks.includes("x"))
    return `Row ${at} holds more than queens and empty squares.`;
  if (at >= 0)
    return `Row ${at} has ${counted(rows[at].marks.length, "square")}, and other rows have ${size}.`;
  if (rows.length !== size)
    return `It has ${counted(rows.length, "row")} of ${size} squares, and is not square.`;
  // Rows share their lines in twos or more, or each has the same few queens.
  const [first, second = first] = rows;
  const count = queensIn(first).length;
  const sharesLines =
    first.segment.line === second.segment.line &&
    first.segment.line !== rows[size - 1].segment.line;
  const isWide =
    count > 1 && size >= 4 * count && rows.every((row) => queensIn(row).length === count);
  return isWide ||
    (sharesLines && !first.segment.text.includes(",") && !isSolution(rows.map(columnOf), 0))
    ? "It seems to be several boards side by side."
    : undefined;
}

/** FEN is a grid on one line, with a count for each run of empty squares. */
export function readFen(segment: Segment): Entry[] {
  return (segment.text.match(WORD_WITH_SLASHES) ?? []).flatMap((word): Entry[] => {
    const ranks = word.split("/");
    const isEmpty = ranks.length > 3 && ranks.every((rank) => rank === String(ranks.length));
    const foreign = word.replace(/[\dQq/.]/g, "").length;
    if (!(isEmpty || /q/i.test(word)) || 4 * foreign > word.length || DATE_OR_PATH.test(word))
      return [];
    const marksOf = (rank: string): string =>
      rank
        .toUpperCase()
        .replace(/[^\dQ.]/g, "x")
        .replace(/\d+/g, (count) => ".".repeat(Number(count)));
    return [gridOf(ranks.map((rank) => ({ marks: marksOf(rank), segment })))];
  });
}
