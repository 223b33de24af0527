// Reads grids. A closing bracket always ends a board. A gap (a blank line or a heading) ends one too,
// unless the rows on both sides of it make exactly one. An unbroken run is cut into squares.

import { counted } from "../queens/wording.js";
import { quote } from "../queens/errors.js";
import { holdsRowsApart, rowsIn } from "./cells.js";
import { type Entries, type Entry, Notation, unreadable } from "./entries.js";
import { seemsToHold } from "./refusals.js";
import type { Segment } from "./segments.js";
import { findStyles, hasBlankSquares, type Row, rowOf, type Style } from "./styles.js";

const SIDE_BY_SIDE = "rows of several boards side by side";
/** What Node prints in place of more rows, and a list of boards of n=1. */
const NO_ROW = /more item|Q\W?\],\s*\[\W?Q\W?\]/;
const MAX_KNOWN_PER_PLACE = 32;

export class Grids {
  /** True where a list of numbers may be a row. */
  hasNumbers = false;
  #styles: Style[] = [];
  #isBlankASquare = false;
  /** A text has few different rows, so each is worked out once, and kept by its queen's place. */
  #known: { text: string; row: Row }[][] = [];
  #rows: Row[] = [];
  #segments: Segment[] = [];
  /** The positions in `#rows` that follow a gap. */
  #gaps: number[] = [];

  constructor(private readonly entries: Entries) {}

  learn(segments: Segment[]): void {
    const characters = segments.map(({ text }) => (text.length > 32 ? [] : [...text]));
    const spaced = findStyles(characters).filter(hasBlankSquares);
    this.#isBlankASquare ||= spaced.length > 0;
    const styles = findStyles(segments.flatMap(({ text }) => rowsIn(text)));
    this.#styles = [...this.#styles, ...(this.#isBlankASquare ? spaced : styles)].slice(0, 32);
    this.hasNumbers ||= styles.some(({ empties }) => /^\d/.test(empties[0]));
    this.#known = [];
  }

  /** False if the segment holds no row. */
  read(segment: Segment): boolean {
    const rows = this.#recall(segment.text) ?? this.#rowsOf(segment);
    if (!rows) return false;
    if (rows.length > 1) this.end();
    if (rows.length > 1 && rows.length === rows[0].width) this.#emit(rows, [segment]);
    else for (const row of rows) this.#push(row, segment, rows.length === 1 && !segment.isOpened);
    if (rows.length > 1 || (segment.end === "closing" && !segment.isOpened)) this.end();
    return true;
  }

