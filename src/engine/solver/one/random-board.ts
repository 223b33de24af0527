// A solution that follows from a seed. Work is counted, not timed, so the API, the command and the
// library all give the same board.

import { hasConstruction, MAX_CONSTRAINED_N, type Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { RULE_SETS } from "../../queens/rule-sets.js";
import { fundamentalOf } from "../../queens/symmetry.js";
import { runToEnd, type Steps } from "../steps.js";
import { linearBoard } from "./construction.js";
import { searchLocally } from "./local-search.js";
import { type Outcome, searchInSteps } from "./strategy.js";

/**
 * Under other rules than the classic ones, a direct way reaches few of the boards. So an empty board is
 * searched up to this size, beyond which a search would be slow.
 */
const MAX_SEARCHED_N = { none: MAX_CONSTRAINED_N, straight: 0, wrapped: 31 };

export function* randomBoardInSteps(
  problem: Problem,
  seed: string,
  maxSeconds: number = Infinity,
): Steps<Outcome> {
  const random = new Random(seed);
  const { n, rules } = problem;
  const { diagonals, construction } = RULE_SETS[rules];
  if (!hasConstruction(problem) || n <= MAX_SEARCHED_N[diagonals]) {
    return yield* searchInSteps(problem, random, maxSeconds);
  }
  const found = construction === "linear" ? linearBoard(n, random) : searchLocally(n, random);
  const board = found && problem.fundamental ? fundamentalOf(found) : found;
  return { board, isFinished: true, seconds: 0 };
}

/** Runs the search until it is finished, or has reached the work limit. */
export function findRandomBoard(
  problem: Problem,
  seed: string,
  maxSeconds: number = Infinity,
): Outcome {
  return runToEnd(randomBoardInSteps(problem, seed, maxSeconds));
}
