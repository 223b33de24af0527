// What follows from a player's crosses as well as their queens. Each function is a task of its own,
// apart from `analyze`, so that a caller who does not ask for it does not wait for it.

import type { Square } from "../queens/board.js";
import { parseSquares } from "../queens/constraints.js";
import type { Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import { Grid } from "../solver/one/grid.js";
import { checkAnalyzable, FIND_BUDGET, FORCED_BUDGET } from "./analyze.js";
import { Candidates } from "./candidates.js";
import { Completer } from "./completer.js";
import { type Deduction, explain } from "./explain.js";
import { withSameArgument } from "./same-argument.js";
import { withShortestChain } from "./shortest-chain.js";
import { hasQueenOn, includesSquare } from "./squares.js";
import { DIFFICULTIES, type Difficulty, nextStep, solveBy } from "./techniques.js";

/** The simplest next step. Null if no solution fits the moves and marks, or if no step follows. */
export function deduce(
  problem: Problem,
  moves: readonly Square[],
  marks: readonly Square[] = [],
): Deduction | null {
  const { completer, queens, blocked } = parsePosition(problem, moves, marks);
  // From a mistake, sound steps would only lead the player further astray.
  if (!Array.isArray(completer.find({ queens, blocked }, FIND_BUDGET))) return null;
  // The techniques speak only of lines and regions, so a step must not rest on a symmetry.
  const candidates = Candidates.of(new Grid({ ...problem, symmetry: null }), queens, blocked);
  const step = nextStep(candidates, "HARD");
  if (!step) return null;
  return explain(candidates, withSameArgument(candidates, withShortestChain(candidates, step)));
}

/** The marks on squares that are proved to hold a queen in every completion of the moves. */
export function findWrongMarks(
  problem: Problem,
  moves: readonly Square[],
  marks: readonly Square[],
): Square[] {
  const { completer, queens, blocked } = parsePosition(problem, moves, marks);
  const example = completer.find({ queens }, FIND_BUDGET);
  if (!Array.isArray(example)) return [];
  const doubtful = blocked.filter((mark) => hasQueenOn(example, mark));
  return (
    completer.forcedAmong(doubtful, queens, FORCED_BUDGET) ??
    doubtful.filter((mark) => includesSquare(queens, mark))
  );
}

/** For a problem that has a solution. Null if the techniques do not reach it. */
export function difficultyOf(problem: Problem): Difficulty | null {
  const candidates = Candidates.of(new Grid(problem), problem.queens);
  return DIFFICULTIES.find((difficulty) => solveBy(candidates, difficulty)) ?? null;
}

function parsePosition(
  problem: Problem,
  moves: readonly Square[],
  marks: readonly Square[],
): { completer: Completer; queens: Square[]; blocked: Square[] } {
  checkAnalyzable(problem);
  const { n } = problem;
  return {
    queens: parseSquares([...problem.queens, ...parseSquares(moves, n, "moves")], n),
    blocked: parseSquares(marks, n, "marks"),
    completer: new Completer(problem, new Random("analyze")),
  };
}
