import { type Board, queensOf, type Square } from "./board.js";
import type { Problem } from "./problem.js";
import { type Attack, attackAt } from "./rule-sets.js";
import { isFundamental, orbitOf, SYMMETRIES } from "./symmetry.js";

/** Whether a problem has a solution, as far as is known. */
export type Outcome = "SOLVABLE" | "UNSOLVABLE" | "UNKNOWN";

export type ConflictKind = "ROW" | "COLUMN" | Attack | "REGION" | "BLOCKED";

/** Two queens that may not stand together, or one queen on a blocked square. */
export interface Conflict {
  readonly kind: ConflictKind;
  readonly squares: readonly Square[];
}

/** Why queens on two different squares may not stand together, or null if they may. */
export function attackBetween(
  { n, rules, regions }: Pick<Problem, "n" | "rules" | "regions">,
  a: Square,
  b: Square,
): ConflictKind | null {
  const rowsApart = Math.abs(a.row - b.row);
  const columnsApart = Math.abs(a.column - b.column);
  if (rowsApart === 0) return "ROW";
  if (columnsApart === 0) return "COLUMN";
  const attack = attackAt(rules, n, rowsApart, columnsApart);
  if (attack) return attack;
  if (regions && regions[a.row][a.column] === regions[b.row][b.column]) return "REGION";
  return null;
}

/** False where the symmetry alone keeps a queen off the square, as when she would attack her image. */
export function suitsSymmetry(problem: Problem, square: Square): boolean {
  if (!problem.symmetry) return true;
  // Queens come in whole orbits, but for one in the centre. A search would be slow to see that.
  if (problem.n % SYMMETRIES[problem.symmetry].turnsInCircle > 1) return false;
  const orbit = orbitOf(problem, square);
  return orbit.every((a, at) => orbit.slice(0, at).every((b) => !attackBetween(problem, a, b)));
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
  const hasQueen = ({ row, column }: Square): boolean => board[row] === column;
  return (
    board.length === problem.n &&
    board.every((column) => column >= 0 && column < problem.n) &&
    problem.queens.every(hasQueen) &&
    queensOf(board).every((queen) => orbitOf(problem, queen).every(hasQueen)) &&
    conflictsAmong(problem, queensOf(board)).next().done === true &&
    (!problem.fundamental || isFundamental(board))
  );
}
