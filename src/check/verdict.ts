import { plainProblem } from "../queens/problem.js";
import { countBoards, listBoards } from "../solver/enumerate.js";
import { BoardSet } from "./board-set.js";
import { type Entries, isNumeric, SCATTERED } from "./entries.js";
import { type Fault, faultOf } from "./faults.js";
import { readAs } from "./read-as.js";
import type { ReadText } from "./reader.js";
import { decideReading, type Reading } from "./reading.js";
import { SolutionTest } from "./solution-test.js";

/** The largest n whose solutions are counted, and listed if need be, within a request's deadline. */
export const MAX_N_AT_HAND = 16;

const INVALID = -1;

export interface InvalidBoard extends Fault {
  index: number;
  line: number;
}

export interface DuplicateBoard {
  index: number;
  firstIndex: number;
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

  readonly #entries: Entries;
  readonly #reading: Reading;
  readonly #seen: BoardSet;
  /** For each board, the index of the first that equals it, or INVALID. */
  readonly #firstIndexes: Int32Array;

  constructor(text: ReadText, givenN: number | null) {
    this.#entries = text.entries;
    this.#reading = decideReading(text, givenN);
    const { n, boards } = this.#reading;
    this.n = n;
    this.readAs = readAs(this.#entries, this.#reading);
    this.boardCount = boards.length;
    this.#seen = new BoardSet(n, this.#entries.numbers, boards.length);
    this.#firstIndexes = new Int32Array(boards.length);

    const test = new SolutionTest(n);
    for (let index = 0; index < boards.length; index++) {
      const firstIndex = (this.#firstIndexes[index] = this.#judge(index, test));
      if (firstIndex === INVALID) this.invalidCount++;
      else if (firstIndex !== index) this.duplicateCount++;
    }
    // Every distinct valid board is a solution, so a count is enough to show that none is missing.
    const distinct = boards.length - this.invalidCount - this.duplicateCount;
    const total = n > MAX_N_AT_HAND ? null : countBoards(plainProblem(n), Infinity);
    this.missingCount = total === null ? null : BigInt(total - distinct);
    this.isCompleteSet = this.missingCount === 0n && distinct === boards.length;
  }

  lineOf(index: number): number {
    return this.#entries.line(this.#reading.boards[index]);
  }

  *invalid(): Generator<InvalidBoard> {
    for (let index = 0, left = this.invalidCount; left > 0; index++) {
      if (this.#firstIndexes[index] !== INVALID) continue;
      const fault = faultOf(this.#entries, this.#reading.boards[index], this.#reading);
      yield { index, line: this.lineOf(index), ...fault };
      left--;
    }
  }

  *duplicates(): Generator<DuplicateBoard> {
    for (let index = 0, left = this.duplicateCount; left > 0; index++) {
      const firstIndex = this.#firstIndexes[index];
      if (firstIndex === INVALID || firstIndex === index) continue;
      yield { index, firstIndex };
      left--;
    }
  }

  /** In ascending order. */
  *missing(): Generator<number[]> {
    const { n } = this;
    let left = Number(this.missingCount ?? 0);
    if (left === 0) return;
    for (const run of listBoards(plainProblem(n))) {
      for (let start = 0; start < run.length; start += n) {
        if (this.#seen.has(run, start)) continue;
        yield Array.from(run.subarray(start, start + n));
        if (--left === 0) return;
      }
    }
  }

  #judge(index: number, test: SolutionTest): number {
    const entries = this.#entries;
    const { numbers } = entries;
    const { n, boards } = this.#reading;
    const entry = boards[index];
    if (entries.size(entry) !== n || entries.has(entry, SCATTERED)) return INVALID;
    const start = entries.start(entry);
    const base = isNumeric(entries.notation(entry)) ? (this.#reading.base ?? 0) : 0;
    if (!test.passes(numbers, start, base)) return INVALID;
    // The set compares boards in place, so all must count from 0.
    if (base > 0) for (let at = start; at < start + n; at++) numbers[at] -= base;
    return this.#seen.add(start, index);
  }
}