  gap(): void {
    while (this.#rows.length > 0 && this.#rows.length >= widthOf(this.#rows)) this.#emitFirst();
    if (this.#rowsSinceGap > 0) this.#gaps.push(this.#rows.length);
  }

  end(): void {
    while (this.#rows.length > 0) this.#emitFirst();
  }

  get #rowsSinceGap(): number {
    return this.#rows.length - (this.#gaps.at(-1) ?? 0);
  }

  /** The rows of a segment that holds nothing but known ones, with commas between them. */
  #recall(text: string): Row[] | null {
    const rows: Row[] = [];
    for (let at = 0; at < text.length; at++) {
      const known = this.#knownAt(text, at).find((row) => text.startsWith(row.text, at));
      if (!known || (text[(at += known.text.length)] ?? ",") !== ",") return null;
      rows.push(known.row);
    }
    return rows.length === 1 || rows.length > 3 ? rows : null;
  }

  #knownAt(text: string, at: number): { text: string; row: Row }[] {
    const place = text.indexOf(this.#styles[0]?.queen ?? "Q", at) - at;
    if (this.#known[place]?.length > MAX_KNOWN_PER_PLACE) this.#known[place].pop();
    return place < 0 ? [] : (this.#known[place] ??= []);
  }

  #rowsOf(segment: Segment): Row[] | null {
    const { text, isOpened } = segment;
    if (!isOpened && !this.#isBlankASquare && holdsRowsApart(text))
      throw seemsToHold(segment, SIDE_BY_SIDE);
    if (NO_ROW.test(text)) return null;
    const drawn = this.#isBlankASquare ? [[...text]] : rowsIn(text, this.#styles[0]?.width);
    const found = drawn.map((cells) => rowOf(cells, this.#styles, drawn.length > 1));
    const isAwaited = this.#rowsSinceGap > 0 && this.#rowsSinceGap % widthOf(this.#rows) > 0;
    const isStray = isAwaited && drawn[0].length === this.#rows[0].width && /[\p{L}\d]/u.test(text);
    if (2 * found.filter(Boolean).length < found.length && !isStray) return null;
    const rows = found.map(
      (row, at) => row ?? { width: drawn[at].length, queens: [], garbled: drawn[at].join("") },
    );
    const parts = rows.length > 1 ? text.split(",") : [text];
    if (parts.length === rows.length && rows.every((row) => row.width > 3 && !row.garbled))
      parts.forEach((part, at) => this.#knownAt(part, 0).unshift({ text: part, row: rows[at] }));
    return rows;
  }

  #push(row: Row, segment: Segment, mayBeRule: boolean): void {
    const isApart = mayBeRule && isRule(row) && this.#rowsSinceGap % row.width === 0;
    if (isApart) this.gap();
    if (this.#rows.length > 2 && this.#rows.length >= 2 * widthOf(this.#rows)) this.#emitFirst();
    this.#rows.push(row);
    this.#segments.push(segment);
    if (isApart) this.gap();
  }

  #emitFirst(): void {
    const width = widthOf(this.#rows) || 1;
    const isAfterRule = isRule(this.#rows[0]) && !this.#rows.every(isRule);
    const isWhole = this.#rows.length === width && !isAfterRule;
    const run = isWhole ? width : (this.#gaps[0] ?? this.#rows.length);
    const length = run >= 2 * width ? width : run;
    this.#gaps = this.#gaps.map((at) => at - length).filter((at) => at > 0);
    this.#emit(this.#rows.splice(0, length), this.#segments.splice(0, length));
  }

  #emit(rows: Row[], segments: Segment[]): void {
    const { width, queens } = rows[0];
    const perRow = rows.every((row) => row.queens.length === queens.length) ? queens.length : NaN;
    // A line or two with no queen is a rule or an ellipsis.
    if (perRow === 0 && 2 * rows.length <= width && !segments[0].depth)
      return segments.forEach((segment) => this.entries.lines.skip(segment));
    if (perRow > 1 && rows.length > 3 && width >= perRow * rows.length)
      throw seemsToHold(segments[0], SIDE_BY_SIDE);
    this.entries.add(gridEntry(Notation.Grid, rows), segments);
  }
}

/** It has no queen, and its symbol is one that also draws a line between boards. */
const isRule = ({ queens, symbols = [] }: Row): boolean =>
  queens.length === 0 && /^[-=_*#~+─]$/.test(symbols[1]);

/** The width that most of the first three rows have, so that one bad row misleads nothing. */
const widthOf = (rows: Row[]): number =>
  rows[rows.length > 2 && rows[1].width === rows[2].width ? 1 : 0].width;

function gridEntry(notation: Notation, rows: Row[]): Entry {
  const [size, { symbols }] = [widthOf(rows), rows[0]];
  const flaw = flawIn(rows, size);
  if (flaw) return { notation, size: rows.length > 1 ? size : 0, flaw };
  if (rows.every(({ queens }) => queens.length === 1))
    return { notation, size, columns: rows.map(({ queens }) => queens[0]), symbols };
  const squares = rows.flatMap(({ queens }, row) => queens.map((column) => ({ row, column })));
  return { notation, size, squares, symbols };
}

function flawIn(rows: Row[], size: number): string | null {
  const at = rows.findIndex(({ garbled, width }) => garbled || width !== size);
  if (at < 0 && rows.length === size) return null;
  if (at < 0) return `It has ${counted(rows.length, "row")} of ${size} squares, and is not square.`;
  const { garbled, width } = rows[at];
  if (garbled) return `Row ${at}, ${quote(garbled)}, holds more than queens and empty squares.`;
  return `Row ${at} has ${counted(width, "square")}, and other rows have ${size}.`;
}

/** FEN is a grid on one line, with a count for each run of empty squares. */
export function readFen({ text }: Segment): Entry[] {
  return text.split(/[\s,;|"'`:=()[\]{}]+/).flatMap((word): Entry[] => {
    const ranks = word.split("/");
    const foreign = word.replace(/[\dQq/.]/g, "").length;
    const isEmpty = ranks.length > 3 && ranks.every((rank) => rank === String(ranks.length));
    const fewestRanks = /q/i.test(word) ? (foreign > 0 ? 3 : 2) : foreign > 0 ? 4 : Infinity;
    if ((ranks.length < fewestRanks && !isEmpty) || 4 * foreign > word.length) return [];
    if (foreign === 0) return [gridEntry(Notation.Fen, ranks.map(rankOf))];
    return [unreadable(`${quote(word)} is not FEN with queens alone.`)];
  });
}

function rankOf(rank: string): Row {
  const row: Row = { width: 0, queens: [] };
  for (const part of rank.match(/\d{1,6}|./g) ?? []) {
    if (part === "Q" || part === "q") row.queens.push(row.width++);
    else row.width = Math.min(row.width + (part === "." ? 1 : Number(part)), 1e6);
  }
  return row;
}
