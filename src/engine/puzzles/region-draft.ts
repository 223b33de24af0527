import type { Square } from "../queens/board.js";
import { parseProblem, type Problem } from "../queens/problem.js";
import { REGION_LABELS } from "../queens/regions.js";
import { Grid } from "../solver/one/grid.js";
import { Candidates } from "./candidates.js";
import { allSquares, connectedTo, neighboursOf } from "./squares.js";

export const UNASSIGNED = -1;

/**
 * Connected regions, each round one queen of a solution, that may not cover the board yet. Here a
 * square is its position in reading order, and a region is the row of its queen.
 */
export class RegionDraft {
  readonly n: number;
  regionOf: number[];
  readonly #queens: number[];
  readonly #squares: Square[];
  readonly #emptyBoard: Problem;

  constructor(solution: readonly number[]) {
    const n = solution.length;
    this.n = n;
    this.#queens = solution.map((column, row) => row * n + column);
    this.#squares = allSquares(n);
    this.#emptyBoard = parseProblem({ n, rules: "NO_TOUCH" });
    this.regionOf = this.#squares.map((_, square) => this.#queens.indexOf(square));
  }

  squaresOf(region: number): number[] {
    const squares: number[] = [];
    this.regionOf.forEach((other, square) => other === region && squares.push(square));
    return squares;
  }

  sizes(): number[] {
    const sizes = new Array<number>(this.n).fill(0);
    for (const region of this.regionOf) if (region !== UNASSIGNED) sizes[region]++;
    return sizes;
  }

  /** A region for each side on which the square touches one. */
  regionsBeside(square: number): number[] {
    return neighboursOf(square, this.n)
      .map((other) => this.regionOf[other])
      .filter((region) => region !== UNASSIGNED);
  }

  /** What a region loses with a square: that, and all that it cuts off. Null if too little stays. */
  lostWith(square: number, minSize: number): number[] | null {
    const { regionOf } = this;
    const region = regionOf[square];
    const queen = this.#queens[region];
    if (square === queen) return null;
    const kept = connectedTo(queen, this.n, (at) => at !== square && regionOf[at] === region);
    return kept.size < minSize ? null : this.squaresOf(region).filter((at) => !kept.has(at));
  }

  /** The start of a game in which the unassigned squares are blocked. */
  candidates(): Candidates {
    const blocked = this.#squares.filter((_, square) => this.regionOf[square] === UNASSIGNED);
    return Candidates.of(new Grid({ ...this.#emptyBoard, regions: this.#rows(), blocked }), []);
  }

  /** For a draft that covers the board. */
  toProblem(): Problem {
    return parseProblem({ ...this.#emptyBoard, regions: this.#rows() });
  }

  #rows(): string[] {
    const rows = new Array<string>(this.n).fill("");
    this.regionOf.forEach((region, square) => {
      rows[this.#squares[square].row] += REGION_LABELS[Math.max(region, 0)];
    });
    return rows;
  }
}
