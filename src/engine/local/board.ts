import { fenOf, queensOf, rowsOf, type Square } from "../queens/board.js";

/** One solution, as the library gives it. */
export class Board {
  /** The column of each row's queen, from 0 at the left. */
  readonly columns: number[];

  constructor(columns: ArrayLike<number>) {
    this.columns = Array.from(columns);
  }

  get n(): number {
    return this.columns.length;
  }

  /** One string for each row: Q for the queen, and a dot for an empty square. */
  get rows(): string[] {
    return rowsOf(this.columns);
  }

  /** From the top row down. */
  get queens(): Square[] {
    return queensOf(this.columns);
  }

  /** The piece placement field of Forsyth-Edwards notation. */
  get fen(): string {
    return fenOf(this.columns);
  }
}
