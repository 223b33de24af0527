import type { Square } from "../queens/board.js";
import { withCommas } from "../queens/refusal.js";
import type { Conflict } from "../queens/rules.js";

/** "1 row", "2 rows". */
export function counted(count: number | bigint, noun: string): string {
  return `${withCommas(count)} ${noun}${Number(count) === 1 ? "" : "s"}`;
}

export function squareText({ row, column }: Square): string {
  return `row ${row} column ${column}`;
}

export function conflictText({ kind, squares }: Conflict): string {
  return `${squares.map(squareText).join(" and ")} share a ${kind.toLowerCase()}`;
}
