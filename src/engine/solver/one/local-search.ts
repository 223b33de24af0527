// A random solution of an empty board, by Sosič and Gu's local search. The board is always a
// permutation, so only diagonals can clash. A greedy start leaves a few dozen clashes at any n, and
// swaps of two rows' queens remove them. Backtracking, as for constraints, would not reach n=1,000.

import type { Random } from "../../queens/random.js";

/** How many columns a row tries at the start, before it accepts a clash. */
const GREEDY_TRIES = 16;
/** A small board often has no swap that helps. After this many tries a row, it starts again. */
const SWAPS_PER_ROW = 32;

/** How many queens stand on each diagonal. */
class Diagonals {
  /** The pairs of queens that attack each other. */
  clashes = 0;
  readonly #rising: Int32Array;
  readonly #falling: Int32Array;

  constructor(private readonly n: number) {
    this.#rising = new Int32Array(2 * n);
    this.#falling = new Int32Array(2 * n);
  }

  /** A queen on the square itself counts twice. */
  queensThrough(row: number, column: number): number {
    return this.#rising[row + column] + this.#falling[this.n + row - column];
  }

  add(row: number, column: number): void {
    this.clashes += this.#rising[row + column]++ + this.#falling[this.n + row - column]++;
  }

  remove(row: number, column: number): void {
    this.clashes -= --this.#rising[row + column] + --this.#falling[this.n + row - column];
  }
}

/** Null for n=2 and n=3, which have no solution. */
export function searchLocally(n: number, random: Random): number[] | null {
  if (n === 2 || n === 3) return null;
  for (;;) {
    const diagonals = new Diagonals(n);
    const board = placeGreedily(n, diagonals, random);
    if (removeClashes(board, diagonals, random)) return board;
  }
}

function placeGreedily(n: number, diagonals: Diagonals, random: Random): number[] {
  const board = [...Array(n).keys()];
  for (let row = 0; row < n; row++) {
    for (let tries = 0; tries < GREEDY_TRIES; tries++) {
      const other = row + random.below(n - row);
      [board[row], board[other]] = [board[other], board[row]];
      if (diagonals.queensThrough(row, board[row]) === 0) break;
    }
    diagonals.add(row, board[row]);
  }
  return board;
}

/** Swaps attacked queens with random others, and undoes each swap that adds clashes. */
function removeClashes(board: number[], diagonals: Diagonals, random: Random): boolean {
  const n = board.length;
  function swap(a: number, b: number): void {
    for (const row of [a, b]) diagonals.remove(row, board[row]);
    [board[a], board[b]] = [board[b], board[a]];
    for (const row of [a, b]) diagonals.add(row, board[row]);
  }
  let row = 0;
  for (let tries = 0; diagonals.clashes > 0 && tries < SWAPS_PER_ROW * n; tries++) {
    do row = (row + 1) % n;
    while (diagonals.queensThrough(row, board[row]) === 2);
    const other = (row + 1 + random.below(n - 1)) % n;
    const before = diagonals.clashes;
    swap(row, other);
    if (diagonals.clashes > before) swap(row, other);
  }
  return diagonals.clashes === 0;
}
