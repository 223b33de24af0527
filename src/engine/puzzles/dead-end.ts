// The way out of a dead end: the solution that keeps the most of a player's moves shows which to
// take back. Finding it can take exponential time, so each step here has a budget.

import type { Square } from "../queens/board.js";
import { attackBetween } from "../queens/rules.js";
import type { Completer, Completion } from "./completer.js";
import { hasQueenOn } from "./squares.js";

/** A move to take back. `removals` counts it and the others that must go with it. */
export type Removal =
  { move: Square; cause: "IN_NO_SOLUTION" } | { move: Square; cause: "TOGETHER"; removals: number };

const IMPOSSIBLE_BUDGET = 5_000_000;
const FEWEST_BUDGET = 20_000_000;
const GREEDY_BUDGET = 20_000_000;
/** What it costs to compare two moves, in the search's units of work. */
const COMPARISON_WORK = 8;

/**
 * `moves` cannot be completed. Among equally good ones, the earliest is named. `known` is any
 * solution of the problem without them.
 */
export function chooseRemoval(
  completer: Completer,
  moves: readonly Square[],
  known: readonly number[],
): Removal {
  const impossible = impossibleMove(completer, moves, known);
  if (impossible) return { move: impossible, cause: "IN_NO_SOLUTION" };
  const keepFirst = moves.toReversed();
  const board = nearestBoard(completer, keepFirst) ?? greedyBoard(completer, keepFirst, known);
  const dropped = moves.filter((move) => !hasQueenOn(board, move));
  return { move: dropped[0], cause: "TOGETHER", removals: dropped.length };
}

/** A move that is in no solution has to go whatever else does. In a puzzle, every mistake is one. */
function impossibleMove(
  completer: Completer,
  moves: readonly Square[],
  known: readonly number[],
): Square | null {
  const remaining = completer.startBudget(IMPOSSIBLE_BUDGET);
  const boards = [known];
  for (const move of moves) {
    if (boards.some((board) => hasQueenOn(board, move))) continue;
    const board = completer.find({ queens: [move] }, remaining());
    if (board === "NONE") return move;
    if (board === "UNKNOWN") break;
    boards.push(board);
  }
  return null;
}

/** Tries to keep all the moves but one, then all but two, and so on. Null if the budget ends first. */
function nearestBoard(completer: Completer, moves: readonly Square[]): number[] | null {
  const remaining = completer.startBudget(FEWEST_BUDGET);
  let comparing = 0;

  function keep(count: number, kept: Square[], choices: readonly Square[]): Completion {
    if (count === 0) return completer.find({ queens: kept }, remaining() - comparing);
    if (mostThatFit(choices) < count) return "NONE";
    for (let index = 0; index + count <= choices.length; index++) {
      comparing += COMPARISON_WORK * (choices.length - index + kept.length + 8);
      if (comparing > remaining()) return "UNKNOWN";
      const move = choices[index];
      const others = choices.filter(
        (other, at) => at > index && !attackBetween(completer.problem, move, other),
      );
      const board = keep(count - 1, [...kept, move], others);
      if (board !== "NONE") return board;
    }
    return "NONE";
  }

  let board: Completion = "NONE";
  for (let count = Math.min(moves.length - 1, mostThatFit(moves)); board === "NONE"; count--) {
    board = keep(count, [], moves);
  }
  return board === "UNKNOWN" ? null : board;
}

function mostThatFit(squares: readonly Square[]): number {
  const rows = new Set(squares.map(({ row }) => row));
  const columns = new Set(squares.map(({ column }) => column));
  return Math.min(rows.size, columns.size);
}

/** Keeps each move in turn if a short search shows that it can. */
function greedyBoard(
  completer: Completer,
  moves: readonly Square[],
  known: readonly number[],
): readonly number[] {
  const { problem } = completer;
  const remaining = completer.startBudget(GREEDY_BUDGET);
  const kept: Square[] = [];
  let board = known;
  for (const move of moves) {
    if (kept.some((queen) => attackBetween(problem, queen, move))) continue;
    if (!hasQueenOn(board, move)) {
      if (remaining() <= 0) continue;
      const found = completer.find({ queens: [...kept, move] }, remaining() / 8);
      if (typeof found === "string") continue;
      board = found;
    }
    kept.push(move);
  }
  return board;
}
