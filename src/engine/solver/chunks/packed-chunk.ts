import type { BoardRun } from "../../queens/board.js";
import type { Problem } from "../../queens/problem.js";
import { hasDiagonals, type Rules } from "../../queens/rule-sets.js";
import type { SolvedLeaf } from "../enumerator/walk.js";
import { type Chunk, SAFE_INDEX, SHARED_PREFIX } from "../shard.js";
import { packSafeIndex } from "./safe-index.js";
import { packSharedPrefix } from "./shared-prefix.js";

const CHUNK_BOARDS = 4096;
/** The fewer boards the rules leave, the fewer rows each shares with the one before. */
const BYTES_PER_BOARD: Record<Rules, number> = {
  CLASSIC: 1.3,
  NO_TOUCH: 4.1,
  TOROIDAL: 2.7,
  SUPERQUEEN: 1.7,
};

/** A queen that is placed, or follows by symmetry, takes no search, but is written out like any other. */
export function estimatePackedBytes(
  { n, rules, queens, symmetry }: Problem,
  boards: number,
): number {
  const given = queens.length + (symmetry ? 0.6 * n : 0);
  return boards * (BYTES_PER_BOARD[rules] + (hasDiagonals(rules) ? given / 5 : given));
}

/** Packs the boards of consecutive leaves into chunks. */
export class BoardsWriter {
  bytes = 0;
  readonly #chunks: Chunk[] = [];
  readonly #pending: Uint8Array;
  #end = 0;

  constructor(readonly problem: Problem) {
    this.#pending = new Uint8Array(CHUNK_BOARDS * problem.n);
  }

  add({ solutions }: SolvedLeaf): void {
    for (let run = solutions.boards(); run.length > 0;) {
      const taken = run.subarray(0, this.#pending.length - this.#end);
      this.#pending.set(taken, this.#end);
      this.#end += taken.length;
      if (this.#end === this.#pending.length) this.#flush();
      run = run.subarray(taken.length);
    }
  }

  finish(): Chunk[] {
    if (this.#end > 0) this.#flush();
    return this.#chunks;
  }

  #flush(): void {
    const { n, rules } = this.problem;
    const run = this.#pending.subarray(0, this.#end);
    const [encoding, pack] = hasDiagonals(rules)
      ? [SAFE_INDEX, packSafeIndex]
      : [SHARED_PREFIX, packSharedPrefix];
    const data = pack(run, n);
    const tally = new Uint8Array(tallyOf(run, n).buffer);
    this.#chunks.push({
      start: run.slice(0, n),
      encoding,
      boardCount: run.length / n,
      data,
      tally,
    });
    this.bytes += data.length;
    this.#end = 0;
  }
}

function tallyOf(run: BoardRun, n: number): Uint16Array {
  const tally = new Uint16Array(n * n);
  // The run is in order, so all its boards have the top rows that the first and the last share.
  let shared = 0;
  for (; shared < n && run[shared] === run[run.length - n + shared]; shared++) {
    tally[shared * n + run[shared]] = run.length / n;
  }
  for (let board = 0; board < run.length; board += n) {
    for (let row = shared; row < n; row++) tally[row * n + run[board + row]]++;
  }
  return tally;
}
