// An index stores where to start searching, and how many boards follow. An entry ends after a fixed
// amount of work, so a read costs the same however dense or sparse the boards are.

import { type Board, type BoardRun, compareBoards } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { wholeRange } from "../enumerator/range.js";
import { prefixOf } from "../enumerator/tree.js";
import { type SolvedLeaf, Walk } from "../enumerator/walk.js";
import { type Chunk, PREFIX_COUNTS } from "../shard.js";
import { EntryCursor, type IndexEntry, packEntries } from "./prefix-counts.js";

// These trade the size of an index against the time of a read. Readers do not depend on them.
const MIN_ENTRY_STEPS = 1500;
const MAX_ENTRIES = 3e6;
const ENTRY_BYTES = 4;

function stepsPerEntry(jobSteps: number): number {
  return Math.max(MIN_ENTRY_STEPS, jobSteps / MAX_ENTRIES);
}

export function estimateIndexBytes(jobSteps: number, boards: number): number {
  return ENTRY_BYTES * Math.min(jobSteps / stepsPerEntry(jobSteps), boards);
}

/** Gathers consecutive leaves into entries, and a shard's entries into one chunk. */
export class IndexWriter {
  readonly #entries: IndexEntry[] = [];
  readonly #stepsPerEntry: number;
  #entryEndsAt = 0;

  constructor(jobSteps: number) {
    this.#stepsPerEntry = stepsPerEntry(jobSteps);
  }

  get bytes(): number {
    return ENTRY_BYTES * this.#entries.length;
  }

  add({ node, solutions, stepsBefore }: SolvedLeaf): void {
    if (stepsBefore >= this.#entryEndsAt) {
      this.#entries.push({ prefix: prefixOf(node), count: 0 });
      this.#entryEndsAt = stepsBefore + this.#stepsPerEntry;
    }
    this.#entries[this.#entries.length - 1].count += solutions.count;
  }

  finish(): Chunk[] {
    const entries = this.#entries;
    if (entries.length === 0) return [];
    const boardCount = entries.reduce((sum, { count }) => sum + count, 0);
    return [
      { start: entries[0].prefix, encoding: PREFIX_COUNTS, boardCount, data: packEntries(entries) },
    ];
  }
}

export function readIndexed(
  problem: Problem,
  data: Uint8Array,
  from: number,
  to: number,
): BoardRun {
  const run = new Uint8Array((to - from) * problem.n);
  const entry = new EntryCursor(data);
  for (let index = from; index < to;) {
    if (!entry.next()) throw new Error("The chunk is damaged: its data ends too soon.");
    const end = Math.min(entry.first + entry.count, to);
    if (end <= index) continue;
    const out = run.subarray((index - from) * problem.n, (end - from) * problem.n);
    solveAgain(problem, entry.prefix, index - entry.first, out);
    index = end;
  }
  return run;
}

/** The indexes of the one entry that could hold the board. */
export function entryAround(data: Uint8Array, board: Board): { from: number; to: number } {
  let around = { from: 0, to: 0 };
  const entry = new EntryCursor(data);
  while (entry.next() && compareBoards(entry.prefix, board) <= 0) {
    around = { from: entry.first, to: entry.first + entry.count };
  }
  return around;
}

/** Fills `out` with the boards from a prefix on, less the first `skip`, which are only counted. */
function solveAgain(problem: Problem, from: Uint8Array, skip: number, out: BoardRun): void {
  let toSkip = skip * problem.n;
  let end = 0;
  for (const { solutions } of new Walk(problem, { ...wholeRange(problem), from })) {
    const length = solutions.count * problem.n;
    if (toSkip < length) {
      const taken = solutions.boards().subarray(toSkip, toSkip + out.length - end);
      out.set(taken, end);
      end += taken.length;
      if (end === out.length) return;
    }
    toSkip = Math.max(toSkip - length, 0);
  }
  throw new Error("The chunk is damaged: it counts more boards than there are.");
}
