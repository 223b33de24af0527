// What one notation makes of a text. What n is, and whether columns count from 0 or 1, is known only
// at the end. Until then, entries that are alike share a group, and their columns are packed into one
// typed array, which holds millions of boards.

import { isSolution } from "./board-set.js";
import { type Entry, MAX_NUMBER, type Read } from "./entry.js";
import { type Format, FORMATS } from "../queens/check-formats.js";
import { gridReader, readFen } from "./grids.js";
import { listReader, readDigits } from "./lists.js";
import type { Segment } from "./segments.js";
import { readPairs, readSquares } from "./squares.js";

/** Each notation reads a text by itself. Some first learn from a sample how it is written. */
const READERS: Record<Format, (sample: Segment[]) => Read> = {
  GRID: gridReader,
  COLUMNS: listReader,
  FEN: () => (segments) => segments.flatMap(readFen),
  ALGEBRAIC: () => (segments) => segments.flatMap(readSquares),
  PAIRS: () => readPairs,
  DIGITS: () => (segments) => segments.flatMap(readDigits),
};
/** Once so many boards are like an earlier one, the way in which the text is written is known. */
const ENOUGH_ALIKE = 100;

/** The first of `count` entries that differ only in their columns. An unsure one stands alone. */
export interface Group extends Entry {
  index: number;
  count: number;
  start: number;
  /** What its numbers count from, if they show it. */
  base: number | null;
  isSolution: boolean;
}

/** A record in the numbers is its group's index, its line, and then its columns less the base. */
export const COLUMNS_AT = 2;

export class Entries {
  /** Where each entry's record starts. */
  readonly all: number[] = [];
  readonly groups: Group[] = [];
  /** The segments that are no part of a sure board. */
  readonly rest: Segment[] = [];
  /** The end of the last batch, which the next must start with. */
  pending: Segment[] = [];
  /** By the number of a line: true if it holds a sure board, or a part of one. */
  readonly isRead: boolean[] = [];
  numbers = new Int32Array(1024);
  #end = 0;
  #read: Read | undefined;
  #latest: Group | undefined;
  readonly #shared = new Map<string, Group>();

  constructor(readonly format: Format) {}

  read(batch: Segment[], isLast = true): this {
    if (!this.#read || this.all.length - this.groups.length < ENOUGH_ALIKE)
      this.#read = READERS[this.format](batch);
    const found = this.#read(batch);
    // The last board may go on in the next batch, and may decide where the one before it ends.
    const first = batch[0]?.index;
    const end = isLast ? Infinity : (found.at(-2)?.segments[0].index ?? first);
    const isTaken: boolean[] = [];
    for (const entry of found)
      if (entry.segments[0].index < end && this.add(entry))
        for (const { index } of entry.segments) isTaken[index - first] = true;
    this.pending = [];
    for (const segment of batch)
      if (segment.index >= end) this.pending.push(segment);
      else if (segment.text && !isTaken[segment.index - first]) this.rest.push(segment);
    return this;
  }

  /** False if the entry is unsure. */
  add(entry: Entry): boolean {
    const { columns = [], segments } = entry;
    const group = this.#groupFor(entry);
    const start = this.#end;
    this.#end += COLUMNS_AT + columns.length;
    if (this.#end > this.numbers.length) {
      const full = this.numbers;
      (this.numbers = new Int32Array(2 * this.#end)).set(full);
    }
    const { numbers } = this;
    numbers[start] = group.index;
    numbers[start + 1] = segments[0].line;
    for (let row = 0; row < columns.length; row++)
      numbers[start + COLUMNS_AT + row] = Math.min(columns[row] - (group.base ?? 0), MAX_NUMBER);
    group.count++;
    this.all.push(start);
    if (!group.isUnsure) for (const { line } of segments) this.isRead[line] = true;
    return !group.isUnsure;
  }

  readonly groupOf = (record: number): Group => this.groups[this.numbers[record]];
  readonly lineOf = (record: number): number => this.numbers[record + 1];

  /** From 0, in a text whose numbers count from `textBase`. None unless each row has one queen. */
  columns(record: number, textBase: number | null): number[] {
    const group = this.groupOf(record);
    const shift = (group.base ?? 0) - (textBase ?? 0);
    return group.columns?.map((_, row) => this.numbers[record + COLUMNS_AT + row] + shift) ?? [];
  }

  #groupFor(entry: Entry): Group {
    const { size, columns, flaw, label } = entry;
    const base = FORMATS[this.format].isNumeric ? baseOf(entry) : null;
    const solves = !!columns?.length && !flaw && isSolution(columns, base ?? 0);
    const isUnsure = size < 4 || (!solves && entry.isUnsure);
    const isPlain = columns && !isUnsure && !flaw;
    const latest = this.#latest;
    const isAlike = latest?.size === size && latest.base === base && latest.label === label;
    if (isPlain && isAlike && latest.isSolution === solves) return latest;
    const key = `${size} ${base} ${solves} ${label}`;
    let group = isPlain ? this.#shared.get(key) : undefined;
    if (!group) {
      const [index, start] = [this.groups.length, this.#end];
      group = { ...entry, isUnsure, index, count: 0, start, base, isSolution: solves };
      this.groups.push(group);
    }
    if (isPlain) this.#shared.set(key, (this.#latest = group));
    return group;
  }
}

function baseOf({ size, columns = [], squares }: Entry): number | null {
  if (squares) return Number(squares.every(({ row, column }) => row * column > 0));
  const hasLast = columns.includes(size);
  return hasLast === columns.includes(0) ? null : Number(hasLast);
}
