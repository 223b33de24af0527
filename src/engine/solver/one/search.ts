// A depth-first search that takes the group with the fewest choices first, leaning towards groups
// that have often run out of them. It learns no clauses: a step costs a few word operations, and
// that beats a clause-learning solver on the hard published problems (bench/suites/one.js).
//
// Released puzzles depend on the order of its choices: which group comes next, each draw from
// `random`, and the work that is counted. A change to any of them changes the puzzle that a seed
// gives, so it needs a new generator version, beside a search that still serves the old ones.

import type { Random } from "../../queens/random.js";
import type { Steps } from "../steps.js";
import type { Grid, SquareSet } from "./grid.js";
import { Pairing } from "./pairing.js";
import { Position, SETTLED } from "./position.js";

/** A part of a search: the solutions that use only these candidates. */
export interface Cube {
  readonly open: SquareSet;
  /** Its share of the whole search, if all the choices of a group cost the same. */
  readonly share: number;
}

/** Is called at each solution, which it may read with `board`, and says whether to go on. */
export type Visitor = () => boolean;

/** Pairing regions at every step is dear, so it waits until this much work has found nothing. */
const WORK_BEFORE_PAIRING = 8_000_000;
/** A few milliseconds. */
const WORK_PER_STEP = 1_000_000;

export const shareOf = (cubes: readonly Cube[]): number =>
  cubes.reduce((sum, { share }) => sum + share, 0);

export class Search {
  /** How often each group has run out of candidates. */
  readonly failures: Uint32Array;
  readonly #random: Random;
  readonly #position: Position;
  readonly #pairings: Pairing[];
  /** The queens that are being tried, and the share that each leaves to its group's other choices. */
  readonly #tried: number[] = [];
  readonly #sharesLeft: number[] = [];
  #share = 0;
  #limit = 0;
  #workAtLastSolution = 0;
  #visit: Visitor = () => false;
  #rest: Cube[] = [];

  constructor(
    readonly grid: Grid,
    random: Random,
  ) {
    this.failures = new Uint32Array(grid.groupCount);
    this.#random = random;
    this.#position = new Position(grid);
    this.#pairings = [new Pairing(grid, 0, 1)];
    if (grid.families.length > 2) {
      this.#pairings.push(new Pairing(grid, 0, 2), new Pairing(grid, 1, 2));
    }
  }

  /** All the work done so far. A unit takes a few nanoseconds. */
  get work(): number {
    return this.#position.work;
  }

  /**
   * Visits the cube's solutions until `work` reaches `limit` or the visitor says to stop. Returns
   * disjoint cubes that hold every solution not visited, the deepest last.
   */
  explore(cube: Cube, limit: number, visit: Visitor): Cube[] {
    if (this.#begin(cube, limit, visit)) this.#runUntil(Infinity);
    return this.#rest.reverse();
  }

  *exploreInSteps(cube: Cube, limit: number, visit: Visitor): Steps<Cube[]> {
    if (this.#begin(cube, limit, visit)) while (this.#runUntil(this.work + WORK_PER_STEP)) yield;
    return this.#rest.reverse();
  }

  /** The solution that is being visited. */
  board(): number[] {
    const { n, squares } = this.grid;
    return Array.from(
      { length: n },
      (_, row) => squares[this.#position.candidateIn(row, 0)].column,
    );
  }

  #begin(cube: Cube, limit: number, visit: Visitor): boolean {
    this.#share = cube.share;
    this.#limit = limit;
    this.#visit = visit;
    this.#rest = [];
    return this.#position.load(cube.open) && this.#pair();
  }

  /** True if there is more to do. It keeps its own stack, so that it can pause at any depth. */
  #runUntil(pause: number): boolean {
    while (this.#position.work < pause) {
      if (this.#advance()) continue;
      do if (this.#tried.length === 0) return false;
      while (!this.#retreat());
    }
    return true;
  }

  /** Tries a queen in the tightest group. False if the search can go no deeper from here. */
  #advance(): boolean {
    const position = this.#position;
    if (position.work >= this.#limit) {
      this.#rest.push({ open: position.openSquares(), share: this.#share });
      return false;
    }
    const isStuck = position.work - this.#workAtLastSolution > WORK_BEFORE_PAIRING;
    if (isStuck && this.#pairings.length > 1 && !this.#pair()) return false;
    if (this.grid.compiled.hasLastTest && this.#failsLastTest()) return false;
    const group = this.#tightestGroup();
    if (group < 0) {
      this.#workAtLastSolution = position.work;
      if (!this.#visit()) this.#limit = 0;
      return false;
    }
    const count = position.count(group);
    const candidate = position.candidateIn(group, this.#random.below(count));
    this.#tried.push(candidate);
    this.#sharesLeft.push(this.#share - this.#share / count);
    this.#share /= count;
    position.push();
    return position.place(candidate) || this.#fail();
  }

  /** Takes back the last queen, and rules out its square. False if that leaves no solution. */
  #retreat(): boolean {
    this.#position.pop();
    this.#share = this.#sharesLeft.pop()!;
    return this.#position.close(this.#tried.pop()!) || this.#fail();
  }

  #fail(): false {
    this.failures[this.#position.emptied]++;
    return false;
  }

  /** The lines at fault count a failure, so that later probes settle them early. */
  #failsLastTest(): boolean {
    const { n, squares, words, compiled } = this.grid;
    const position = this.#position;
    const lines = compiled.failingLines((line) => {
      position.work += words + 4;
      if (position.count(line) <= SETTLED) return -1;
      const { row, column } = squares[position.candidateIn(line, 0)];
      return line < n ? column : row;
    });
    for (const line of lines ?? []) this.failures[line]++;
    return lines !== null;
  }

  #pair(): boolean {
    return this.#pairings.every((pairing) => pairing.narrow(this.#position));
  }

  /** -1 when every group has its queen. */
  #tightestGroup(): number {
    const { failures } = this;
    const position = this.#position;
    let tightest = -1;
    let lowest = SETTLED * SETTLED;
    for (let group = 0; group < failures.length; group++) {
      const count = position.count(group);
      if (count > SETTLED) continue;
      const score = (count * count) / (1 + failures[group]);
      if (score >= lowest) continue;
      lowest = score;
      tightest = group;
    }
    position.work += 2 * failures.length;
    return tightest;
  }
}
