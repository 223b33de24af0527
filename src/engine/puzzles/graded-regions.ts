// Version 2 of the REGIONS generator, which aims at a difficulty. Drawing whole boards and grading
// them would be simpler, but hardly any large board with even regions has just one solution. So
// each region starts as one queen, with every other square blocked, which is a puzzle that solves
// itself. Every change after that is kept only if the techniques still solve the puzzle.
//
// Users' puzzles are pinned to every constant and every use of `random` here, so a change needs a
// new version. They do not depend on the order in which the techniques take their steps.

import type { Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import type { Candidates } from "./candidates.js";
import { RegionDraft, UNASSIGNED } from "./region-draft.js";
import { type Difficulty, solveBy } from "./techniques.js";

const MAX_ATTEMPTS = 200;
/** A new attempt is quicker than more than this many repairs in a row that gain nothing. */
const MAX_IDLE_REPAIRS = 30;
const BORDER_MOVES_PER_SQUARE = 60;

/** Null if every attempt fails. */
export function gradedRegions(
  n: number,
  difficulty: Difficulty,
  seed: string,
): { problem: Problem; solution: number[] } | null {
  const random = new Random(`${difficulty} ${n} ${seed}`);
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const solution = randomSolution(n, random);
    const draft = new RegionDraft(solution);
    if (new Attempt(draft, difficulty, random).run())
      return { problem: draft.toProblem(), solution };
  }
  return null;
}

/** About one shuffle in eight has no queens that touch. */
function randomSolution(n: number, random: Random): number[] {
  for (;;) {
    const columns = random.shuffled([...Array(n).keys()]);
    if (columns.slice(1).every((column, above) => Math.abs(column - columns[above]) > 1)) {
      return columns;
    }
  }
}

class Attempt {
  /** The techniques that must solve the draft while it grows. CONTRADICTION is too slow for that. */
  readonly #ceiling: Difficulty;
  readonly #minSize: number;
  /** For each region: how fast it grows, and whether it is compact (above 0) or winding (below). */
  readonly #styles: { rate: number; compactness: number }[];

