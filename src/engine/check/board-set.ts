// The two tests that every board goes through. Neither allocates, as there may be millions.

import { MAX_PLAIN_N } from "../queens/problem.js";

/** For each column and diagonal, the number of the last test that found a queen on it. */
const marks = new Float64Array(5 * MAX_PLAIN_N);
let tests = 0;

export function isSolution(columns: number[], base: number): boolean {
  const n = columns.length;
  const test = ++tests;
  for (let row = 0; row < n; row++) {
    const column = columns[row] - base;
    if (column < 0 || column >= n) return false;
    const rising = n + row + column;
    const falling = 4 * n + row - column;
    if (marks[column] === test || marks[rising] === test || marks[falling] === test) return false;
    marks[column] = marks[rising] = marks[falling] = test;
  }
  return true;
}

/** A hash set of boards of size n that stay where they are, among some numbers. */
export class BoardSet {
  /** Open addressing. A slot is a board's start in the numbers, which is never 0, and its index. */
  readonly #slots: Uint32Array;

  constructor(
    private readonly numbers: Int32Array,
    private readonly n: number,
    capacity: number,
  ) {
    this.#slots = new Uint32Array(2 * 2 ** Math.ceil(Math.log2(1.5 * capacity + 1)));
  }

  /** Adds the board at `start`, and returns the index under which it was first added. */
  add(start: number, index: number): number {
    const slot = this.#find(this.numbers, start);
    if (this.#slots[slot] !== 0) return this.#slots[slot + 1];
    this.#slots[slot] = start;
    return (this.#slots[slot + 1] = index);
  }

  has(boards: ArrayLike<number>, start = 0): boolean {
    return this.#slots[this.#find(boards, start)] !== 0;
  }

  /** The board's slot, or the empty one where it belongs. */
  #find(boards: ArrayLike<number>, start: number): number {
    const { n, numbers } = this;
    let hash = 0;
    for (let row = 0; row < n; row++) hash = Math.imul(hash ^ boards[start + row], 0x9e3779b1);
    const mask = this.#slots.length - 2;
    for (let slot = (hash ^ (hash >>> 15)) & mask; ; slot = (slot + 2) & mask) {
      const other = this.#slots[slot];
      let row = 0;
      while (other > 0 && row < n && numbers[other + row] === boards[start + row]) row++;
      if (other === 0 || row === n) return slot;
    }
  }
}
