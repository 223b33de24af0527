// Comparing squares, and lists of them.

import { queensOf, type Square } from "../queens/board.js";

export function isSameSquare(a: Square, b: Square): boolean {
  return a.row === b.row && a.column === b.column;
}

export function includesSquare(squares: readonly Square[], square: Square): boolean {
  return squares.some((other) => isSameSquare(other, square));
}

export function hasQueenOn(board: readonly number[], { row, column }: Square): boolean {
  return board[row] === column;
}

/** Every square of a board, in reading order. */
export function allSquares(n: number): Square[] {
  return Array.from({ length: n * n }, (_, at) => ({ row: Math.floor(at / n), column: at % n }));
}

/** The squares of a solution that are still to be filled, in reading order. */
export function emptySquaresOf(board: readonly number[], queens: readonly Square[]): Square[] {
  const filledRows = new Set(queens.map(({ row }) => row));
  return queensOf(board).filter(({ row }) => !filledRows.has(row));
}

/** The squares that share a side with one. Here a square is its position in reading order. */
export function neighboursOf(square: number, n: number): number[] {
  const neighbours = [square - n, square + n].filter((other) => other >= 0 && other < n * n);
  if (square % n > 0) neighbours.push(square - 1);
  if (square % n < n - 1) neighbours.push(square + 1);
  return neighbours;
}

/** The positions that can be reached from `start`, side by side, through those that pass the test. */
export function connectedTo(
  start: number,
  n: number,
  test: (square: number) => boolean,
): Set<number> {
  const reached = new Set([start]);
  for (const square of reached) {
    for (const next of neighboursOf(square, n)) if (test(next)) reached.add(next);
  }
  return reached;
}
