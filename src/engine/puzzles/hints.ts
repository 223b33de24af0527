// Reasons are shown to players beside the square, so they name no row or column by its number.

import type { Square } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { RULE_SETS } from "../queens/rule-sets.js";
import { attackBetween, type Conflict, type ConflictKind } from "../queens/rules.js";
import type { Completer } from "./completer.js";
import { chooseRemoval, type Removal } from "./dead-end.js";
import { allSquares, includesSquare } from "./squares.js";

export type HintAction = "PLACE" | "REMOVE";

export interface Hint {
  action: HintAction;
  square: Square;
  reason: string;
}

const SOLVABILITY_BUDGET = 20_000_000;

const DIAGONAL_REASONS = {
  none: "This queen touches another at a corner.",
  straight: "This queen shares a diagonal with another.",
  wrapped: "This queen shares a diagonal with another. Diagonals wrap around the edges.",
};

const CONFLICT_REASONS: Record<Exclude<ConflictKind, "DIAGONAL">, string> = {
  ROW: "This queen shares a row with another.",
  COLUMN: "This queen shares a column with another.",
  KNIGHT_MOVE: "This queen is a knight's move from another.",
  REGION: "This queen shares a region with another.",
  BLOCKED: "This queen stands on a blocked square.",
};

/** `empty` is what one completion adds to the queens. A step that a player can see comes first. */
export function placeHint(
  problem: Problem,
  queens: readonly Square[],
  empty: readonly Square[],
  forced: readonly Square[] | null,
): Hint | null {
  if (empty.length === 0) return null;
  const place = (square: Square, reason: string): Hint => ({ action: "PLACE", square, reason });
  const safe = forced?.length === 0 ? [] : safeSquares(problem, queens);
  for (const square of forced ?? empty) {
    const group = groupWithOnly(square, safe, problem);
    if (group) return place(square, `This is the only safe square left in its ${group}.`);
  }
  return forced?.length
    ? place(forced[0], "Every other square in this row leads to a dead end.")
    : place(empty[0], "The board can still be finished with a queen here.");
}

/** For moves that cannot be completed. Null if the problem cannot be without them either. */
export function removeHint(
  completer: Completer,
  moves: readonly Square[],
  conflicts: readonly Conflict[],
): Hint | null {
  const { n, rules } = completer.problem;
  const known = moves.length > 0 ? completer.find({}, SOLVABILITY_BUDGET) : "NONE";
  if (known === "NONE") return null;

  const conflictCounts = new Uint16Array(n * n);
  const at = ({ row, column }: Square): number => row * n + column;
  for (const { squares } of conflicts) for (const square of squares) conflictCounts[at(square)]++;
  const worstFirst = moves.toSorted((a, b) => conflictCounts[at(b)] - conflictCounts[at(a)]);
  const remove = (square: Square, reason: string): Hint => ({ action: "REMOVE", square, reason });
  const conflictHint = (move: Square): Hint | null => {
    const kind = conflicts.find(({ squares }) => includesSquare(squares, move))?.kind;
    if (kind === "DIAGONAL") return remove(move, DIAGONAL_REASONS[RULE_SETS[rules].diagonals]);
    return kind ? remove(move, CONFLICT_REASONS[kind]) : null;
  };

  if (known === "UNKNOWN") return conflictHint(worstFirst[0]);
  const removal = chooseRemoval(completer, worstFirst, known);
  return conflictHint(removal.move) ?? remove(removal.move, deadEndReason(removal));
}

function deadEndReason(removal: Removal): string {
  if (removal.cause === "IN_NO_SOLUTION") return "No solution has a queen on this square.";
  return removal.removals === 1
    ? "This is a dead end. Without this queen the board can be finished."
    : `This is a dead end. Take back ${removal.removals} queens, starting with this one.`;
}

function safeSquares(problem: Problem, queens: readonly Square[]): Square[] {
  const { n } = problem;
  const blocked = new Set(problem.blocked.map(({ row, column }) => row * n + column));
  return allSquares(n).filter(
    (square, at) =>
      !blocked.has(at) && !queens.some((queen) => attackBetween(problem, queen, square)),
  );
}

function groupWithOnly(square: Square, safe: Square[], { regions }: Problem): string | null {
  const isAloneIn = (groupOf: (square: Square) => number | string): boolean =>
    safe.filter((other) => groupOf(other) === groupOf(square)).length === 1;
  if (regions && isAloneIn(({ row, column }) => regions[row][column])) return "region";
  if (isAloneIn(({ row }) => row)) return "row";
  return isAloneIn(({ column }) => column) ? "column" : null;
}
