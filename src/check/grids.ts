// Reads grids. A closing bracket always ends a board. A gap (a blank line or a heading) ends one too,
// unless the rows on both sides of it make exactly one. An unbroken run is cut into squares.

import { counted } from "../queens/wording.js";
import { badInput, quote, type QueensideError } from "../queens/errors.js";
import {
  cellsOf,
  findStyles,
  hasBlankSquares,
  isDrawn,
  isQueen,
  rowsIn,
  type Style,
  USUAL_QUEEN,
} from "./cells.js";
import { type Entries, type Entry, Notation } from "./entries.js";
import type { Lines } from "./lines.js";
import type { Segment } from "./segments.js";

export interface Row {
  width: number;
  queens: number[];
  /** Its text, where it holds something that is neither a queen nor an empty square. */
  garbled?: string;
  /** It has no queen, and its symbol is one that also draws a line between boards. */
  isRule?: boolean;
  style?: Style;
}

const USUAL: Style = { width: 0, left: 0, right: 0, queen: "Q", empties: [".", "_", "-", "·"] };
const MAX_REMEMBERED = 4096;

export class Grids {
  /** True where a list of numbers may be a row. */
  hasNumbers = false;
  #styles: Style[] = [];
  #isBlankASquare = false;
  /** A text has few different rows, so each is worked out once. */
  readonly #known = new Map<string, Row>();
  #rows: Row[] = [];
  #segments: Segment[] = [];
  /** The positions in `#rows` that follow a gap. */
  #gaps: number[] = [];
  #rules: Segment[] = [];
  #sideBySideLine = -1;

  constructor(
    private readonly entries: Entries,
    private readonly lines: Lines,
  ) {}

  learn(segments: Segment[]): void {
    const characters = segments.map(({ text }) => (text.length > 32 ? [] : [...text]));
    const spaced = findStyles(characters).filter(hasBlankSquares);
    this.#isBlankASquare ||= spaced.length > 0;
    const styles = this.#isBlankASquare
      ? spaced
      : findStyles(segments.flatMap(({ text }) => rowsIn(text)));
    this.#styles = [...this.#styles, ...styles].slice(0, 32);
    this.hasNumbers ||= styles.some(({ empties }) => /^\d/.test(empties[0]));
    this.#known.clear();
  }

  /** False if the segment holds no row. */
  read(segment: Segment): boolean {
    const rows = this.#recall(segment.text) ?? this.#rowsOf(segment);
    if (!rows) return false;
    if (rows.length > 1) this.end();
    for (const row of rows) this.#push(row, segment, rows.length === 1 && !segment.isOpened);
    if (rows.length > 1 || (segment.end === "closing" && !segment.isOpened)) this.end();
    return true;
  }

