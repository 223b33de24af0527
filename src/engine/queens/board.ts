import { bisect } from "./bisect.js";

/** Rows and columns count from 0 at the top left. */
export interface Square {
  readonly row: number;
  readonly column: number;
}

/** One solution: the column of each row's queen. */
export type Board = readonly number[] | Uint8Array;

/** Consecutive boards of one size, end to end, with a byte for each row. */
export type BoardRun = Uint8Array;

export function boardsOf(run: BoardRun, n: number): Uint8Array[] {
  return Array.from({ length: run.length / n }, (_, i) => run.subarray(i * n, (i + 1) * n));
}

export function joinRuns(runs: readonly BoardRun[]): BoardRun {
  if (runs.length === 1) return runs[0];
  const joined = new Uint8Array(runs.reduce((length, run) => length + run.length, 0));
  let at = 0;
  for (const run of runs) {
    joined.set(run, at);
    at += run.length;
  }
  return joined;
}

export function queensOf(board: Board): Square[] {
  return Array.from(board, (column, row) => ({ row, column }));
}

export function rowText(column: number, n: number): string {
  return `${".".repeat(column)}Q${".".repeat(n - 1 - column)}`;
}

/** Each size's n different rows, which its boards share. Large boards come one at a time. */
const ROW_TEXTS = Array.from({ length: 33 }, (_, n) =>
  Array.from({ length: n }, (_, column) => rowText(column, n)),
);

export function rowsOf(board: Board): string[] {
  const n = board.length;
  const texts = ROW_TEXTS.at(n);
  return Array.from(board, (column) => texts?.[column] ?? rowText(column, n));
}

export function fenRank(column: number, n: number): string {
  return `${column || ""}Q${n - 1 - column || ""}`;
}

export function fenOf(board: Board): string {
  return Array.from(board, (column) => fenRank(column, board.length)).join("/");
}

/** The order of every list of boards. A prefix comes before all that extend it. */
export function compareBoards(a: Board, b: Board): number {
  for (let row = 0; row < a.length && row < b.length; row++) {
    if (a[row] !== b[row]) return a[row] - b[row];
  }
  return a.length - b.length;
}

/** How many boards of an ascending run come before this board, or before all with this prefix. */
export function rankInRun(run: BoardRun, n: number, board: Board): number {
  const boardAt = (index: number): Board => run.subarray(index * n, (index + 1) * n);
  return bisect(0, run.length / n, (index) => compareBoards(boardAt(index), board) >= 0);
}
