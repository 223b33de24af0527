// What a problem adds to a wider one, as a test of the wider one's boards.

import type { BoardRun } from "../../../engine/queens/board.js";
import type { Problem } from "../../../engine/queens/problem.js";
import type { Symmetry } from "../../../engine/queens/symmetry.js";
import { compile, type CompiledProblem } from "../../../engine/solver/compile.js";
import { type Masks, mirrorMask } from "../../../engine/solver/enumerator/masks.js";
import { gather, threadSieve } from "../../../engine/solver/sieve.js";

/** Of the board that starts at `at` in a run. */
type BoardTest = (run: BoardRun, at: number, n: number) => boolean;

export class Filter {
  /** For each row, a bit for each column that its queen may be in. */
  readonly masks: Masks;
  /** The rows whose masks rule out more than the wider problem's do. */
  readonly rows: number[];
  /** False if masks do not say all. */
  readonly isByMasks: boolean;
  readonly #compiled: CompiledProblem;
  readonly #test: BoardTest | null;

  /** A mirrored filter passes the boards whose mirror images belong to the problem. */
  constructor(problem: Problem, wider: Problem, isMirrored: boolean) {
    const widerMasks = masksOf(wider, isMirrored);
    this.masks = masksOf(problem, isMirrored);
    this.rows = [...this.masks.keys()].filter((row) => this.masks[row] !== widerMasks[row]);
    // Neither of these needs mirroring. A symmetric board's image is symmetric too, and the masks
    // already keep fundamental boards out of the mirrored half of a list.
    const { symmetry } = problem;
    this.#compiled = compile(problem);
    this.#test = symmetry && symmetry !== wider.symmetry ? SYMMETRY_TESTS[symmetry] : null;
    this.isByMasks = this.#compiled.hasLastTest === compile(wider).hasLastTest && !this.#test;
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
    return gather(run, this.masks.length, (part) => this.#select(part));
  }

  /** Where each board that passes starts in the run. */
  #select(run: BoardRun): Int32Array {
    const { masks } = this;
    const test = this.#test;
    const starts = this.#compiled.select(run, masks);
    if (!test) return starts;
    let kept = 0;
    for (let board = 0; board < starts.length; board++) {
      if (test(run, starts[board], masks.length)) starts[kept++] = starts[board];
    }
    return starts.subarray(0, kept);
  }
}

function masksOf(problem: Problem, isMirrored: boolean): Masks {
  const masks = compile(problem).statedMasks();
  return isMirrored ? masks.map((mask) => mirrorMask(mask, problem.n)) : masks;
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
