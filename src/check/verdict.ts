import { queensOf, type Square } from "../queens/board.js";
import { plainProblem } from "../queens/problem.js";
import { countBoards, listBoards } from "../solver/enumerate.js";
import { BoardSet, SolutionTest } from "./board-set.js";
import { EMPTY, type Entries, isNumeric, Notation } from "./entries.js";
import { type Fault, faultOf } from "./faults.js";
import type { IgnoredLine } from "./lines.js";
import type { Reader } from "./reader.js";
import { decideReading, type Reading } from "./reading.js";
import { checkLittleIsIgnored } from "./refusals.js";

/** The largest n whose solutions are counted, and listed if need be, within a request's deadline. */
export const MAX_N_AT_HAND = 16;

const INVALID = -1;

const NAMES: Record<Notation, string> = {
  [Notation.Grid]: "grids of queens and empty squares",
  [Notation.BinaryGrid]: "grids of 0 and 1",
  [Notation.Fen]: "FEN",
  [Notation.Algebraic]: "algebraic squares, with rank 1 at the bottom",
  [Notation.Unknown]: "text in no known notation",
  [Notation.List]: "column lists",
  [Notation.Digits]: "digit strings",
  [Notation.Pairs]: "(row, column) pairs",
};

export interface InvalidBoard extends Fault {
  index: number;
  line: number;
}

export interface DuplicateBoard {
  index: number;
  firstIndex: number;
  line: number;
  queens: Square[];
}

/** What is right and wrong with a text. The counts are ready; the findings are worked out on demand. */
export class Verdict {
  readonly n: number;
  readonly readAs: string;
  readonly boardCount: number;
  readonly invalidCount: number = 0;
  readonly duplicateCount: number = 0;
  /** Null where the solutions of this size are not at hand. */
  readonly missingCount: bigint | null;
  readonly isCompleteSet: boolean;
  readonly ignoredLines: IgnoredLine[];

  readonly #entries: Entries;
  readonly #reading: Reading;
  readonly #seen: BoardSet;
  /** For each board, the index of the first that equals it, or INVALID. */
  readonly #firstIndexes: Int32Array;
  /** The most used first. */
  readonly #notations: Notation[];

  constructor(text: Reader, givenN: number | null) {
    const entries = (this.#entries = text.entries);
    const { n, boards, base, ignored } = (this.#reading = decideReading(text, givenN));
    [this.n, this.boardCount, this.ignoredLines] = [n, boards.length, ignored];
    this.#seen = new BoardSet(n, entries.numbers, boards.length);
    this.#firstIndexes = new Int32Array(boards.length).fill(INVALID);

    const test = new SolutionTest(n);
    const uses = new Uint32Array(Notation.Pairs + 1);
    for (let index = 0; index < boards.length; index++) {
      const entry = boards[index];
      const start = entries.size(entry) === n ? entries.start(entry) : -1;
      const offset = entries.base(entry, base);
      if (entries.size(entry) === n) uses[entries.notation(entry)]++;
      if (start < 0 || !test.passes(entries.numbers, start, offset)) {
        this.invalidCount++;
        continue;
      }
      // The set compares boards in place, so all solutions are made to count from 0.
      if (offset > 0) for (let at = start; at < start + n; at++) entries.numbers[at]--;
      this.#firstIndexes[index] = this.#seen.add(start, index);
      if (this.#firstIndexes[index] !== index) this.duplicateCount++;
    }
    // Every distinct valid board is a solution, so a count is enough to show that none is missing.
    const distinct = boards.length - this.invalidCount - this.duplicateCount;
    const total = n > MAX_N_AT_HAND ? null : countBoards(plainProblem(n), Infinity);
    this.missingCount = total === null ? null : BigInt(total - distinct);
    this.isCompleteSet = this.missingCount === 0n && distinct === boards.length;
    if (this.isCompleteSet) this.checkLittleIsIgnored();

    this.#notations = [...uses.keys()]
      .filter((notation) => uses[notation] > 0)
      .sort((a, b) => uses[b] - uses[a]);
    if (this.#notations.length === 0 && boards.length > 0)
      this.#notations.push(entries.notation(boards[0]));
    const names = this.#notations.map((notation) => {
      if (!isNumeric(notation)) return NAMES[notation];
      const numbered = entries.areListsNumbered && notation === Notation.List ? "numbered " : "";
      return `${numbered}${NAMES[notation]}, ${base === null ? "taken to count" : "counted"} from ${base ?? 0}`;
    });
    this.readAs = names.join("; ") || "an empty list";
  }

  checkLittleIsIgnored(): void {
    checkLittleIsIgnored(this.#reading);
  }

  lineOf(index: number): number {
    return this.#entries.line(this.#reading.boards[index]);
  }

  /** From 0. There are none unless the board has one queen in each row. */
  columnsOf(index: number): number[] {
    const entry = this.#reading.boards[index];
    const base =
      this.#firstIndexes[index] === INVALID ? this.#entries.base(entry, this.#reading.base) : 0;
    return this.#entries.columns(entry).map((column) => column - base);
  }

  isEmpty(index: number): boolean {
    const { flaw, squares } = this.#entries.irregular.get(this.#reading.boards[index]) ?? {};
    return flaw === EMPTY || squares?.length === 0;
  }

  has(solution: number[]): boolean {
    return this.#seen.has(Uint8Array.from(solution), 0);
  }

  /** A board in the text's own notation and base. */
  write(columns: number[]): string {
    const write = this.#entries.writers[this.#notations[0]];
    return write ? write(columns, this.#reading.base ?? 0) : columns.join(",");
  }

  *invalidIndexes(): Generator<number> {
    for (let index = -1; (index = this.#firstIndexes.indexOf(INVALID, index + 1)) >= 0;)
      yield index;
  }

  *invalid(skip = 0): Generator<InvalidBoard> {
    for (const index of this.invalidIndexes()) {
      if (skip-- > 0) continue;
      const fault = faultOf(this.#entries, this.#reading.boards[index], this.#reading);
      yield { index, line: this.lineOf(index), ...fault };
    }
  }

  *duplicates(skip = 0): Generator<DuplicateBoard> {
    for (let index = 0, left = this.duplicateCount - skip; left > 0; index++) {
      const firstIndex = this.#firstIndexes[index];
      if (firstIndex === INVALID || firstIndex === index || skip-- > 0) continue;
      const queens = queensOf(this.columnsOf(index));
      yield { index, firstIndex, line: this.lineOf(index), queens };
      left--;
    }
  }

  /** In ascending order. */
  *missing(skip = 0): Generator<number[]> {
    const { n } = this;
    let left = Number(this.missingCount ?? 0) - skip;
    if (left <= 0) return;
    for (const run of listBoards(plainProblem(n))) {
      for (let start = 0; start < run.length; start += n) {
        if (this.#seen.has(run, start) || skip-- > 0) continue;
        yield Array.from(run.subarray(start, start + n));
        if (--left === 0) return;
      }
    }
  }
}
