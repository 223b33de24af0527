import type { Square } from "../queens/board.js";
import type { Conflict } from "../queens/rules.js";

export function squareText({ row, column }: Square): string {
  return `row ${row} column ${column}`;
}

export function conflictText({ kind, squares }: Conflict): string {
  return `${squares.map(squareText).join(" and ")} share a ${kind.toLowerCase()}`;
}
