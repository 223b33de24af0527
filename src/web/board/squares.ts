import type { Square } from "../../queens/board.js";

const isSame = (a: Square, b: Square): boolean => a.row === b.row && a.column === b.column;

export function includes(squares: readonly Square[], square: Square): boolean {
  return squares.some((other) => isSame(other, square));
}

export function without(squares: readonly Square[], square: Square): Square[] {
  return squares.filter((other) => !isSame(other, square));
}

export function toggled(squares: readonly Square[], square: Square): Square[] {
  return includes(squares, square) ? without(squares, square) : [...squares, square];
}
