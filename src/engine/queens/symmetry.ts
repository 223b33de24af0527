import { type Board, type BoardRun, compareBoards, type Square } from "./board.js";

/** The turns that a problem can ask its boards to survive. No reflection keeps a classic board. */
export const SYMMETRIES = {
  HALF_TURN: {
    description:
      "Unchanged by a half turn. This includes the boards that a quarter turn leaves unchanged.",
    label: "half-turn symmetry",
    turnsInCircle: 2,
  },
  QUARTER_TURN: {
    description:
      "Unchanged by a quarter turn. There are such boards only where n or n - 1 is a multiple of 4.",
    label: "quarter-turn symmetry",
    turnsInCircle: 4,
  },
};

export type Symmetry = keyof typeof SYMMETRIES;

/** The square, and then the others that the turn takes it to. All hold a queen, or none does. */
export function orbitOf(
  { n, symmetry }: { n: number; symmetry: Symmetry | null },
  square: Square,
): Square[] {
  const { row, column } = square;
  const last = n - 1;
  if (!symmetry || (2 * row === last && 2 * column === last)) return [square];
  const opposite = { row: last - row, column: last - column };
  if (symmetry === "HALF_TURN") return [square, opposite];
  return [
    square,
    { row: column, column: last - row },
    opposite,
    { row: last - column, column: row },
  ];
}

/** The board reflected from left to right. */
export function mirror(board: Board): number[] {
  return Array.from(board, (column) => board.length - 1 - column);
}

/** Each board of the run mirrored, last first: an ascending run stays ascending. */
export function mirrorRun(run: BoardRun, n: number): BoardRun {
  const mirrored = new Uint8Array(run.length);
  const source = new DataView(run.buffer, run.byteOffset, run.length);
  const target = new DataView(mirrored.buffer);
  // Four rows at a time: no column passes n - 1, so no byte borrows from the next.
  const lastColumns = (n - 1) * 0x01010101;
  for (let from = 0, to = run.length - n; to >= 0; from += n, to -= n) {
    let row = 0;
    for (; row + 4 <= n; row += 4) {
      target.setInt32(to + row, lastColumns - source.getInt32(from + row, true), true);
    }
    for (; row < n; row++) mirrored[to + row] = n - 1 - run[from + row];
  }
  return mirrored;
}

/** The board's eight rotations and reflections, some of which may be equal. */
export function images(board: Board): number[][] {
  const transposed = new Array<number>(board.length);
  board.forEach((column, row) => (transposed[column] = row));
  return [Array.from(board), transposed]
    .flatMap((image) => [image, image.toReversed()])
    .flatMap((image) => [image, mirror(image)]);
}

/** How many distinct boards the rotations and reflections give: 1, 2, 4 or 8. */
export function classSize(board: Board): number {
  return 8 / images(board).filter((image) => compareBoards(image, board) === 0).length;
}

/** The first board, in ascending order, among its rotations and reflections. */
export function fundamentalOf(board: Board): number[] {
  return images(board).sort(compareBoards)[0];
}

/**
 * Where a line's queen stands along it, or -1 if it has none yet. Rows are the lines from 0, and
 * columns those from n.
 */
export type QueenIn = (line: number) => number;

/** The lines whose queens show that the board has a smaller image, however it is completed. */
export function linesOfSmallerImage(n: number, queenIn: QueenIn): number[] | null {
  for (let image = 1; image < 8; image++) {
    const lines: number[] = [];
    for (let row = 0; row < n; row++) {
      const line = (image & 4 ? n : 0) + (image & 2 ? n - 1 - row : row);
      const [own, other] = [queenIn(row), queenIn(line)];
      if (own < 0 || other < 0) break;
      lines.push(row, line);
      const order = (image & 1 ? n - 1 - other : other) - own;
      if (order < 0) return lines;
      if (order > 0) break;
    }
  }
  return null;
}

/** True for the first board, in ascending order, of its class. */
export function isFundamental(board: Board): boolean {
  const n = board.length;
  return !linesOfSmallerImage(n, (line) => (line < n ? board[line] : board.indexOf(line - n)));
}
