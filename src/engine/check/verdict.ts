// Judges the boards of a text. The counts are ready at once, and the findings are made on demand.

import { queensOf, type Square } from "../queens/board.js";
import { plainProblem } from "../queens/problem.js";
import { countBoards, listBoards } from "../solver/enumerate.js";
import { BoardSet } from "./board-set.js";
import { COLUMNS_AT, isNumeric, Notation } from "./entries.js";
import { faultOf, type InvalidBoard } from "./faults.js";
import type { Reading } from "./reading.js";

/** The largest n whose solutions are counted, and listed if need be, within a request's deadline. */
export const MAX_N_AT_HAND = 16;

export interface DuplicateBoard {
  index: number;
  firstIndex: number;
  line: number;
  queens: Square[];
}

export interface Summary {
  n: number;
  readAs: string;
  boardCount: number;
  isCompleteSet: boolean;
  invalidCount: number;
  duplicateCount: number;
  /** Null where the solutions of this size are not at hand. */
  missingCount: bigint | null;
  ignoredLineCount: number;
}

export class Verdict {
  readonly summary: Summary;
  readonly solutions: BoardSet;
  readonly invalidIndexes: number[] = [];
  readonly #repeats: Omit<DuplicateBoard, "queens">[] = [];

  constructor(readonly reading: Reading) {
    const { n, entries, boards, base, ignored } = reading;
    this.solutions = new BoardSet(entries.numbers, n, boards.length);
    boards.forEach((record, index) => {
      const group = entries.groupOf(record);
      const isValid = group.isSolution && group.size === n && (group.base ?? base) === base;
      const firstIndex = isValid ? this.solutions.add(record + COLUMNS_AT, index) : index;
      if (!isValid) this.invalidIndexes.push(index);
      else if (firstIndex < index)
        this.#repeats.push({ index, firstIndex, line: entries.lineOf(record) });
    });
    // Every distinct valid board is a solution, so a count is enough to show that none is missing.
    const distinct = boards.length - this.invalidIndexes.length - this.#repeats.length;
    const total = n > MAX_N_AT_HAND ? null : countBoards(plainProblem(n), Infinity);
    this.summary = {
      n,
      readAs: readAs(reading),
      boardCount: boards.length,
      isCompleteSet: distinct === total && distinct === boards.length,
      invalidCount: this.invalidIndexes.length,
      duplicateCount: this.#repeats.length,
      missingCount: total === null ? null : BigInt(total - distinct),
      ignoredLineCount: ignored.length,
    };
  }

  /** With `validOnly`, any boards pass that are all solutions. */
  passes(validOnly = false): boolean {
    const { isCompleteSet, boardCount, invalidCount } = this.summary;
    return isCompleteSet || (validOnly && boardCount > 0 && invalidCount === 0);
  }

  columnsOf(index: number): number[] {
    return this.reading.entries.columns(this.reading.boards[index], this.reading.base);
  }

  *invalid(skip = 0): Generator<InvalidBoard> {
    for (const index of this.invalidIndexes.slice(skip)) yield faultOf(this.reading, index);
  }

  *duplicates(skip = 0): Generator<DuplicateBoard> {
    for (const repeat of this.#repeats.slice(skip))
      yield { ...repeat, queens: queensOf(this.columnsOf(repeat.index)) };
  }

  /** In ascending order. */
  *missing(skip = 0): Generator<number[]> {
    const { n, missingCount } = this.summary;
    let left = Number(missingCount ?? 0) - skip;
    if (left <= 0) return;
    for (const run of listBoards(plainProblem(n))) {
      for (let start = 0; start < run.length; start += n) {
        if (this.solutions.has(run, start) || skip-- > 0) continue;
        yield Array.from(run.subarray(start, start + n));
        if (--left === 0) return;
      }
    }
  }
}

/** The notations of the boards of size n, in the order of their first use. */
function readAs({ entries, n, groups, base }: Reading): string {
  const sized = groups.filter(({ size }) => size === n);
  const names = (sized.length > 0 ? sized : groups.slice(0, 1)).map((group) => {
    if (!isNumeric(group)) return group.symbols?.[0] === "1" ? "grids of 0 and 1" : group.notation;
    const numbered = entries.areListsNumbered && group.notation === Notation.List;
    const counted = base === null ? "taken to count from 0" : `counted from ${base}`;
    return `${numbered ? "numbered " : ""}${group.notation}, ${counted}`;
  });
  return [...new Set(names)].join("; ") || "an empty list";
}
