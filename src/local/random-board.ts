import { randomUUID } from "node:crypto";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { badInput } from "../queens/errors.js";
import type { ProblemInput } from "../queens/problem.js";
import { startRandomSearch } from "../solver/one/random-board.js";
import { Board } from "./board.js";
import { readProblem, type RunOptions } from "./options.js";

export interface RandomBoardOptions extends Pick<RunOptions, "signal"> {
  /** Any text. Within a release, the same seed gives the same board. Left out: a random one. */
  seed?: string;
}

/**
 * A solution that varies with the seed, or null if there is none. Not every board is equally likely.
 * It searches on the caller's thread, and pauses between slices of a long search.
 */
export async function randomBoard(
  input: ProblemInput,
  options: RandomBoardOptions = {},
): Promise<Board | null> {
  const problem = readProblem(input);
  // A seed given in place of the options would otherwise be ignored.
  if (typeof options !== "object" || options === null) {
    throw badInput('The options must be an object, such as { seed: "today" }.');
  }
  const seed = options.seed ?? randomUUID();
  if (typeof seed !== "string") throw badInput('seed must be a string, such as "42".', "seed");
  const runSlice = startRandomSearch(problem, seed);
  for (;;) {
    options.signal?.throwIfAborted();
    const { board, isFinished } = runSlice();
    if (isFinished) return board && new Board(board);
    await yieldToEventLoop();
  }
}
