// Reads grids. A closing bracket always ends a board. A gap (a blank line or a heading) ends one too,
// unless the rows on both sides of it make exactly one. An unbroken run is cut into squares.

import { counted } from "../queens/wording.js";
import { quote } from "../queens/errors.js";
import { isSolution } from "./board-set.js";
import { holdsRowsApart, rowsIn, trimmings } from "./cells.js";
import { type Entries, type Entry, Notation, unreadable } from "./entries.js";
import { seemsToHold, SIDE_BY_SIDE } from "./refusals.js";
import type { Segment } from "./segments.js";
import { findStyles, hasBlankSquares, type Row, rowOf, type Style } from "./styles.js";

/** What Node prints in place of more rows, a list of boards of n=1, and FEN with dots. */
const NO_ROW = /more item|Q\W?\s*\],\s*\[\s*\W?Q\W?\s*\]|[.Q]\/[.Q]{4,99}\/[.Q]/;
const [MAX_KNOWN, MAX_TRIMMED, MAX_PADDING] = [1000, 400, 3];

export class Grids {
  /** True where a list of numbers may be a row. */
  hasNumbers = false;
  #styles: Style[] = [];
  #isBlankASquare = false;
  /** True where a square is several lines high, so that the lines with no queen are padding. */
  #isTall = false;
  #rowsSinceQueen = 0;
  /** A text has few different rows, so each is worked out once. */
  readonly #known = new Map<string, Row[] | null>();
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
    this.#known.clear();
    const queens = segments.flatMap(({ text }) => this.#rowsIn(text) ?? []).map(hasQueen);
    this.#isTall =
      queens.filter(Boolean).length > 3 && !queens.some((has, at) => has && queens[at + 1]);
  }

