import type { Square } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { regionAt } from "../../queens/regions.js";
import { leapDistances, RULE_SETS } from "../../queens/rule-sets.js";
import { orbitOf } from "../../queens/symmetry.js";
import { compile, type CompiledProblem } from "../compile.js";

const { clz32 } = Math;

/** A bit for each of a grid's candidates. */
export type SquareSet = Int32Array;

/** The position of a word's highest bit. */
export const topBit = (word: number): number => 31 - clz32(word);

const NO_CANDIDATE = -1;

/**
 * A problem as the search sees it. A candidate is a square that the problem leaves open. Only
 * candidates are numbered, so the sets of a mostly blocked board are short. A group is a row, a
 * column or a region: it needs exactly one queen.
 */
export class Grid {
  readonly n: number;
  readonly compiled: CompiledProblem;
  /** The length of a SquareSet. */
  readonly words: number;
  /** Rows are the groups from 0, columns those from n, and regions, if any, those from 2n. */
  readonly groupCount: number;
  readonly squares: Square[] = [];
  /** For rows, for columns and for regions, if any: each candidate's group. */
  readonly families: Uint8Array[];
  /** A SquareSet for each group, end to end, and after them one for each diagonal. */
  readonly members: Int32Array;
  /** A SquareSet for each candidate, end to end. Find one with `attacksAt`. */
  readonly attacks: Int32Array;
  readonly #problem: Problem;
  readonly #hasAttacks: Uint8Array;
  readonly #candidates: Int16Array;
  /** The attacks that no line in `members` covers. */
  readonly #leaps: ReturnType<typeof leapDistances>;

  constructor(problem: Problem) {
    const { n, regions } = problem;
    this.n = n;
    this.#problem = problem;
    this.compiled = compile(problem);
    this.#leaps = leapDistances(problem.rules);
    this.#candidates = new Int16Array(n * n).fill(NO_CANDIDATE);
    this.compiled.open.forEach((isOpen, at) => {
      if (isOpen)
        this.#candidates[at] = this.squares.push({ row: (at / n) | 0, column: at % n }) - 1;
    });

    const family = (groupOf: (square: Square) => number): Uint8Array =>
      new Uint8Array(this.squares.map(groupOf));
    this.families = [family(({ row }) => row), family(({ column }) => n + column)];
    if (regions) {
      this.families.push(family(({ row, column }) => 2 * n + regionAt(regions, row, column)));
    }
    this.groupCount = this.families.length * n;
    this.words = (this.squares.length + 31) >> 5;
    this.members = new Int32Array((this.groupCount + 4 * n) * this.words);
    this.attacks = new Int32Array(this.squares.length * this.words);
    this.#hasAttacks = new Uint8Array(this.squares.length);
    for (let candidate = 0; candidate < this.squares.length; candidate++) {
      for (const line of this.#linesThrough(candidate)) {
        this.members[line * this.words + (candidate >> 5)] |= 1 << candidate;
      }
    }
  }

  /** The candidates left by more queens and blocked squares. A queen's own square stays open. */
  openSquares(queens: readonly Square[] = [], blocked: readonly Square[] = []): SquareSet {
    const { words, attacks } = this;
    const open = new Int32Array(words).fill(-1);
    if (words > 0) open[words - 1] >>>= 32 * words - this.squares.length;
    for (const { row, column } of queens) {
      const candidate = this.#candidateAt(row, column);
      if (candidate === NO_CANDIDATE) return open.fill(0);
      const at = this.attacksAt(candidate);
      for (let word = 0; word < words; word++) open[word] &= ~attacks[at + word];
    }
    for (const { row, column } of blocked) {
      const candidate = this.#candidateAt(row, column);
      if (candidate !== NO_CANDIDATE) open[candidate >> 5] &= ~(1 << candidate);
    }
    return open;
  }

  /** Where a candidate's set starts in `attacks`. An easy search needs few, so each waits for its first use. */
  attacksAt(candidate: number): number {
    if (this.#hasAttacks[candidate] === 0) this.#findAttacks(candidate);
    return candidate * this.words;
  }

  /** Under a symmetry a queen brings her images, so she attacks all that they do. */
  #findAttacks(candidate: number): void {
    const at = candidate * this.words;
    const orbit = orbitOf(this.#problem, this.squares[candidate]).map(({ row, column }) =>
      this.#candidateAt(row, column),
    );
    for (const queen of orbit) this.#addAttacks(at, queen);
    for (const queen of orbit) this.attacks[at + (queen >> 5)] &= ~(1 << queen);
    this.#hasAttacks[candidate] = 1;
  }

  #addAttacks(at: number, candidate: number): void {
    const { words, attacks, members } = this;
    for (const line of this.#linesThrough(candidate)) {
      for (let word = 0; word < words; word++) attacks[at + word] |= members[line * words + word];
    }
    const { row, column } = this.squares[candidate];
    for (const [rows, columns] of this.#leaps) {
      for (let corner = 0; corner < 4; corner++) {
        const other = this.#candidateAt(
          row + (corner & 1 ? rows : -rows),
          column + (corner & 2 ? columns : -columns),
        );
        if (other !== NO_CANDIDATE) attacks[at + (other >> 5)] |= 1 << other;
      }
    }
  }

  /** The candidate's groups, and its diagonals if the rules have them. */
  #linesThrough(candidate: number): number[] {
    const { n, groupCount } = this;
    const { row, column } = this.squares[candidate];
    const lines = this.families.map((family) => family[candidate]);
    const { diagonals } = RULE_SETS[this.#problem.rules];
    if (diagonals === "none") return lines;
    const count = diagonals === "wrapped" ? n : 2 * n;
    const [rising, falling] = [(row + column) % count, (n + row - column) % count];
    lines.push(groupCount + rising, groupCount + 2 * n + falling);
    return lines;
  }

  #candidateAt(row: number, column: number): number {
    const { n } = this;
    const isOnBoard = row >= 0 && row < n && column >= 0 && column < n;
    return isOnBoard ? this.#candidates[row * n + column] : NO_CANDIDATE;
  }
}
