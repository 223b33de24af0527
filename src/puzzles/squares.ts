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
