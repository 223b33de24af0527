import { queensOf, type Square } from "../queens/board.js";
import { type Completer, holds } from "./completer.js";

const BUDGET = 20_000_000;

/**
 * The empty squares that hold a queen in every completion, or null if the budget ends first. Only
 * the example's squares can be such, and each is one if blocking it leaves no solution.
 */
export function forcedSquares(
  completer: Completer,
  queens: readonly Square[],
  example: readonly number[],
): Square[] | null {
  const left = completer.allow(BUDGET);
  const forced: Square[] = [];
  let suspects = emptySquaresOf(example, queens);
  while (suspects.length > 0) {
    const other = completer.find({ queens, blocked: [suspects[0]] }, left());
    if (other === "UNKNOWN") return null;
    if (other === "NONE") forced.push(suspects.shift()!);
    else suspects = suspects.filter((square) => holds(other, square));
  }
  return forced;
}

/** The squares of a solution that are still to be filled, in reading order. */
export function emptySquaresOf(board: readonly number[], queens: readonly Square[]): Square[] {
  const filledRows = new Set(queens.map(({ row }) => row));
  return queensOf(board).filter(({ row }) => !filledRows.has(row));
}
