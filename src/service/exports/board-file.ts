import { bytesPerBoard } from "../../engine/queens/formats.js";
import type { BoardList } from "../solutions/board-list.js";
import type { ChunkRange } from "../solutions/tasks.js";
import type { Remote } from "../threads/pool.js";
import { checkFileSize, type FileOptions, type Slice, sliceOf } from "./file-options.js";
import { parquetFile } from "./parquet.js";
import { GROUP_BOARDS } from "./row-group.js";
import type * as exportTasks from "./tasks.js";
import { boardAt, endingOf, headerOf, positionOf, sizeOf, type TextFile } from "./text.js";

const BATCH_BYTES = 2 ** 21;
/** Enough that fetching, formatting and sending overlap. It bounds an export's memory. */
const BATCHES_AHEAD = 2;

/** From `start` up to, but without, `end`. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Null for Parquet. */
function textFileOf(options: FileOptions, n: number, count: number): TextFile | null {
  const { format, header, index } = options;
  const slice = sliceOf(options, count);
  return format === "PARQUET" ? null : { format, n, header, index, ...slice };
}

/** The bytes of a file of a list of `count` boards, before any compression. Parquet's are unknown. */
export function fileSize(options: FileOptions, n: number, count: number): number | null {
  const text = textFileOf(options, n, count);
  return text && sizeOf(text);
}

/** A complete list, or a slice of it, as a file. Its bytes are made no faster than they are taken. */
export class BoardFile {
  readonly slice: Slice;
  readonly size: number | null;
  readonly #text: TextFile | null;

  constructor(
    private readonly list: BoardList,
    private readonly options: FileOptions,
    private readonly threads: Remote<typeof exportTasks>,
  ) {
    checkFileSize(options, list.count);
    this.slice = sliceOf(options, list.count);
    this.#text = textFileOf(options, list.problem.n, list.count);
    this.size = this.#text && sizeOf(this.#text);
  }

  /** Only a file that has a size can give a range. */
  bytes(range: ByteRange | null): AsyncGenerator<Uint8Array> {
    if (!this.#text) return this.#parquetBytes();
    return this.#textBytes(this.#text, range ?? { start: 0, end: Infinity });
  }

  async *#textBytes(file: TextFile, { start, end }: ByteRange): AsyncGenerator<Uint8Array> {
    const clip = (bytes: Uint8Array, position: number): Uint8Array =>
      bytes.subarray(Math.max(start - position, 0), Math.max(end - position, 0));
    const last = boardAt(file, end);
    const isLastCut = last < file.to && positionOf(file, last) < end;
    const boards = { from: boardAt(file, start), to: isLastCut ? last + 1 : last };
    const batchBoards = Math.ceil(BATCH_BYTES / bytesPerBoard(file.format, file.n));

    yield clip(headerOf(file), 0);
    yield* this.#inBatches(boards, batchBoards, async (ranges, first) => {
      const bytes = await this.threads.textOf(this.list.problem, ranges, file, first);
      return clip(bytes, positionOf(file, first));
    });
    yield clip(endingOf(file), positionOf(file, file.to));
  }

  #parquetBytes(): AsyncGenerator<Uint8Array> {
    const { problem } = this.list;
    const { index } = this.options;
    const groups = this.#inBatches(this.slice, GROUP_BOARDS, (ranges, first) =>
      this.threads.rowGroupOf(problem, ranges, index ? first : null),
    );
    return parquetFile(groups, (sent) => this.threads.parquetFooter(sent, problem.n, index));
  }

  async *#inBatches<Batch>(
    { from, to }: Slice,
    batchBoards: number,
    make: (ranges: ChunkRange[], first: number) => Promise<Batch>,
  ): AsyncGenerator<Batch> {
    const ahead: Promise<Batch>[] = [];
    for (let first = from; first < to; first += batchBoards) {
      const reading = this.list.ranges(first, Math.min(first + batchBoards, to));
      const batch = reading.then((ranges) => make(ranges, first));
      // Nobody awaits the batches that are under way when the reader leaves.
      batch.catch(() => {});
      if (ahead.push(batch) > BATCHES_AHEAD) yield await ahead.shift()!;
    }
    yield* ahead;
  }
}