  gap(): void {
    while (this.#rows.length > 0 && this.#rows.length >= widthOf(this.#rows)) this.#emitFirst();
    if (this.#rows.length > (this.#gaps.at(-1) ?? 0)) this.#gaps.push(this.#rows.length);
  }

  end(): void {
    while (this.#rows.length > 0) this.#emitFirst();
    while (this.#rules.length > 0) this.lines.skip(this.#rules.pop()!);
  }

  #recall(text: string): Row[] | null {
    const whole = text.length < 100 && this.#known.get(text);
    if (whole) return [whole];
    const rows = text.split(",").map((part) => this.#known.get(part));
    return rows.length > 3 && rows.every((row) => row !== undefined) ? rows : null;
  }

  #rowsOf(segment: Segment): Row[] | null {
    const { text, line, isOpened } = segment;
    if (!isOpened && !this.#isBlankASquare && holdsRowsApart(text)) {
      if (this.#sideBySideLine === line - 1) throw sideBySide(segment);
      this.#sideBySideLine = line;
    }
    const drawn = this.#isBlankASquare ? [[...text]] : rowsIn(text, this.#styles[0]?.width);
    const found = drawn.map((cells) => this.#rowOf(cells, drawn.length > 1));
    const isAwaited =
      this.#rows.length > (this.#gaps.at(-1) ?? 0) && this.#rows.length % widthOf(this.#rows) > 0;
    const isStray = isAwaited && drawn[0].length === this.#rows[0].width && /[\p{L}\d]/u.test(text);
    if (2 * found.filter(Boolean).length < found.length && !isStray) return null;
    const rows = found.map(
      (row, at) => row ?? { width: drawn[at].length, queens: [], garbled: drawn[at].join("") },
    );

    const parts = rows.length > 1 ? text.split(",") : [text];
    if (this.#known.size > MAX_REMEMBERED) this.#known.clear();
    if (parts.length === rows.length && rows.every((row) => row.width > 3 && !row.garbled)) {
      parts.forEach((part, at) => this.#known.set(part, rows[at]));
    }
    return rows;
  }

  /** The style that leaves the fewest cells unexplained wins. */
  #rowOf(cells: string[], isInBoard: boolean): Row | null {
    let [best, fewest]: [Row | null, number] = [null, Infinity];
    const hasStyle = this.#styles.length > 0;
    for (const style of [...this.#styles, USUAL]) {
      const misfit = style === USUAL ? 0.5 : Math.abs(style.width - cells.length);
      if (misfit > 1) continue;
      const squares = cells.slice(style.left, cells.length - style.right);
      const queens: number[] = [];
      let foreign = 0;
      squares.forEach((cell, column) => {
        if (style.empties.includes(cell)) return;
        if (isQueen(cell, style) || USUAL_QUEEN.test(cell)) queens.push(column);
        else foreign++;
      });
      const width = squares.length;
      const isDots = !hasStyle && width > 3 && squares[0] === ".";
      const fits =
        queens.length === 0
          ? foreign === 0 && (misfit === 0 || isInBoard || isDots)
          : foreign <= width / 4 && (width > (style === USUAL ? 1 : 2) || isInBoard || !hasStyle);
      if (!fits || 2 * foreign + misfit >= fewest) continue;
      fewest = 2 * foreign + misfit;
      const isRule = queens.length === 0 && /^[-=_*#~+─]$/.test(squares[0]);
      best = { width, queens, garbled: foreign > 0 ? squares.join("") : undefined, isRule, style };
    }
    return best;
  }

  #push(row: Row, segment: Segment, mayBeRule: boolean): void {
    if (mayBeRule && row.isRule && this.#rows.length % row.width === 0) {
      this.gap();
      if (this.#rules.push(segment) < row.width) return;
      // So many rules in succession are an empty board.
      for (const rule of this.#rules.splice(0)) this.#push(row, rule, false);
      return;
    }
    while (this.#rules.length > 0) this.lines.skip(this.#rules.pop()!);
    if (this.#rows.length > 2 && this.#rows.length >= 2 * widthOf(this.#rows)) this.#emitFirst();
    this.#rows.push(row);
    this.#segments.push(segment);
  }

  #emitFirst(): void {
    const width = widthOf(this.#rows) || 1;
    const run = this.#rows.length === width ? width : (this.#gaps[0] ?? this.#rows.length);
    const length = run >= 2 * width ? width : run;
    const [rows, segments] = [this.#rows.splice(0, length), this.#segments.splice(0, length)];
    if (this.#gaps.length > 0)
      this.#gaps = this.#gaps.map((at) => at - length).filter((at) => at > 0);
    const first = rows[0].queens.length;
    const queensPerRow = rows.every(({ queens }) => queens.length === first) ? first : NaN;
    // A line or two of dots is an ellipsis.
    if (queensPerRow === 0 && 2 * length <= width && segments[0].depth === 0)
      return segments.forEach((segment) => this.lines.skip(segment));
    if (queensPerRow > 1 && length > 3 && width >= queensPerRow * length)
      throw sideBySide(segments[0]);
    const { style } = rows[0];
    const entry = gridEntry(style?.queen === "1" ? Notation.BinaryGrid : Notation.Grid, rows);
    if (style && !this.entries.writers[entry.notation]) entry.write = writer(style, segments);
    if (width === 1) entry.doubt = "number";
    else for (const segment of segments) this.lines.read(segment);
    this.entries.add(entry, segments[0].line, segments);
  }
}

/** The width that most of the first three rows have, so that one bad row misleads nothing. */
const widthOf = (rows: Row[]): number =>
  rows[rows.length > 2 && rows[1].width === rows[2].width ? 1 : 0].width;

export function gridEntry(notation: Notation, rows: Row[]): Entry {
  const size = widthOf(rows);
  const flawed = (flaw: string): Entry => ({ notation, size: rows.length > 1 ? size : 0, flaw });
  const bad = rows.findIndex(({ garbled, width }) => garbled !== undefined || width !== size);
  if (bad >= 0) {
    const { garbled, width } = rows[bad];
    if (garbled)
      return flawed(
        `Row ${bad}, ${quote(garbled)}, holds something other than queens and empty squares.`,
      );
    return flawed(`Row ${bad} has ${counted(width, "square")}, and other rows have ${size}.`);
  }
  if (rows.length !== size) {
    return flawed(
      `It has ${counted(rows.length, "row")} of ${counted(size, "square")}, and a board is square.`,
    );
  }
  if (rows.every(({ queens }) => queens.length === 1))
    return { notation, size, columns: rows.map(({ queens }) => queens[0]) };
  return {
    notation,
    size,
    squares: rows.flatMap(({ queens }, row) => queens.map((column) => ({ row, column }))),
  };
}

function writer({ queen, empties }: Style, [first, second]: Segment[]): Entry["write"] {
  const [full, empty] = [queen.replace(/^\0$/, "1").replace("\0", ""), empties[0].trim() || "."];
  const between = first.text.includes(empty + empty) && full.length === empty.length ? "" : " ";
  const [mark = ""] = /["']/.exec(first.text) ?? [];
  return (columns) => {
    const rows = columns.map((column) =>
      columns.map((_, at) => (at === column ? full : empty)).join(between),
    );
    return first === second
      ? `[${rows.map((row) => mark + row + mark).join(", ")}]`
      : rows.join("\n");
  };
}

/** True where wide gaps part a line into rows that are not those of one board. */
function holdsRowsApart(text: string): boolean {
  const parts = text.trim().split(/\s{2,}\|?\s*|\t| \| |(?<=\S{4}) (?=\S{4})/, 99);
  if (parts.length < 2 || text.includes(",")) return false;
  const rows = parts.map((part) => cellsOf(part));
  if (rows.length >= rows[0].length - 1 && !/\S {2}/.test(text)) return false;
  return rows.every((cells) => cells.length > 3 && isDrawn(cells) && new Set(cells).size > 1);
}

function sideBySide({ line, text }: Segment): QueensideError {
  const cause = `Line ${line}, ${quote(text.trim())}, seems to hold rows of several boards side by side.`;
  const fix = "Print each board below the last, with one symbol for each square.";
  return badInput(`${cause} ${fix}`, "text");
}
