import type { Square } from "../queens/board.js";
import { parseSquares } from "../queens/constraints.js";
import { overLimit } from "../queens/errors.js";
import { MAX_CONSTRAINED_N, type Problem } from "../queens/problem.js";
import { Random } from "../queens/random.js";
import { type Conflict, conflictsAmong, type Outcome } from "../queens/rules.js";
import { countBoards } from "../solver/enumerate.js";
import { Completer } from "./completer.js";
import { type Hint, placeHint, removeHint } from "./hints.js";
import { emptySquaresOf } from "./squares.js";

export interface Analysis {
  outcome: Outcome;
  /** The first MAX_CONFLICTS, in reading order. */
  conflicts: Conflict[];
  /** Null where counting them takes a job. */
  completions: bigint | null;
  example: number[] | null;
  /** Empty squares that hold a queen in every completion. Null where finding them takes a job. */
  forced: Square[] | null;
  hint: Hint | null;
}

/** Any 64 queens have fewer, so only a board with queens to spare is cut short. */
export const MAX_CONFLICTS = 2500;

export const FIND_BUDGET = 30_000_000;
export const FORCED_BUDGET = 20_000_000;
const COUNT_BUDGET = 20_000_000;
/** The kernel is far quicker on a small open board, but goes row by row, which suits no other. */
const MAX_KERNEL_N = 14;
const KERNEL_NODE_LIMIT = 1_000_000;

export function analyze(problem: Problem, moves: readonly Square[]): Analysis {
  checkAnalyzable(problem);
  const { n } = problem;
  const given = new Set(problem.queens.map(({ row, column }) => row * n + column));
  const played = parseSquares(moves, n, "moves").filter(
    ({ row, column }) => !given.has(row * n + column),
  );
  const queens = parseSquares([...problem.queens, ...played], n);
  const conflicts = firstConflicts(problem, queens);
  const completer = new Completer(problem, new Random("analyze"));

  const example = conflicts.length > 0 ? "NONE" : completer.find({ queens }, FIND_BUDGET);
  if (example === "UNKNOWN") {
    return {
      outcome: "UNKNOWN",
      conflicts,
      completions: null,
      example: null,
      forced: null,
      hint: null,
    };
  }
  if (example === "NONE") {
    const hint = removeHint(completer, played, conflicts);
    return { outcome: "UNSOLVABLE", conflicts, completions: 0n, example: null, forced: [], hint };
  }
  const empty = emptySquaresOf(example, queens);
  const forced = completer.forcedAmong(empty, queens, FORCED_BUDGET);
  const completions = forced?.length === empty.length ? 1n : countCompletions(completer, queens);
  const hint = placeHint(problem, queens, empty, forced);
  return { outcome: "SOLVABLE", conflicts, completions, example, forced, hint };
}

export function checkAnalyzable({ n }: Problem): void {
  if (n > MAX_CONSTRAINED_N) {
    throw overLimit(
      `n is ${n}, and the limit for analyze is ${MAX_CONSTRAINED_N}.`,
      "problem",
      "n",
    );
  }
}

function firstConflicts(problem: Problem, queens: readonly Square[]): Conflict[] {
  const conflicts: Conflict[] = [];
  for (const conflict of conflictsAmong(problem, queens)) {
    if (conflicts.push(conflict) === MAX_CONFLICTS) break;
  }
  return conflicts;
}

function countCompletions(completer: Completer, queens: readonly Square[]): bigint | null {
  const { problem } = completer;
  const suitsKernel = problem.n <= MAX_KERNEL_N && !problem.regions;
  const count = suitsKernel
    ? countBoards({ ...problem, queens }, KERNEL_NODE_LIMIT)
    : completer.count({ queens }, COUNT_BUDGET);
  return count === null ? null : BigInt(count);
}
