// Reasons are shown to players beside the square, so they name no row or column by its number.

import type { Square } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { attackBetween, type Conflict, type ConflictKind } from "../queens/rules.js";
import type { Completer } from "./completer.js";
import { type Retreat, retreatFrom } from "./retreat.js";

export type HintAction = "PLACE" | "REMOVE";

export interface Hint {
  action: HintAction;
  square: Square;
  reason: string;
}

const SOLVABILITY_BUDGET = 20_000_000;

const CONFLICT_REASONS: Record<ConflictKind, string> = {
  ROW: "This queen shares a row with another.",
  COLUMN: "This queen shares a column with another.",
  DIAGONAL: "This queen shares a diagonal with another.",
  REGION: "This queen shares a region with another.",
  BLOCKED: "This queen stands on a blocked square.",
};

const isSameSquare = (a: Square, b: Square): boolean => a.row === b.row && a.column === b.column;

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

  const blame = new Uint16Array(n * n);
  const at = ({ row, column }: Square): number => row * n + column;
  for (const { squares } of conflicts) for (const square of squares) blame[at(square)]++;
  const suspects = moves.toSorted((a, b) => blame[at(b)] - blame[at(a)]);
  const remove = (square: Square, reason: string): Hint => ({ action: "REMOVE", square, reason });
  const conflictHint = (move: Square): Hint | null => {
    const kind = conflicts.find(({ squares }) => squares.some((s) => isSameSquare(s, move)))?.kind;
    if (kind === "DIAGONAL" && rules === "NO_TOUCH") {
      return remove(move, "This queen touches another at a corner.");
    }
    return kind ? remove(move, CONFLICT_REASONS[kind]) : null;
  };

  if (known === "UNKNOWN") return conflictHint(suspects[0]);
  const retreat = retreatFrom(completer, suspects, known);
  return conflictHint(retreat.move) ?? remove(retreat.move, deadEndReason(retreat));
}

function deadEndReason(retreat: Retreat): string {
  if (retreat.cause === "IN_NO_SOLUTION") return "No solution has a queen on this square.";
  return retreat.removals === 1
    ? "This is a dead end. Without this queen the board can be finished."
    : `This is a dead end. Take back ${retreat.removals} queens, starting with this one.`;
}

function safeSquares(problem: Problem, queens: readonly Square[]): Square[] {
  const { n } = problem;
  const blocked = new Set(problem.blocked.map(({ row, column }) => row * n + column));
  const safe: Square[] = [];
  for (let at = 0; at < n * n; at++) {
    const square = { row: Math.floor(at / n), column: at % n };
    if (blocked.has(at) || queens.some((queen) => attackBetween(problem, queen, square))) continue;
    safe.push(square);
  }
  return safe;
}

function groupWithOnly(square: Square, safe: Square[], { regions }: Problem): string | null {
  const isAloneIn = (groupOf: (square: Square) => number | string): boolean =>
    safe.filter((other) => groupOf(other) === groupOf(square)).length === 1;
  if (regions && isAloneIn(({ row, column }) => regions[row][column])) return "region";
  if (isAloneIn(({ row }) => row)) return "row";
  return isAloneIn(({ column }) => column) ? "column" : null;
}
