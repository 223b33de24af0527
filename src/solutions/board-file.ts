import {
  bytesPerBoard,
  csvHeader,
  fileEnding,
  type FileLayout,
  fileSize,
} from "../queens/formats.js";
import type { Remote } from "../threads/pool.js";
import type { BoardList } from "./board-list.js";
import type * as solutionTasks from "./tasks.js";

const BATCH_BYTES = 2 ** 21;
/** Enough that fetching, formatting and sending overlap. It bounds an export's memory. */
const BATCHES_AHEAD = 2;

/** A complete list as a file, any part of which can be made without the rest. */
export class BoardFile {
  readonly size: number;
  readonly #boardBytes: number;
  readonly #header: Uint8Array;
  readonly #ending: Uint8Array;

  constructor(
    private readonly list: BoardList,
    private readonly layout: FileLayout,
    private readonly threads: Remote<typeof solutionTasks>,
  ) {
    const { n } = list.problem;
    this.#boardBytes = bytesPerBoard(layout.format, n);
    this.#header = layout.header ? csvHeader(n) : new Uint8Array();
    this.#ending = fileEnding(layout.format, list.count);
    this.size = fileSize(layout, n, list.count);
  }

  /** The bytes from `start` up to `end`, made no faster than they are taken. */
  async *bytes(start: number, end: number): AsyncGenerator<Uint8Array> {
    const batchBoards = Math.ceil(BATCH_BYTES / this.#boardBytes);
    const boardAt = (position: number): number =>
      Math.max(position - this.#header.length, 0) / this.#boardBytes;
    const lastBoard = Math.min(Math.ceil(boardAt(end)), this.list.count);
    const clip = (bytes: Uint8Array, position: number): Uint8Array =>
      bytes.subarray(Math.max(start - position, 0), Math.max(end - position, 0));

    yield clip(this.#header, 0);
    const ahead: Promise<Uint8Array>[] = [];
    for (let from = Math.floor(boardAt(start)); from < lastBoard; from += batchBoards) {
      const batch = this.#format(from, Math.min(from + batchBoards, lastBoard));
      const clipped = batch.then((bytes) =>
        clip(bytes, this.#header.length + from * this.#boardBytes),
      );
      // Nobody awaits the batches that are under way when the reader leaves.
      clipped.catch(() => {});
      if (ahead.push(clipped) > BATCHES_AHEAD) yield await ahead.shift()!;
    }
    yield* ahead;
    yield clip(this.#ending, this.size - this.#ending.length);
  }

  async #format(from: number, to: number): Promise<Uint8Array> {
    const ranges = await this.list.ranges(from, to);
    return this.threads.formatRanges(this.list.problem, ranges, this.layout.format, from);
  }
}
