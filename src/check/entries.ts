// Everything in a text that may be a board, as it was written. What n is, and whether columns count
// from 0 or 1, is known only at the end, so entries are packed into typed arrays until then.

import type { Square } from "../queens/board.js";
import type { Segment } from "./segments.js";

export enum Notation {
  Grid,
  BinaryGrid,
  Fen,
  Algebraic,
  Unknown,
  // These may count from 0 or from 1.
  List,
  Digits,
  Pairs,
}

export const isNumeric = (notation: Notation): boolean => notation >= Notation.List;

/** Larger numbers are stored as this one. They are off every board. */
export const MAX_NUMBER = 0xffff;

/** What a reader makes of some text. It has `columns`, or else `squares` or a `flaw`. */
export interface Entry {
  notation: Notation;
  /** The n that it suggests, or 0. */
  size: number;
  columns?: number[];
  /** Where the rows do not have one queen each. An algebraic square's row is its rank. */
  squares?: Square[];
  flaw?: string;
  /** What else it may be. Only the whole text can tell. */
  doubt?: "header" | "number" | "remark" | "empty";
  /** The words before it, with each number as "#". */
  label?: string;
  /** Writes another board in the same way. */
  write?: (columns: number[], base: number) => string;
}

export const EMPTY = "It is empty.";

const [END, LINE, SIZE, NOTATION, FIELDS] = [0, 1, 2, 3, 4];

export class Entries {
  count = 0;
  /** Every entry's columns, end to end. They take a byte each until one needs more. */
  numbers: Uint8Array | Uint16Array = new Uint8Array(1024);
  /** Once set, a list's first number is its position in the text, and is no longer read. */
  areListsNumbered = false;
  /** The entries that are more than their columns, with the text of those in doubt. */
  readonly irregular = new Map<number, Entry & { segments: Segment[] }>();
  readonly writers: Entry["write"][] = [];
  #fields = new Uint32Array(64 * FIELDS);

  add(entry: Entry, line: number, segments: Segment[] = []): void {
    const { notation, size, columns = [], doubt, write } = entry;
    let end = this.count === 0 ? 0 : this.#fields[(this.count - 1) * FIELDS + END];
    if (end + columns.length > this.numbers.length)
      this.numbers = grown(this.numbers, end + columns.length);
    for (let row = 0; row < columns.length; row++) {
      const column = columns[row];
      if (column > 0xff && this.numbers instanceof Uint8Array)
        this.numbers = new Uint16Array(this.numbers);
      this.numbers[end++] = column < MAX_NUMBER ? column : MAX_NUMBER;
    }
    if (doubt || !entry.columns)
      this.irregular.set(this.count, { ...entry, segments: doubt ? segments : [] });
    if (write && size > 3 && doubt !== "header") this.writers[notation] ??= write;
    const at = this.count++ * FIELDS;
    if (at === this.#fields.length) this.#fields = grown(this.#fields, at);
    this.#fields[at + END] = end;
    this.#fields[at + LINE] = line;
    this.#fields[at + SIZE] = size;
    this.#fields[at + NOTATION] = notation;
  }

  /** Where its columns begin in `numbers`, or -1 if it has none. */
  start(entry: number): number {
    const start = entry === 0 ? 0 : this.#fields[(entry - 1) * FIELDS + END];
    return start === this.#fields[entry * FIELDS + END] ? -1 : start + this.#skipped(entry);
  }

  columns(entry: number): number[] {
    const start = this.start(entry);
    return start < 0 ? [] : Array.from(this.numbers.subarray(start, start + this.size(entry)));
  }

  line(entry: number): number {
    return this.#fields[entry * FIELDS + LINE];
  }

  size(entry: number): number {
    return this.#fields[entry * FIELDS + SIZE] - this.#skipped(entry);
  }

  notation(entry: number): Notation {
    return this.#fields[entry * FIELDS + NOTATION];
  }

  /** What its columns count from, in a text whose numbered columns count from `textBase`. */
  base(entry: number, textBase: number | null): number {
    return isNumeric(this.notation(entry)) ? (textBase ?? 0) : 0;
  }

  #skipped(entry: number): number {
    return this.areListsNumbered && this.notation(entry) === Notation.List ? 1 : 0;
  }
}

/** A copy with room for twice `length`. */
export function grown<List extends Uint8Array | Uint16Array | Uint32Array>(
  list: List,
  length: number,
): List {
  const larger = new (list.constructor as new (length: number) => List)(2 * length);
  larger.set(list);
  return larger;
}

/** How often each value occurs, with the most frequent first. */
export function tally<Value>(values: Iterable<Value>): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
