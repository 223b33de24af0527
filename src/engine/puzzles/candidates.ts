import type { Square } from "../queens/board.js";
import { type Grid, type SquareSet, topBit } from "../solver/one/grid.js";

export type Technique = "LAST_SQUARE" | "WOULD_EMPTY" | "CONFINED" | "CONTRADICTION";

/** One inference. Squares and groups are numbered as the Grid numbers them. */
export interface Step {
  technique: Technique;
  /** The groups whose open squares it rests on. For CONTRADICTION, the one that is left none. */
  groups: number[];
  place?: number;
  ruleOut: number[];
  /** For CONFINED: the groups that `groups` lie within. */
  within?: number[];
  /** For CONTRADICTION: the steps that lead from the supposed queen to the empty group. */
  chain?: Step[];
}

/**
 * A position as a player sees it: the squares that are still open, and the groups that still need a
 * queen. Unlike the solver's position, it draws no conclusion by itself.
 */
export class Candidates {
  private constructor(
    readonly grid: Grid,
    readonly open: SquareSet,
    /** The rows, columns and regions that have no queen yet, in that order. */
    public groups: readonly number[],
  ) {}

  /** The queens must include the problem's own, break no rule, and stand on no mark. */
  static of(grid: Grid, queens: readonly Square[], marks: readonly Square[] = []): Candidates {
    const groups = Array.from({ length: grid.groupCount }, (_, group) => group);
    const candidates = new Candidates(grid, grid.openSquares(queens, marks), groups);
    for (const { row } of queens) candidates.place(candidates.squaresIn(row)[0]);
    return candidates;
  }

  copy(): Candidates {
    return new Candidates(this.grid, this.open.slice(), this.groups);
  }

  get isSolved(): boolean {
    return this.groups.length === 0;
  }

  isOpen(square: number): boolean {
    return (this.open[square >> 5] & (1 << square)) !== 0;
  }

  openSquares(): number[] {
    const squares: number[] = [];
    this.open.forEach((bits, word) => pushBits(squares, word, bits));
    return squares;
  }

  /** A group's open squares, in reading order. */
  squaresIn(group: number): number[] {
    const { words, members } = this.grid;
    const squares: number[] = [];
    for (let word = 0; word < words; word++) {
      pushBits(squares, word, this.open[word] & members[group * words + word]);
    }
    return squares;
  }

  /** A group that needs a queen and has no square for one. */
  emptyGroup(): number | undefined {
    const { words, members } = this.grid;
    return this.groups.find((group) => {
      for (let word = 0; word < words; word++) {
        if ((this.open[word] & members[group * words + word]) !== 0) return false;
      }
      return true;
    });
  }

  /** The open squares outside a group that attack all of its open squares, `inside`. */
  attackersOf(group: number, inside: readonly number[]): number[] {
    const { grid } = this;
    const { words, members, attacks } = grid;
    const squares: number[] = [];
    for (let word = 0; word < words; word++) {
      let bits = this.open[word] & ~members[group * words + word];
      for (let i = 0; bits !== 0 && i < inside.length; i++) {
        bits &= attacks[grid.attacksAt(inside[i]) + word];
      }
      pushBits(squares, word, bits);
    }
    return squares;
  }

  place(square: number): void {
    const { words, attacks, families } = this.grid;
    const at = this.grid.attacksAt(square);
    for (let word = 0; word < words; word++) this.open[word] &= ~attacks[at + word];
    this.close(square);
    const filled = families.map((family) => family[square]);
    this.groups = this.groups.filter((group) => !filled.includes(group));
  }

  apply({ place, ruleOut }: Step): void {
    if (place !== undefined) this.place(place);
    for (const square of ruleOut) this.close(square);
  }

  close(square: number): void {
    this.open[square >> 5] &= ~(1 << square);
  }
}

function pushBits(squares: number[], word: number, bits: number): void {
  for (; bits !== 0; bits &= bits - 1) squares.push(32 * word + topBit(bits & -bits));
}