  /** False if the segment holds no row. */
  read(segment: Segment): boolean {
    const { text, isOpened, end, depth } = segment;
    if (!this.#known.has(text)) {
      if (this.#known.size > MAX_KNOWN) this.#known.clear();
      this.#known.set(text, this.#rowsOf(segment));
    }
    const rows = this.#known.get(text) ?? this.#strayRow(segment);
    if (!rows) return false;
    this.#rowsSinceQueen = rows.some(hasQueen) ? 0 : this.#rowsSinceQueen + 1;
    if (this.#isTall && this.#rowsSinceQueen > 0 && this.#rowsSinceQueen <= MAX_PADDING) {
      this.entries.lines.read(segment);
      return true;
    }
    // A list of rows may go on in the next segment.
    const isList = rows.length > 1;
    if (isList && (isOpened || !depth)) this.end();
    if (isList && rows.length === rows[0].width && this.#rows.length === 0)
      this.#emit(rows, [segment]);
    else for (const row of rows) this.#push(row, segment, !isList && !isOpened);
    if (end === "closing" ? isList || !isOpened : isList && !depth) this.end();
    return true;
  }

  gap(): void {
    while (this.#rows.length > 0 && this.#rows.length % widthOf(this.#rows) === 0)
      this.#emitFirst();
    if (this.#rowsSinceGap > 0) this.#gaps.push(this.#rows.length);
  }

  end(): void {
    while (this.#rows.length > 0) this.#emitFirst();
  }

  get #rowsSinceGap(): number {
    return this.#rows.length - (this.#gaps.at(-1) ?? 0);
  }

  #rowsOf(segment: Segment): Row[] | null {
    const { text, isOpened } = segment;
    if (!isOpened && !this.#isBlankASquare && holdsRowsApart(text))
      throw seemsToHold(segment, SIDE_BY_SIDE);
    if (NO_ROW.test(text)) return null;
    const whole = this.#rowsIn(text);
    const { queen = "Q", empties = ["."] } = this.#styles[0] ?? {};
    if (whole?.every(this.#isClean) || !text.includes(queen) || text.length > MAX_TRIMMED)
      return whole;
    for (const part of trimmings(text, [queen, ...empties])) {
      const rows = this.#rowsIn(part);
      if (rows?.every(this.#isClean)) return rows;
    }
    return whole;
  }

  readonly #isClean = ({ width, queens, garbled }: Row): boolean => {
    const widths = this.#styles.map((style) => style.width - style.left - style.right);
    return (
      queens.length === 1 && !garbled && (widths.length > 0 ? widths.includes(width) : width > 3)
    );
  };

  #rowsIn(text: string): Row[] | null {
    const drawn = this.#isBlankASquare ? [[...text]] : rowsIn(text, this.#styles[0]?.width);
    const found = drawn.map((cells) => rowOf(cells, this.#styles, drawn.length > 1));
    if (2 * found.filter(Boolean).length < found.length) return null;
    return found.map((row, at) => row ?? garbledRow(drawn[at]));
  }

  /** A word that stands where a row is awaited, and is as wide as one. */
  #strayRow({ text }: Segment): Row[] | null {
    if (this.#rowsSinceGap === 0 || this.#rowsSinceGap % widthOf(this.#rows) === 0) return null;
    const cells = [...text.replace(/[\s"']|,$/g, "")];
    const isWord = /^[\p{L}\d]+$/u.test(cells.join("")) && !/\w\w\s+\w|\w\s+\w\w/.test(text);
    return isWord && cells.length === this.#rows[0].width ? [garbledRow(cells)] : null;
  }

  #push(row: Row, segment: Segment, mayBeRule: boolean): void {
    const mayEnd = mayBeRule && isRule(row);
    const start = this.#rows.length - row.width;
    // A rule after a solution ends it, whatever stood between its rows.
    if (mayEnd && start >= 0 && solves(this.#rows.slice(start)))
      this.#gaps = this.#gaps.filter((at) => at <= start);
    const isApart = mayEnd && this.#rowsSinceGap % row.width === 0;
    if (isApart) this.gap();
    if (this.#rows.length > 2 && this.#rows.length >= 2 * widthOf(this.#rows)) this.#emitFirst();
    this.#rows.push(row);
    this.#segments.push(segment);
    if (isApart) this.gap();
  }

  #emitFirst(): void {
    const width = widthOf(this.#rows) || 1;
    const isAfterRule = isRule(this.#rows[0]) && !this.#rows.every(isRule);
    // Gaps in odd places make no difference where the rows are solutions without them.
    const solved = [0, width].filter((at) => solves(this.#rows.slice(at, at + width))).length;
    const isSplit =
      this.#gaps[0] % width > 0 &&
      this.#rows.length >= 2 * width &&
      solved >= Math.min(2, this.#gaps.length);
    const isWhole = isSplit || (this.#rows.length === width && !isAfterRule);
    const run = isWhole ? width : (this.#gaps[0] ?? this.#rows.length);
    const length = run >= 2 * width ? width : run;
    this.#gaps = this.#gaps.map((at) => at - length).filter((at) => at > 0);
    this.#emit(this.#rows.splice(0, length), this.#segments.splice(0, length));
  }

  #emit(rows: Row[], segments: Segment[]): void {
    // A line or two with no queen is a rule or an ellipsis.
    if (!rows.some(hasQueen) && 2 * rows.length <= rows[0].width && !segments[0].depth)
      return segments.forEach((segment) => this.entries.lines.skip(segment));
    if (areSideBySide(rows)) throw seemsToHold(segments[0], SIDE_BY_SIDE);
    const entry = gridEntry(Notation.Grid, rows);
    if (entry.squares) entry.cleanRows = rows.filter(this.#isClean).length;
    this.entries.add(entry, segments);
  }
}

const hasQueen = ({ queens }: Row): boolean => queens.length > 0;
const columnOf = ({ queens }: Row): number => queens[0] ?? -1;
const solves = (rows: Row[]): boolean => isSolution(rows.map(columnOf), 0);

/** Every row has the same few queens, and room for a board around each. */
function areSideBySide(rows: Row[]): boolean {
  const [width, count] = [rows[0].width, rows[0].queens.length];
  if (count < 2 || rows.some(({ queens }) => queens.length !== count)) return false;
  const isSpread = ({ queens }: Row): boolean =>
    queens.every((column, at) => Math.floor((column * count) / width) === at);
  const isWide = rows.length > 3 && width >= count * rows.length;
  return isWide || (width >= 4 * count && rows.every(isSpread));
}

const garbledRow = (cells: string[]): Row => ({
  width: cells.length,
  queens: [],
  garbled: cells.join(""),
});

/** It has no queen, and its symbol is one that also draws a line between boards. */
const isRule = ({ queens, symbols = [] }: Row): boolean =>
  queens.length === 0 && /^[-=_*#~+─]$/.test(symbols[1]);

/** The width that most of the first three rows have, so that one bad row misleads nothing. */
const widthOf = (rows: Row[]): number =>
  rows[rows.length > 2 && rows[1].width === rows[2].width ? 1 : 0].width;

function gridEntry(notation: Notation, rows: Row[]): Entry {
  const [size, { symbols }] = [widthOf(rows), rows[0]];
  const flaw = flawIn(rows, size);
  if (!flaw && rows.every(({ queens }) => queens.length === 1))
    return { notation, size, columns: rows.map(({ queens }) => queens[0]), symbols };
  const squares = rows.flatMap(({ queens }, row) => queens.map((column) => ({ row, column })));
  const isGarbled = rows.some(({ garbled }) => garbled);
  const shown = flaw && rows.length === 1 ? 0 : size;
  return { notation, size: shown, squares, symbols, flaw, isGarbled };
}

function flawIn(rows: Row[], size: number): string | undefined {
  const at = rows.findIndex(({ garbled, width }) => garbled || width !== size);
  if (at < 0 && rows.length === size) return undefined;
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
    if ((ranks.length < fewestRanks && !isEmpty) || ranks[0] === "." || 4 * foreign > word.length)
      return [];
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
