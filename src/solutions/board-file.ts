import { bytesPerBoard, type ExportFormat, fileEnding } from "../queens/formats.js";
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
  readonly #ending: Uint8Array;

  constructor(
    private readonly list: BoardList,
    private readonly format: ExportFormat,
    private readonly threads: Remote<typeof solutionTasks>,
  ) {
    this.#boardBytes = bytesPerBoard(format, list.problem.n);
    this.#ending = fileEnding(format, list.count);
    this.size = list.count * this.#boardBytes + this.#ending.length;
  }

  /** The bytes from `start` up to `end`, made no faster than they are taken. */
  async *bytes(start: number, end: number): AsyncGenerator<Uint8Array> {
    const batchBoards = Math.ceil(BATCH_BYTES / this.#boardBytes);
    const lastBoard = Math.min(Math.ceil(end / this.#boardBytes), this.list.count);
    const clip = (bytes: Uint8Array, position: number): Uint8Array =>
      bytes.subarray(Math.max(start - position, 0), Math.max(end - position, 0));

    const ahead: Promise<Uint8Array>[] = [];
    for (let from = Math.floor(start / this.#boardBytes); from < lastBoard; from += batchBoards) {
      const batch = this.#format(from, Math.min(from + batchBoards, lastBoard));
      const clipped = batch.then((bytes) => clip(bytes, from * this.#boardBytes));
      // Nobody awaits the batches that are under way when the reader leaves.
      clipped.catch(() => {});
      if (ahead.push(clipped) > BATCHES_AHEAD) yield await ahead.shift()!;
    }
    yield* ahead;
    yield clip(this.#ending, this.size - this.#ending.length);
  }

  async #format(from: number, to: number): Promise<Uint8Array> {
    const ranges = await this.list.ranges(from, to);
    return this.threads.formatRanges(this.list.problem, ranges, this.format, from);
  }
}
