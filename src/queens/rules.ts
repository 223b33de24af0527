import { type Board, queensOf, type Square } from "./board.js";
import type { Problem } from "./problem.js";
import { RULE_SETS } from "./rule-sets.js";
import { isFundamental } from "./symmetry.js";

/** Whether a problem has a solution, as far as is known. */
export type Outcome = "SOLVABLE" | "UNSOLVABLE" | "UNKNOWN";

export type ConflictKind = "ROW" | "COLUMN" | "DIAGONAL" | "REGION" | "BLOCKED";

/** Two queens that may not stand together, or one queen on a blocked square. */
export interface Conflict {
  readonly kind: ConflictKind;
  readonly squares: readonly Square[];
}

/** Why queens on two different squares may not stand together, or null if they may. */
export function attackBetween(
  { rules, regions }: Pick<Problem, "rules" | "regions">,
  a: Square,
  b: Square,
): ConflictKind | null {
  const rowsApart = Math.abs(a.row - b.row);
  const columnsApart = Math.abs(a.column - b.column);
  if (rowsApart === 0) return "ROW";
  if (columnsApart === 0) return "COLUMN";
  if (rowsApart === columnsApart && rowsApart <= RULE_SETS[rules].diagonalReach) return "DIAGONAL";
  if (regions && regions[a.row][a.column] === regions[b.row][b.column]) return "REGION";
  return null;
}

/** Every conflict among queens on distinct squares. It is lazy, as there can be very many. */
export function* conflictsAmong(problem: Problem, queens: readonly Square[]): Generator<Conflict> {
  const position = ({ row, column }: Square): number => row * problem.n + column;
  const blocked = new Set(problem.blocked.map(position));
  for (const [index, queen] of queens.entries()) {
    if (blocked.has(position(queen))) yield { kind: "BLOCKED", squares: [queen] };
    for (let other = index + 1; other < queens.length; other++) {
      const kind = attackBetween(problem, queen, queens[other]);
      if (kind) yield { kind, squares: [queen, queens[other]] };
    }
  }
}

export function isSolution(problem: Problem, board: Board): boolean {
  return (
    board.length === problem.n &&
    board.every((column) => column >= 0 && column < problem.n) &&
    problem.queens.every(({ row, column }) => board[row] === column) &&
    conflictsAmong(problem, queensOf(board)).next().done === true &&
    (!problem.fundamental || isFundamental(board))
  );
}
