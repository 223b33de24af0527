// A problem as searches and filters need it. They take its constraints from here, so all agree.

import type { BoardRun, Square } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { isImpossibleSize } from "../queens/rule-sets.js";
import { attackBetween, suitsSymmetry } from "../queens/rules.js";
import { linesOfSmallerImage, orbitOf, type QueenIn } from "../queens/symmetry.js";
import { columnsBelow, type Masks } from "./enumerator/masks.js";
import { threadSieve } from "./sieve.js";

/** Makes a function do its work once for each problem, for as long as that problem is in use. */
export function perProblem<Value>(make: (problem: Problem) => Value): typeof make {
  const made = new WeakMap<Problem, Value>();
  return (problem) => made.get(problem) ?? made.set(problem, make(problem)).get(problem)!;
}

/** Masks and runs are for n up to 32. All else also serves the search for one board, up to 64. */
export class CompiledProblem {
  /** True if a board that uses open squares and has no attack must still pass a last test. */
  readonly hasLastTest: boolean;
  #open?: Uint8Array;

  constructor(readonly problem: Problem) {
    this.hasLastTest = problem.fundamental;
  }

  /** For each square in reading order, 1 if it may hold a queen. A square's images are open if it is. */
  get open(): Uint8Array {
    return (this.#open ??= openSquares(this.problem));
  }

  /** True if the mirror image of each solution is another solution, so that half of them tell all. */
  get isOwnMirrorImage(): boolean {
    const { n, regions } = this.problem;
    const imageOf = (at: number): number => at + n - 1 - 2 * (at % n);
    if (n === 1 || this.hasLastTest) return false;
    if (!this.open.every((isOpen, at, open) => isOpen === open[imageOf(at)])) return false;
    // Each region's image must be one region, so there are no more pairs of labels than labels.
    const labels = [...(regions?.join("") ?? "")];
    return new Set(labels.map((label, at) => label + labels[imageOf(at)])).size <= n;
  }

  /** The open squares of each row. */
  masks(): Masks {
    const { n } = this.problem;
    const masks = new Array<number>(n).fill(0);
    this.open.forEach((isOpen, at) => (masks[(at / n) | 0] |= isOpen << (at % n)));
    return masks;
  }

  /**
   * Masks with nothing inferred from attacks, which is enough for boards that are known to have none.
   * They rule out squares in as few rows as they can.
   */
  statedMasks(): Masks {
    const { n, queens, blocked, fundamental } = this.problem;
    const masks = new Array<number>(n).fill(columnsBelow(n));
    for (const { row, column } of queens) masks[row] &= 1 << column;
    for (const { row, column } of blocked) masks[row] &= ~(1 << column);
    // A fundamental board starts left of the middle, unless it has only one square.
    if (fundamental) masks[0] &= columnsBelow(Math.max(n >> 1, 1));
    return masks;
  }

  /** Where each board of a short run starts that lies within the masks and passes the last test. */
  select(run: BoardRun, masks: Masks): Int32Array {
    return threadSieve().select(run, masks, this.problem.fundamental);
  }

  /** The lines of a partial board whose queens already fail the last test, if there are such. */
  failingLines(queenIn: QueenIn): number[] | null {
    return this.problem.fundamental ? linesOfSmallerImage(this.problem.n, queenIn) : null;
  }
}

export const compile = perProblem((problem) => new CompiledProblem(problem));

/** A stored search for one board numbers these squares, so a released problem must keep them. */
function openSquares(problem: Problem): Uint8Array {
  const { n, rules, queens, blocked, symmetry } = problem;
  const open = new Uint8Array(n * n);
  if (isImpossibleSize(rules, n)) return open;
  open.fill(1);
  const close = (square: Square): void => {
    for (const { row, column } of orbitOf(problem, square)) open[row * n + column] = 0;
  };
  blocked.forEach(close);
  if (queens.length === 0 && !symmetry) return open;
  for (let at = 0; at < n * n; at++) {
    const square = { row: (at / n) | 0, column: at % n };
    if (open[at] && (isAttacked(problem, square) || !suitsSymmetry(problem, square))) close(square);
  }
  return open;
}

function isAttacked(problem: Problem, square: Square): boolean {
  return problem.queens.some(
    (queen) =>
      (queen.row !== square.row || queen.column !== square.column) &&
      attackBetween(problem, queen, square) !== null,
  );
}
