import type { Problem } from "../../queens/problem.js";
import { regionAt } from "../../queens/regions.js";
import { attackAt } from "../../queens/rule-sets.js";
import { orbitOf } from "../../queens/symmetry.js";
import { compile, perProblem } from "../compile.js";
import { columnsBelow, countColumns, lowestColumn, type Masks } from "./masks.js";
import { narrowByRegions, regionMasks } from "./regions.js";

/** A problem's rules, as forward checking: a queen strikes what it attacks from later rows. */
export class Constraints {
  readonly initial: Masks;
  readonly #problem: Problem;
  readonly #n: number;
  /** For each distance in rows, the columns that a queen in column 0 attacks, and one in column 31. */
  readonly #rightwards: number[];
  readonly #leftwards: number[];
  readonly #isFundamental: boolean;
  readonly #regions: Masks[] | null;
  /** For each square, the masks of its region. */
  readonly #regionOf: Masks[][] | null;
  /** For each square in reading order, once it has been asked for. */
  readonly #strikes: (Masks | undefined)[];

  constructor(problem: Problem) {
    const { n, rules, regions, fundamental } = problem;
    this.#problem = problem;
    this.#strikes = new Array<undefined>(n * n);
    this.#n = n;
    this.#rightwards = new Array<number>(n).fill(1);
    this.#leftwards = new Array<number>(n).fill(0);
    for (let rows = 1; rows < n; rows++) {
      for (let columns = 1; columns < n; columns++) {
        if (!attackAt(rules, n, rows, columns)) continue;
        this.#rightwards[rows] |= 1 << columns;
        this.#leftwards[rows] |= 1 << (31 - columns);
      }
    }
    this.#isFundamental = fundamental;
    const masksByRegion = regions && regionMasks(regions);
    this.#regions = masksByRegion;
    this.#regionOf =
      masksByRegion &&
      regions.map((_, row) =>
        regions.map((_, column) => masksByRegion[regionAt(regions, row, column)]),
      );
    this.initial = compile(problem).masks();
  }

  /** What a queen rules out in each row, together with her images if the problem has a symmetry. */
  strikes(row: number, column: number): Masks {
    return (this.#strikes[row * this.#n + column] ??= this.#findStrikes(row, column));
  }

  /** The masks after a queen in the first unfilled row, or null if they leave no solution. */
  place(masks: Masks, row: number, column: number): Masks | null {
    const n = this.#n;
    const next = masks.slice();
    next[row] = 1 << column;
    if (this.#isFundamental && row < 2) strikeSmallerImages(next, row);
    const strikes = this.#problem.symmetry ? this.strikes(row, column) : null;
    let reached = 0;
    for (let later = row + 1; later < n; later++) {
      const mask = next[later] & ~(strikes ? strikes[later] : this.#attacks(row, column, later));
      if (mask === 0) return null;
      next[later] = mask;
      reached |= mask;
    }
    if (countColumns(reached) < n - 1 - row) return null;
    return this.#regions && !narrowByRegions(next, row + 1, this.#regions) ? null : next;
  }

  #findStrikes(row: number, column: number): Masks {
    const strikes = new Array<number>(this.#n).fill(0);
    for (const queen of orbitOf(this.#problem, { row, column })) {
      for (let other = 0; other < this.#n; other++) {
        strikes[other] |=
          other === queen.row
            ? ~(1 << queen.column)
            : this.#attacks(queen.row, queen.column, other);
      }
    }
    return strikes;
  }

  #attacks(row: number, column: number, otherRow: number): number {
    const distance = otherRow > row ? otherRow - row : row - otherRow;
    const lines =
      (this.#rightwards[distance] << column) | (this.#leftwards[distance] >>> (31 - column));
    return this.#regionOf ? lines | this.#regionOf[row][column][otherRow] : lines;
  }
}

export const forwardChecking = perProblem((problem) => new Constraints(problem));

/** Once `row` (0 or 1) has its queen, strikes squares that would give the board a smaller image. */
function strikeSmallerImages(masks: number[], row: number): void {
  const last = masks.length - 1;
  const first = lowestColumn(masks[0]);
  if (row === 0) {
    // No queen on an edge may be nearer to a corner than the first row's.
    for (let other = 1; other <= last; other++) {
      if (other < first || other > last - first) masks[other] &= ~(1 | (1 << last));
    }
    if (last > 0) masks[last] &= columnsBelow(last - first + 1) & ~columnsBelow(first);
  } else if (first === 0) {
    // With a queen in the corner, only the reflection in its diagonal competes.
    for (let other = 2; other < lowestColumn(masks[1]); other++) masks[other] &= ~2;
  }
}
