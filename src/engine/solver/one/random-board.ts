// A solution that follows from a seed. Work is counted, not timed, so the API, the command and the
// library all give the same board.

import { isUnconstrained, type Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { fundamentalOf } from "../../queens/symmetry.js";
import { runToEnd, type Steps } from "../steps.js";
import { searchLocally } from "./local-search.js";
import { type Outcome, searchInSteps } from "./strategy.js";

/** The work limit of `findRandomBoard`, in nominal seconds. */
export const RANDOM_SEARCH_SECONDS = 1;

export function* randomBoardInSteps(
  problem: Problem,
  seed: string,
  maxSeconds: number = Infinity,
): Steps<Outcome> {
  const random = new Random(seed);
  if (!isUnconstrained(problem)) return yield* searchInSteps(problem, random, maxSeconds);
  const found = searchLocally(problem.n, random);
  const board = found && problem.fundamental ? fundamentalOf(found) : found;
  return { board, isFinished: true, seconds: 0 };
}

/** Runs the search until it is finished, or has reached the work limit. */
export function findRandomBoard(
  problem: Problem,
  seed: string,
  maxSeconds: number = RANDOM_SEARCH_SECONDS,
): Outcome {
  return runToEnd(randomBoardInSteps(problem, seed, maxSeconds));
}
