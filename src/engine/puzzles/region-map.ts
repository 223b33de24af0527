import type { Random } from "../queens/random.js";
import { REGION_LABELS } from "../queens/regions.js";
import { connectedTo, neighboursOf } from "./squares.js";

const UNCLAIMED = -1;
/** A region of one square gives its queen away. */
const MIN_SIZE = 2;

interface Transfer {
  squares: number[];
  to: number;
}

/**
 * A board cut into connected regions, each of which holds one queen of a solution. Here a square is
 * its position in reading order, and a region is the row of its queen.
 */
export class RegionMap {
  readonly #n: number;
  readonly #queens: number[];
  readonly #regionOf: number[];
  readonly #random: Random;

  constructor(solution: readonly number[], random: Random) {
    this.#n = solution.length;
    this.#queens = solution.map((column, row) => row * this.#n + column);
    this.#regionOf = new Array<number>(this.#n * this.#n).fill(UNCLAIMED);
    this.#random = random;
    this.#queens.forEach((queen, region) => (this.#regionOf[queen] = region));
    this.#grow();
  }

  rows(): string[] {
    const labels = this.#regionOf.map((region) => REGION_LABELS[region]).join("");
    return this.#queens.map((_, row) => labels.slice(row * this.#n, (row + 1) * this.#n));
  }

  /**
   * Moves a square of an unwanted solution to another region, where that solution then has two
   * queens. False if no square can move.
   */
  exclude(other: readonly number[]): boolean {
    const transfers = other
      .map((column, row) => row * this.#n + column)
      .filter((square) => !this.#queens.includes(square))
      .flatMap((square) => this.#transferOf(square) ?? []);
    if (transfers.length === 0) return false;
    // Small transfers keep the shapes, and chance keeps one square from going back and forth.
    const costs = transfers.map(({ squares }) => squares.length * this.#random.fraction());
    const { squares, to } = transfers[costs.indexOf(Math.min(...costs))];
    for (const square of squares) this.#regionOf[square] = to;
    return true;
  }

  /** A square leaves with its shortest path to the border, and with all that this cuts off. */
  #transferOf(square: number): Transfer | null {
    const regionOf = this.#regionOf;
    const region = regionOf[square];
    const queen = this.#queens[region];
    const paths = new Map([[square, [square]]]);
    for (const [end, path] of paths) {
      for (const next of this.#random.shuffled(neighboursOf(end, this.#n))) {
        if (next === queen || paths.has(next)) continue;
        if (regionOf[next] === region) {
          paths.set(next, [...path, next]);
          continue;
        }
        const kept = connectedTo(
          queen,
          this.#n,
          (other) => regionOf[other] === region && !path.includes(other),
        );
        if (kept.size < MIN_SIZE) return null;
        const squares = [...regionOf.keys()].filter(
          (at) => regionOf[at] === region && !kept.has(at),
        );
        return { squares, to: regionOf[next] };
      }
    }
    return null;
  }

  /** Regions grow at different rates: equal ones look dull, and leave far more solutions. */
  #grow(): void {
    const random = this.#random;
    const regionOf = this.#regionOf;
    const borders = this.#queens.map((queen) => neighboursOf(queen, this.#n));
    const claim = (region: number): void => {
      const border = borders[region].filter((square) => regionOf[square] === UNCLAIMED);
      borders[region] = border;
      if (border.length === 0) return;
      const square = border[random.below(border.length)];
      regionOf[square] = region;
      border.push(...neighboursOf(square, this.#n));
    };
    const regions = random.shuffled([...this.#queens.keys()]);
    for (let size = 1; size < MIN_SIZE; size++) regions.forEach(claim);
    const turns = regions.flatMap((region, rank) =>
      new Array<number>(1 + rank * rank).fill(region),
    );
    while (regionOf.includes(UNCLAIMED)) claim(turns[random.below(turns.length)]);
  }
}
