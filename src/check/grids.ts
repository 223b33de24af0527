// Gathers rows into boards. A bracket always ends a board. A gap (a blank line or a heading) ends one
// too, unless the rows on both sides of it make exactly one. An unbroken run is cut into squares.

import { quote } from "../queens/errors.js";
import { counted } from "../queens/wording.js";
import { type Entries, Notation, SCATTERED } from "./entries.js";

export class Row {
  notation = Notation.Grid;
  line = 0;
  width = 0;
  queenCount = 0;
  /** Only the first `queenCount` are this row's: rows are reused. */
  readonly columns: number[] = [];
  /** The row's text, where it holds something that is neither a queen nor an empty square. */
  garbled: string | null = null;
  followsGap = false;
}

export class Grids {
  readonly #entries: Entries;
  readonly #rows: Row[] = [];
  #count = 0;
  #isInGap = false;

  constructor(entries: Entries) {
    this.#entries = entries;
  }

  /** Adds a row, for the caller to fill in. */
  addRow(notation: Notation, line: number): Row {
    if (this.#count > 2 && notation !== Notation.Fen && this.#count >= 2 * this.#width()) {
      this.#emit(this.#firstGap() || this.#width());
    }
    const row = (this.#rows[this.#count++] ??= new Row());
    row.notation = notation;
    row.line = line;
    row.width = row.queenCount = 0;
    row.garbled = null;
    row.followsGap = this.#isInGap;
    this.#isInGap = false;
    return row;
  }

  /** True where a board has begun, and lacks a row of this width. */
  awaits(width: number): boolean {
    return this.#count > 0 && !this.#isInGap && width === this.#width() && this.#count % width > 0;
  }

  gap(): void {
    this.#isInGap = true;
    while (this.#count > 0 && this.#count >= this.#width()) this.#emitFirst();
  }

  end(): void {
    while (this.#count > 0) this.#emitFirst();
  }

  /** Ends a board that holds all the rows, however many they are. */
  endWhole(): void {
    this.#emit(this.#count);
  }

  /** The width that most of the first three rows have, so that one bad row misleads nothing. */
  #width(): number {
    const rows = this.#rows;
    const isFirstOdd = this.#count > 2 && rows[1].width === rows[2].width;
    return rows[isFirstOdd ? 1 : 0].width;
  }

  #firstGap(): number {
    for (let row = 1; row < this.#count; row++) if (this.#rows[row].followsGap) return row;
    return 0;
  }

  #emitFirst(): void {
    const width = this.#width();
    if (this.#count === width) return this.#emit(width);
    const length = this.#firstGap() || this.#count;
    this.#emit(length >= 2 * width ? width : length);
  }

  #emit(length: number): void {
    const rows = this.#rows;
    const width = this.#width();
    let regular = 0;
    while (regular < length && isRegular(rows[regular], width)) regular++;
    if (regular === length && length === width) {
      for (let row = 0; row < length; row++) this.#entries.push(rows[row].columns[0]);
      this.#entries.add(rows[0].notation, rows[0].line, width);
    } else {
      addIrregular(this.#entries, rows.slice(0, length), width);
    }
    this.#count -= length;
    for (let row = 0; row < this.#count; row++) {
      [rows[row], rows[row + length]] = [rows[row + length], rows[row]];
    }
  }
}

function isRegular(row: Row, width: number): boolean {
  return row.width === width && row.queenCount === 1 && row.garbled === null;
}

const queensIn = (row: Row): number[] => row.columns.slice(0, row.queenCount);

function addIrregular(entries: Entries, rows: Row[], width: number): void {
  const [{ notation, line, queenCount, garbled }] = rows;
  if (2 * rows.length <= width && rows.every(isZerosAndOnes)) {
    // Too few for a grid of 0 and 1: these are lists of columns, such as "0,0,0,0".
    for (const row of rows) {
      const ones = new Set(queensIn(row));
      for (let at = 0; at < row.width; at++) entries.push(ones.has(at) ? 1 : 0);
      entries.add(Notation.List, row.line, row.width);
    }
    return;
  }
  // A line of dots on its own is an ellipsis or a rule.
  if (rows.length === 1 && queenCount === 0 && garbled === null) return;

  const flaw = shapeFlaw(rows, width);
  if (flaw) return entries.addFlawed(notation, line, rows.length > 1 ? width : 0, flaw);
  for (const [index, row] of rows.entries()) {
    for (const column of queensIn(row)) {
      entries.push(index);
      entries.push(column);
    }
  }
  entries.add(notation, line, width, SCATTERED);
}

function isZerosAndOnes(row: Row): boolean {
  return row.notation === Notation.BinaryGrid && row.garbled === null;
}

function shapeFlaw(rows: Row[], width: number): string | null {
  for (const [index, row] of rows.entries()) {
    if (row.garbled !== null) {
      return `Row ${index}, ${quote(row.garbled)}, holds something other than queens and empty squares.`;
    }
    if (row.width !== width) {
      return `Row ${index} has ${counted(row.width, "square")}, and other rows have ${width}.`;
    }
  }
  if (rows.length === width) return null;
  return `It has ${counted(rows.length, "row")} of ${counted(width, "square")}, and a board is square.`;
}