  constructor(
    readonly draft: RegionDraft,
    readonly difficulty: Difficulty,
    readonly random: Random,
  ) {
    this.#ceiling = difficulty === "EASY" ? "EASY" : "MEDIUM";
    this.#minSize = 2 + random.below(draft.n < 7 ? 2 : 3);
    const spread = 2 + random.below(12);
    const compactness = random.below(3) - 1;
    this.#styles = Array.from({ length: draft.n }, () => ({
      rate: 1 + spread * random.fraction() * random.fraction(),
      compactness: compactness * random.fraction(),
    }));
  }

  run(): boolean {
    const { draft } = this;
    let gaps = this.#grow();
    for (let idle = 0; gaps.length > 0; idle++) {
      if (idle === MAX_IDLE_REPAIRS) return false;
      const before = [...draft.regionOf];
      const gapsAfter = this.#repair(gaps);
      if (!gapsAfter || gapsAfter.length > gaps.length) {
        draft.regionOf = before;
        continue;
      }
      if (gapsAfter.length < gaps.length) idle = -1;
      gaps = gapsAfter;
    }
    if (Math.min(...draft.sizes()) < 2) return false;
    return this.difficulty === "EASY" || this.#harden();
  }

  /** Gives out as many squares as it can. Returns the gaps: those that no region can take. */
  #grow(): number[] {
    const { draft } = this;
    const refusals = new Map(draft.squaresOf(UNASSIGNED).map((square) => [square, [] as number[]]));
    for (let next; (next = this.#nextAssignment(refusals));) {
      const { square, region } = next;
      draft.regionOf[square] = region;
      if (solveBy(draft.candidates(), this.#ceiling)) {
        refusals.delete(square);
      } else {
        draft.regionOf[square] = UNASSIGNED;
        refusals.get(square)!.push(region);
      }
    }
    return draft.squaresOf(UNASSIGNED);
  }

  /** The region that is furthest behind its rate takes a square. `refusals` has the free squares. */
  #nextAssignment(refusals: Map<number, number[]>): { square: number; region: number } | null {
    const progress = this.draft
      .sizes()
      .map((size, region) => (size < this.#minSize ? -1 / size : size / this.#styles[region].rate));
    let best = null;
    let [lowest, highest] = [Infinity, 0];
    for (const [square, refused] of refusals) {
      const beside = this.draft.regionsBeside(square);
      for (const region of beside) {
        if (progress[region] > lowest || refused.includes(region)) continue;
        const sides = beside.filter((other) => other === region).length;
        const fit = this.#styles[region].compactness * sides + this.random.fraction();
        if (progress[region] === lowest && fit <= highest) continue;
        [best, lowest, highest] = [{ square, region }, progress[region], fit];
      }
    }
    return best;
  }

  /**
   * Forces one gap into a region, takes squares that the techniques then leave open out of theirs
   * until the draft can be solved again, and grows the regions back. Returns the new gaps.
   */
  #repair(gaps: number[]): number[] | null {
    const { draft } = this;
    const gap = this.#pick(gaps.filter((square) => draft.regionsBeside(square).length > 0));
    draft.regionOf[gap] = this.#pick(draft.regionsBeside(gap));
    for (let stuck; !solveBy((stuck = draft.candidates()), this.#ceiling);) {
      const lost = this.#smallLoss(openPositions(stuck), gap);
      if (!lost) return null;
      for (const square of lost) draft.regionOf[square] = UNASSIGNED;
    }
    return this.#grow();
  }

  /** One of the squares, with as little as possible that its region would lose with it. */
  #smallLoss(squares: number[], kept: number): number[] | null {
    let smallest = null;
    for (const square of this.random.shuffled(squares)) {
      const lost = this.draft.lostWith(square, this.#minSize);
      if (!lost || lost.includes(kept)) continue;
      if (lost.length === 1) return lost;
      if (!smallest || lost.length < smallest.length) smallest = lost;
    }
    return smallest;
  }

  /**
   * Moves squares across borders until the puzzle needs the hardest technique allowed. A move must
   * leave at least as much open after the easy steps, which steers towards harder puzzles.
   */
  #harden(): boolean {
    const { draft, difficulty } = this;
    const start = draft.candidates();
    if (!solveBy(start, "EASY") && difficulty === "MEDIUM") return true;
    let mostOpen = start.openSquares().length;
    for (let move = 0; move < BORDER_MOVES_PER_SQUARE * draft.n * draft.n; move++) {
      const square = this.random.below(draft.n * draft.n);
      const [from, to] = [draft.regionOf[square], this.#pick(draft.regionsBeside(square))];
      if (from === to || draft.lostWith(square, this.#minSize)?.length !== 1) continue;
      draft.regionOf[square] = to;
      const position = draft.candidates();
      solveBy(position, "EASY");
      const open = position.openSquares().length;
      if (open >= mostOpen) {
        if (solveBy(position, "MEDIUM")) {
          if (open > 0 && difficulty === "MEDIUM") return true;
          mostOpen = open;
          continue;
        }
        // Without the moved square the puzzle is as it was, so one CONTRADICTION there solves it.
        if (difficulty === "HARD" && leadsToContradiction(position, square)) return true;
      }
      draft.regionOf[square] = from;
    }
    return false;
  }

  #pick(items: number[]): number {
    return items[this.random.below(items.length)];
  }
}

/** The open squares, as the draft numbers them. */
function openPositions(candidates: Candidates): number[] {
  const { n, squares } = candidates.grid;
  return candidates.openSquares().map((at) => squares[at].row * n + squares[at].column);
}

function leadsToContradiction(position: Candidates, square: number): boolean {
  position.place(square);
  solveBy(position, "MEDIUM");
  return position.emptyGroup() !== undefined;
}
