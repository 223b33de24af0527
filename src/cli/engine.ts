import type { BoardRun } from "../queens/board.js";

/** What does the work of `solve` and `count` for one problem: this machine, or a server. */
export interface Engine {
  count(): Promise<bigint>;
  /** Any one board, or null if there is none. It reaches sizes that cannot be listed. */
  findOne(): Promise<number[] | null>;
  /** The boards in ascending order. The caller stops reading at `limit`, which is a hint. */
  list(limit: number): AsyncIterable<BoardRun>;
}
