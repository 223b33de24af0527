// Everything in a text that may be a board. What n is, and whether columns count from 0 or 1, is
// known only at the end. Until then, entries that are alike share a group, and their columns are
// packed into one typed array, which holds millions of boards.

import type { Square } from "../queens/board.js";
import { isSolution } from "./board-set.js";
import { Lines } from "./lines.js";
import type { Segment } from "./segments.js";

export enum Notation {
  Grid = "grids of queens and empty squares",
  Fen = "FEN",
  Algebraic = "algebraic squares, with rank 1 at the bottom",
  List = "column lists",
  Digits = "digit strings",
  Pairs = "(row, column) pairs",
  Unknown = "text in no known notation",
}

/** What a reader makes of some text. Even one with a `flaw` may have `columns` or `squares`. */
export interface Entry {
  notation: Notation;
  /** The n that it suggests, or 0. */
  size: number;
  columns?: number[];
  /** Where the rows do not have one queen each. An algebraic square's row is its rank. */
  squares?: Square[];
  flaw?: string;
  isGarbled?: boolean;
  /** Of a grid that has `squares`: the rows that have the usual width, and one queen. */
  cleanRows?: number;
  /** What else it may be. Only the whole text can tell. */
  doubt?: "header" | "number" | "remark" | "empty";
  /** The words before it, with each number as "#". */
  label?: string;
  /** A grid's queen and empty square. */
  symbols?: string[];
}

/** The first of `count` entries that differ only in their columns. One in doubt stands alone. */
export interface Group extends Entry {
  index: number;
  count: number;
  start: number;
  segments: Segment[];
  /** What its numbers count from, if they show it. */
  base: number | null;
  isSolution: boolean;
}

export const EMPTY = "It is empty.";
/** Larger numbers are stored as this one. They are off every board. */
export const MAX_NUMBER = 0xffff;

export const isGrid = ({ notation }: Entry): boolean => notation === Notation.Grid;
export const isNumeric = ({ notation }: Entry): boolean =>
  notation === Notation.List || notation === Notation.Digits || notation === Notation.Pairs;
export const unreadable = (flaw: string): Entry => ({ notation: Notation.Unknown, size: 0, flaw });

/** A record in the numbers is its group's index, its line, and then its columns less the base. */
export const COLUMNS_AT = 2;

export class Entries {
  /** Where each entry's record starts. */
  readonly all: number[] = [];
  readonly groups: Group[] = [];
  readonly lines = new Lines();
  numbers = new Int32Array(1024);
  /** True where each list began with its position in the text, which is left out. */
  areListsNumbered = false;
  /** The latest entry that is in no doubt, as it was written. */
  last: Entry | null = null;
  #end = 0;
  readonly #sharedBySize: Group[][] = [];

  add(entry: Entry, segments: Segment[]): void {
    if (!entry.doubt) this.last = entry;
    if (entry.notation === Notation.List && this.areListsNumbered)
      entry = { ...entry, size: entry.size - 1, columns: entry.columns?.slice(1) };
    const { columns = [] } = entry;
    const group = this.#groupFor(entry, segments);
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
    if (!entry.doubt) for (const segment of segments) this.lines.read(segment);
  }

  readonly groupOf = (record: number): Group => this.groups[this.numbers[record]];
  readonly lineOf = (record: number): number => this.numbers[record + 1];

  /** From 0, in a text whose numbers count from `textBase`. None unless each row has one queen. */
  columns(record: number, textBase: number | null): number[] {
    const group = this.groupOf(record);
    const shift = isNumeric(group) ? (group.base ?? 0) - (textBase ?? 0) : 0;
    return group.columns?.map((_, row) => this.numbers[record + COLUMNS_AT + row] + shift) ?? [];
  }

  #groupFor(entry: Entry, segments: Segment[]): Group {
    const { notation, size, columns, doubt, flaw, symbols } = entry;
    const base = isNumeric(entry) ? baseOf(entry) : null;
    const solves = !!columns?.length && !flaw && isSolution(columns, base ?? 0);
    const shared = columns && !doubt && !flaw ? (this.#sharedBySize[size] ??= []) : [];
    for (const group of shared) {
      const isAlike = group.notation === notation && group.symbols?.[0] === symbols?.[0];
      if (isAlike && group.base === base && group.isSolution === solves) return group;
    }
    const [index, start] = [this.groups.length, this.#end];
    shared.push({ ...entry, index, count: 0, start, segments, base, isSolution: solves });
    return (this.groups[index] = shared[shared.length - 1]);
  }
}

function baseOf({ size, columns = [], squares }: Entry): number | null {
  if (squares) return Number(squares.every(({ row, column }) => row * column > 0));
  const hasLast = columns.includes(size);
  return hasLast === columns.includes(0) ? null : Number(hasLast);
}

/** How often each value occurs, with the most frequent first. */
export function tally<Value>(values: Value[]): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
