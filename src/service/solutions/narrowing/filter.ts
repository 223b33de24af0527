// What a problem adds to a wider one, as a test of the wider one's boards.

import { type BoardRun, joinRuns } from "../../../engine/queens/board.js";
import type { Problem } from "../../../engine/queens/problem.js";
import type { Symmetry } from "../../../engine/queens/symmetry.js";
import { columnsBelow } from "../../../engine/solver/enumerator/masks.js";
import { SIEVE_BOARDS, threadSieve } from "../../../engine/solver/sieve.js";

/** Of the board that starts at `at` in a run. */
type BoardTest = (run: BoardRun, at: number, n: number) => boolean;

export class Filter {
  /** For each row, a bit for each column that its queen may be in. */
  readonly masks: number[];
  /** The rows whose masks rule out more than the wider problem's do. */
  readonly rows: number[];
  /** False if masks do not say all. */
  readonly isByMasks: boolean;
  readonly #fundamental: boolean;
  readonly #test: BoardTest | null;

  /** A mirrored filter passes the boards whose mirror images belong to the problem. */
  constructor(problem: Problem, wider: Problem, isMirrored: boolean) {
    const widerMasks = masksOf(wider, isMirrored);
    this.masks = masksOf(problem, isMirrored);
    this.rows = [...this.masks.keys()].filter((row) => this.masks[row] !== widerMasks[row]);
    // Neither of these needs mirroring. A symmetric board's image is symmetric too, and the masks
    // already keep fundamental boards out of the mirrored half of a list.
    const { fundamental, symmetry } = problem;
    this.#fundamental = fundamental;
    this.#test = symmetry && symmetry !== wider.symmetry ? SYMMETRY_TESTS[symmetry] : null;
    this.isByMasks = !fundamental && !this.#test;
  }

  /** How many boards of a short run pass. Adds their queens to `squares`; `whole` is the run's tally. */
  count(run: BoardRun, squares: Int32Array, whole?: Uint16Array): number {
    const n = this.masks.length;
    const kept = this.#select(run).length;
    threadSieve().tally(n, kept, run.length / n, squares, whole);
    return kept;
  }

  /** The boards that pass. */
  apply(run: BoardRun): BoardRun {
    const n = this.masks.length;
    const runs: BoardRun[] = [];
    for (let from = 0; from < run.length; from += SIEVE_BOARDS * n) {
      const starts = this.#select(run.subarray(from, from + SIEVE_BOARDS * n));
      const kept = new Uint8Array(starts.length * n);
      for (let board = 0, to = 0; board < starts.length; board++) {
        for (let at = from + starts[board], end = at + n; at < end;) kept[to++] = run[at++];
      }
      runs.push(kept);
    }
    return joinRuns(runs);
  }

  /** Where each board that passes starts in the run. */
  #select(run: BoardRun): Int32Array {
    const { masks } = this;
    const test = this.#test;
    const starts = threadSieve().select(run, masks, this.#fundamental);
    if (!test) return starts;
    let kept = 0;
    for (let board = 0; board < starts.length; board++) {
      if (test(run, starts[board], masks.length)) starts[kept++] = starts[board];
    }
    return starts.subarray(0, kept);
  }
}

function masksOf({ n, queens, blocked, fundamental }: Problem, isMirrored: boolean): number[] {
  const bit = (column: number): number => 1 << (isMirrored ? n - 1 - column : column);
  const masks = new Array<number>(n).fill(columnsBelow(n));
  for (const { row, column } of queens) masks[row] &= bit(column);
  for (const { row, column } of blocked) masks[row] &= ~bit(column);
  // A fundamental board starts left of the middle, unless it has only one square.
  for (let column = Math.max(n >> 1, 1); fundamental && column < n; column++) {
    masks[0] &= ~bit(column);
  }
  return masks;
}

const SYMMETRY_TESTS: Record<Symmetry, BoardTest> = {
  HALF_TURN(run, at, n) {
    for (let row = 0; row < n; row++) {
      if (run[at + n - 1 - row] !== n - 1 - run[at + row]) return false;
    }
    return true;
  },
  QUARTER_TURN(run, at, n) {
    for (let row = 0; row < n; row++) if (run[at + run[at + row]] !== n - 1 - row) return false;
    return true;
  },
};
