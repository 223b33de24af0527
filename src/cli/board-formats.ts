// What `queenside solve` prints: the export formats, and boards drawn for reading.

import { type BoardRun, rowsOf } from "../queens/board.js";
import { type ExportFormat, fileEnding, formatRun, singleBoardFile } from "../queens/formats.js";
import type { Format } from "./problem-options.js";

const [DOT, QUEEN, NEWLINE] = Buffer.from(".Q\n");

const exported = (format: Format): ExportFormat => format.toUpperCase() as ExportFormat;

export function runBytes(format: Format, n: number, run: BoardRun, firstIndex: number): Uint8Array {
  if (format !== "board") return formatRun(exported(format), n, run, firstIndex);
  // A blank line leads each board but the first of all.
  const bytes = Buffer.alloc((run.length / n) * (n * (n + 1) + 1), DOT);
  for (let from = 0, at = 0; from < run.length;) {
    bytes[at++] = NEWLINE;
    for (const end = from + n; from < end; from++, at += n + 1) {
      bytes[at + run[from]] = QUEEN;
      bytes[at + n] = NEWLINE;
    }
  }
  return firstIndex === 0 ? bytes.subarray(1) : bytes;
}

export function endingBytes(format: Format, boardCount: number): Uint8Array {
  return format === "board" ? new Uint8Array() : fileEnding(exported(format), boardCount);
}

export function singleBoardText(format: Format, board: number[]): string {
  return format === "board"
    ? `${rowsOf(board).join("\n")}\n`
    : singleBoardFile(exported(format), board);
}
