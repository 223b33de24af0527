// Listing a problem's boards, in ascending order.

import { type BoardRun, boardsOf, rowsOf } from "../queens/board.js";
import { badInput, overLimit } from "../queens/errors.js";
import {
  checkEnumerable,
  plainProblem,
  type Problem,
  type ProblemInput,
} from "../queens/problem.js";
import { readChunk } from "../solver/chunks/read.js";
import { listBoards } from "../solver/enumerate.js";
import { enumerating } from "../solver/enumerator/strategy.js";
import { Board } from "./board.js";
import { Driver } from "./driver.js";
import { checkRunOptions, readProblem, type RunOptions } from "./options.js";

export interface SolutionsOptions extends RunOptions {
  /** Stops after this many boards. */
  limit?: number;
  /** Searches ahead on this many threads. Left out: on the caller's, as boards are asked for. */
  threads?: number;
}

/** n=15 has over two million boards, which as arrays of strings take hundreds of megabytes. */
const MAX_SOLVE_N_QUEENS_N = 14;
/** Up to either of these, threads would cost more to start than they save. */
const WITHOUT_THREADS = { n: 13, limit: 100_000 };

/** LeetCode 51: every board, as rows of `Q` and `.`. */
export function solveNQueens(n: number): string[][] {
  const problem = plainProblem(n);
  if (n > MAX_SOLVE_N_QUEENS_N) {
    const limit = `the limit of solveNQueens is ${MAX_SOLVE_N_QUEENS_N}`;
    throw overLimit(`n is ${n}, and ${limit}. Iterate over solutions({ n }) instead.`, "n");
  }
  return [...listBoards(problem)].flatMap((run) => boardsOf(run, n).map(rowsOf));
}

/** Every board of a problem, in ascending order. Leaving the loop stops the search. */
export async function* solutions(
  input: ProblemInput,
  options: SolutionsOptions = {},
): AsyncGenerator<Board, void, void> {
  const problem = readProblem(input);
  for await (const run of solutionRuns(problem, options)) {
    for (let at = 0; at < run.length; at += problem.n) {
      options.signal?.throwIfAborted();
      yield new Board(run.subarray(at, at + problem.n));
    }
  }
}

/** The same boards in bulk, for a caller that needs no object for each. */
export async function* solutionRuns(
  problem: Problem,
  options: SolutionsOptions,
): AsyncGenerator<BoardRun> {
  checkEnumerable(problem, "listing", "Use findOne for one board.");
  checkRunOptions(options, "limit");
  const { limit = Infinity, signal, onProgress } = options;
  if (!(limit >= 0 && Math.floor(limit) === limit)) {
    throw badInput("limit must be a whole number of at least 0.", "limit");
  }
  if (limit === 0) return;

  let searched = 0;
  let listed = 0;
  const report = ({ progress } = { progress: searched }): void => {
    searched = progress;
    onProgress?.({ progress: Math.max(searched, listed / limit) });
  };
  const isSmall = problem.n <= WITHOUT_THREADS.n || limit <= WITHOUT_THREADS.limit;
  const threads = isSmall ? 0 : (options.threads ?? 0);
  // Loading is most of a short run, so this names its strategy and loads no other.
  const driver = new Driver(enumerating("BOARDS"), problem, "BOARDS", {
    signal,
    threads,
    onProgress: report,
  });
  for await (const { chunks } of driver.run(driver.plan().shards)) {
    for (const chunk of chunks) {
      const count = Math.min(chunk.boardCount, limit - listed);
      yield readChunk(problem, chunk, 0, count);
      listed += count;
      if (limit < Infinity) report();
      if (listed === limit) return;
    }
  }
}
