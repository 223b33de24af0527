// Judges the boards of a text. The counts are ready at once, and the findings are made on demand.

import { queensOf, type Square } from "../queens/board.js";
import { plainProblem } from "../queens/problem.js";
import { countBoards, listBoards } from "../solver/enumerate.js";
import { BoardSet } from "./board-set.js";
import { COLUMNS_AT } from "./entries.js";
import { faultOf, type InvalidBoard } from "./faults.js";
import { FORMATS } from "../queens/check-formats.js";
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
  /** What the text's columns count from: 0 or 1. */
  countsFrom: number;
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
  readonly repeats: Omit<DuplicateBoard, "queens">[] = [];
  /** How many solutions there are. Null where they are not at hand. */
  readonly total: number | null;

  constructor(readonly reading: Reading) {
    const { n, entries, boards, base, ignored } = reading;
    this.solutions = new BoardSet(entries.numbers, n, boards.length);
    boards.forEach((record, index) => {
      const group = entries.groupOf(record);
      const isValid = group.isSolution && group.size === n && (group.base ?? base) === base;
      const firstIndex = isValid ? this.solutions.add(record + COLUMNS_AT, index) : index;
      if (!isValid) this.invalidIndexes.push(index);
      else if (firstIndex < index)
        this.repeats.push({ index, firstIndex, line: entries.lineOf(record) });
    });
    // Every distinct valid board is a solution, so a count is enough to show that none is missing.
    const distinct = boards.length - this.invalidIndexes.length - this.repeats.length;
    const total = (this.total = n > MAX_N_AT_HAND ? null : countBoards(plainProblem(n), Infinity));
    this.summary = {
      n,
      readAs: readAs(reading),
      countsFrom: base ?? 0,
      boardCount: boards.length,
      isCompleteSet: distinct === total && distinct === boards.length,
      invalidCount: this.invalidIndexes.length,
      duplicateCount: this.repeats.length,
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
    for (const repeat of this.repeats.slice(skip))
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

function readAs({ entries: { format }, groups, base }: Reading): string {
  const { name, isNumeric } = FORMATS[format];
  if (groups.every(({ size }) => size === 0)) return groups[0] ? "a list" : "an empty list";
  if (format === "ALGEBRAIC") return `${name}, with rank 1 at the bottom`;
  if (!isNumeric) return groups[0].symbols?.[0] === "1" ? "grids of 0 and 1" : name;
  const counted = base === null ? "taken to count from 0" : `counted from ${base}`;
  return `${groups[0].isNumbered ? "numbered " : ""}${name}, ${counted}`;
}
