// What `queenside solve` prints: the export formats, and boards drawn for reading.

import { formatRun } from "../service/exports/text.js";
import { type BoardRun, rowsOf } from "../engine/queens/board.js";
import { fileEnding, singleBoardFile, type TextFormat } from "../engine/queens/formats.js";
import type { Format } from "./problem-options.js";

const BOARDS_PER_WRITE = 1024;

const [DOT, QUEEN, NEWLINE] = Buffer.from(".Q\n");

type Runs = AsyncIterable<BoardRun> | BoardRun[];

export interface BoardWriter {
  /** The bytes of a whole file of these boards. */
  list(runs: Runs, n: number): AsyncIterable<Uint8Array>;
  /** A whole file of one board, which may have more columns than a run's bytes can hold. */
  single(board: number[]): string | Uint8Array;
}

export async function writerOf(format: Format): Promise<BoardWriter> {
  if (format === "parquet") return parquetWriter();
  return format === "board" ? DRAWING : textWriter(format.toUpperCase() as TextFormat);
}

const DRAWING: BoardWriter = {
  async *list(runs, n) {
    for await (const { run, first } of inShortRuns(runs, n)) {
      // A blank line leads each board but the first of all.
      const bytes = Buffer.alloc((run.length / n) * (n * (n + 1) + 1), DOT);
      for (let from = 0, at = 0; from < run.length;) {
        bytes[at++] = NEWLINE;
        for (const end = from + n; from < end; from++, at += n + 1) {
          bytes[at + run[from]] = QUEEN;
          bytes[at + n] = NEWLINE;
        }
      }
      yield first === 0 ? bytes.subarray(1) : bytes;
    }
  },
  single: (board) => `${rowsOf(board).join("\n")}\n`,
};

function textWriter(format: TextFormat): BoardWriter {
  return {
    async *list(runs, n) {
      let count = 0;
      for await (const { run, first } of inShortRuns(runs, n)) {
        yield formatRun({ format, n, from: 0 }, run, first);
        count += run.length / n;
      }
      yield fileEnding(format, count);
    },
    single: (board) => singleBoardFile(format, board),
  };
}

/** Loaded only when it is asked for: loading is most of a short run. */
async function parquetWriter(): Promise<BoardWriter> {
  const { parquetStream, singleBoardParquet } = await import("../service/exports/parquet/file.js");
  return { list: parquetStream, single: singleBoardParquet };
}

/** Runs that are short enough for one write, each with the index of its first board. */
async function* inShortRuns(
  runs: Runs,
  n: number,
): AsyncGenerator<{ run: BoardRun; first: number }> {
  let first = 0;
  for await (const run of runs) {
    for (let at = 0; at < run.length; at += n * BOARDS_PER_WRITE) {
      yield { run: run.subarray(at, at + n * BOARDS_PER_WRITE), first: first + at / n };
    }
    first += run.length / n;
  }
}
