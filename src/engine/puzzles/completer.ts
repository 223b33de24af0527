import type { Square } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import type { Random } from "../queens/random.js";
import { Grid } from "../solver/one/grid.js";
import { type Cube, Search, shareOf } from "../solver/one/search.js";
import { seek } from "../solver/one/seek.js";
import { hasQueenOn } from "./squares.js";

/** A solution, the proof that there is none, or neither within the budget. */
export type Completion = number[] | "NONE" | "UNKNOWN";

/** What a question adds to the problem. */
export interface Constraints {
  readonly queens?: readonly Square[];
  readonly blocked?: readonly Square[];
}

/** A count gives up early if this share of its budget has covered next to nothing. */
const TRIAL_SHARE = 1 / 20;
const HOPELESS_PROGRESS = 1 / 5000;

/**
 * Answers many questions about the ways to complete one problem. A budget is in the search's units
 * of work, never in time, so the answers are the same on every machine.
 */
export class Completer {
  readonly #search: Search;

  constructor(
    readonly problem: Problem,
    random: Random,
  ) {
    this.#search = new Search(new Grid(problem), random);
  }

  /** Starts a budget for several questions, and returns a function that says how much is left. */
  startBudget(budget: number): () => number {
    const limit = this.#search.work + budget;
    return () => limit - this.#search.work;
  }

  find(constraints: Constraints, budget: number): Completion {
    const { board, rest } = seek(this.#search, [this.#cubeOf(constraints)], budget);
    return board ?? (rest.length === 0 ? "NONE" : "UNKNOWN");
  }

  /** Any solution but this one. */
  findOther(board: readonly number[], constraints: Constraints, budget: number): Completion {
    let other: number[] | undefined;
    const limit = this.#search.work + budget;
    const rest = this.#search.explore(this.#cubeOf(constraints), limit, () => {
      const found = this.#search.board();
      if (found.some((column, row) => column !== board[row])) other = found;
      return !other;
    });
    return other ?? (rest.length === 0 ? "NONE" : "UNKNOWN");
  }

  /**
   * Those of `squares` that hold a queen in every completion, or null if the budget ends first. A
   * square is one of them if blocking it leaves no solution.
   */
  forcedAmong(
    squares: readonly Square[],
    queens: readonly Square[],
    budget: number,
  ): Square[] | null {
    const remaining = this.startBudget(budget);
    const forced: Square[] = [];
    let undecided = [...squares];
    while (undecided.length > 0) {
      const other = this.find({ queens, blocked: [undecided[0]] }, remaining());
      if (other === "UNKNOWN") return null;
      if (other === "NONE") forced.push(undecided.shift()!);
      else undecided = undecided.filter((square) => hasQueenOn(other, square));
    }
    return forced;
  }

  /** Null if the budget is too small. */
  count(constraints: Constraints, budget: number): number | null {
    const search = this.#search;
    const limit = search.work + budget;
    let count = 0;
    const tally = (): boolean => ++count > 0;
    const rest = search.explore(
      this.#cubeOf(constraints),
      search.work + budget * TRIAL_SHARE,
      tally,
    );
    if (1 - shareOf(rest) < HOPELESS_PROGRESS) return null;
    return rest.every((cube) => search.explore(cube, limit, tally).length === 0) ? count : null;
  }

  #cubeOf({ queens, blocked }: Constraints): Cube {
    return { open: this.#search.grid.openSquares(queens, blocked), share: 1 };
  }
}
