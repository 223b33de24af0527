import { badInput } from "../queens/errors.js";
import type { ProblemInput } from "../queens/problem.js";
import { randomBoardInSteps } from "../solver/one/random-board.js";
import { Board } from "./board.js";
import { checkOptions, checkSignal, readProblem, type RunOptions, toProblem } from "./options.js";
import { runWithPauses } from "./pauses.js";

export interface RandomBoardOptions extends Pick<RunOptions, "signal"> {
  /** Any text. Within a release, the same seed gives the same board. Left out: a random one. */
  seed?: string;
}

/**
 * A solution that varies with the seed, or null if there is none. Not every board is equally likely.
 * It searches on the caller's thread, and pauses often in a long search.
 */
export async function randomBoard(
  input: ProblemInput,
  options: RandomBoardOptions = {},
): Promise<Board | null> {
  const problem = readProblem(input);
  checkOptions(options, ["seed", "signal"], toProblem);
  const seed = options.seed ?? String(Math.random());
  if (typeof seed !== "string") throw badInput('seed must be a string, such as "42".', "seed");
  const { signal } = options;
  checkSignal(signal);
  const { board } = await runWithPauses(randomBoardInSteps(problem, seed), { signal });
  return board && new Board(board);
}
