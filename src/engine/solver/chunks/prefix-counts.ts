// An index's entries, written as moves through the tree of prefixes; docs/solver.md defines them.

import type { Prefix } from "../enumerator/range.js";

/** Stands for the first `count` boards at or after `prefix`. */
export interface IndexEntry {
  readonly prefix: Prefix;
  count: number;
}

// A byte is one of these, plus a column or a number of rows.
const DOWN = 0;
const ENTRY = 32;
const UP = 64;

export function packEntries(entries: readonly IndexEntry[]): Uint8Array {
  const bytes: number[] = [];
  let path: Prefix = new Uint8Array(0);
  for (const { prefix, count } of entries) {
    const last = prefix.length - 1;
    let row = 0;
    while (row < last && path[row] === prefix[row]) row++;
    if (row < path.length) bytes.push(UP + path.length - row);
    while (row < last) bytes.push(DOWN + prefix[row++]);
    bytes.push(ENTRY + prefix[last]);
    let rest = count;
    for (; rest >= 128; rest >>>= 7) bytes.push(128 | (rest & 127));
    bytes.push(rest);
    path = prefix.subarray(0, last);
  }
  return Uint8Array.from(bytes);
}

/** Steps through packed entries. It allocates nothing for those that a reader passes over. */
export class EntryCursor {
  /** The number of boards in earlier entries. */
  first = 0;
  count = 0;
  readonly #columns: number[] = [];
  #depth = 0;
  #at = 0;

  constructor(readonly data: Uint8Array) {}

  get prefix(): Prefix {
    return new Uint8Array(this.#columns.slice(0, this.#depth + 1));
  }

  /** Moves to the next entry, if there is one. */
  next(): boolean {
    const { data } = this;
    while (this.#at < data.length) {
      const move = data[this.#at++];
      if (move >= UP) this.#depth -= move - UP;
      else if (move < ENTRY) this.#columns[this.#depth++] = move - DOWN;
      else {
        this.#columns[this.#depth] = move - ENTRY;
        this.first += this.count;
        this.count = this.#readCount();
        return true;
      }
    }
    return false;
  }

  #readCount(): number {
    let count = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = this.data[this.#at++];
      count |= (byte & 127) << shift;
      if (!(byte & 128)) return count;
    }
  }
}
