import type { Problem } from "../../queens/problem.js";
import { regionAt } from "../../queens/regions.js";
import { RULE_SETS } from "../../queens/rule-sets.js";
import { strikeSmallerImages } from "./fundamental.js";
import { attacksAt, columnsBelow, countColumns, type Masks } from "./masks.js";
import { narrowByRegions, regionMasks } from "./regions.js";

/** A problem's rules, as forward checking: a queen strikes what it attacks from later rows. */
export class Constraints {
  /** The empty board, with the placed queens' attacks struck from the rows above and below. */
  readonly initial: Masks;
  readonly #n: number;
  readonly #diagonalReach: number;
  readonly #isFundamental: boolean;
  readonly #regions: Masks[] | null;
  /** For each square, the masks of its region. */
  readonly #regionOf: Masks[][] | null;

  constructor({ n, rules, regions, fundamental, queens, blocked }: Problem) {
    this.#n = n;
    this.#diagonalReach = Math.min(RULE_SETS[rules].diagonalReach, n);
    this.#isFundamental = fundamental;
    const masksByRegion = regions && regionMasks(regions);
    this.#regions = masksByRegion;
    this.#regionOf =
      masksByRegion &&
      regions.map((_, row) =>
        regions.map((_, column) => masksByRegion[regionAt(regions, row, column)]),
      );

    const masks = Array.from({ length: n }, () => columnsBelow(n));
    for (const { row, column } of blocked) masks[row] &= ~(1 << column);
    for (const { row, column } of queens) {
      for (let other = 0; other < n; other++) {
        masks[other] &= other === row ? 1 << column : ~this.#attacks(row, column, other);
      }
    }
    this.initial = masks;
  }

  /** The masks after a queen in the first unfilled row, or null if they leave no solution. */
  place(masks: Masks, row: number, column: number): Masks | null {
    const n = this.#n;
    const next = masks.slice();
    next[row] = 1 << column;
    if (this.#isFundamental && row < 2) strikeSmallerImages(next, row);
    let reached = 0;
    for (let later = row + 1; later < n; later++) {
      const mask = next[later] & ~this.#attacks(row, column, later);
      if (mask === 0) return null;
      next[later] = mask;
      reached |= mask;
    }
    if (countColumns(reached) < n - 1 - row) return null;
    return this.#regions && !narrowByRegions(next, row + 1, this.#regions) ? null : next;
  }

  #attacks(row: number, column: number, otherRow: number): number {
    const queen = 1 << column;
    const distance = otherRow > row ? otherRow - row : row - otherRow;
    const lines = distance <= this.#diagonalReach ? attacksAt(queen, distance) : queen;
    return this.#regionOf ? lines | this.#regionOf[row][column][otherRow] : lines;
  }
}
