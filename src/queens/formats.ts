// The export formats. A board uses each column once, so every board of one size takes the same
// number of bytes, and a byte's position in a file follows from its board's index.

import { type BoardRun, fenRank, rowText } from "./board.js";
import { badInput } from "./errors.js";

interface Format {
  description: string;
  mediaType: string;
  /** A board is `open`, then a cell for each row with `separator` between them, then `close`. */
  cell(column: number, n: number): string;
  open: string;
  separator: string;
  close: string;
  /** Characters that enclose the whole file. The first takes the place of its first byte. */
  brackets?: [string, string];
}

const quotedRow = (column: number, n: number): string => `"${rowText(column, n)}"`;

const FORMATS = {
  JSON: {
    description: "One array of boards, each an array of rows: LeetCode 51's answer.",
    mediaType: "application/json",
    cell: quotedRow,
    open: ",[",
    separator: ",",
    close: "]",
    brackets: ["[", "]"],
  },
  JSONL: {
    description: "One board a line, as an array of rows.",
    mediaType: "application/jsonl",
    cell: quotedRow,
    open: "[",
    separator: ",",
    close: "]\n",
  },
  CSV: {
    description:
      "One board a line, as columns joined by commas, with no header unless one is asked for.",
    mediaType: "text/csv",
    cell: String,
    open: "",
    separator: ",",
    close: "\n",
  },
  FEN: {
    description: "One board a line, in Forsyth-Edwards notation.",
    mediaType: "text/plain",
    cell: fenRank,
    open: "",
    separator: "/",
    close: "\n",
  },
} satisfies Record<string, Format>;

export type ExportFormat = keyof typeof FORMATS;

/** The API's enum, the export's addresses and the command's `--format` all follow from this. */
export const EXPORT_FORMATS: Record<ExportFormat, Format> = FORMATS;

/** As they stand in a file's name and on the command line. */
export const EXTENSIONS = Object.keys(FORMATS).map((format) => format.toLowerCase());

const ascii = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export function bytesPerBoard(format: ExportFormat, n: number): number {
  return boardText(EXPORT_FORMATS[format], [...Array(n).keys()]).length;
}

function boardText(syntax: Format, board: readonly number[]): string {
  const cells = board.map((column) => syntax.cell(column, board.length));
  return syntax.open + cells.join(syntax.separator) + syntax.close;
}

/** A whole file of one board, which may have more columns than a run's bytes can hold. */
export function singleBoardFile(format: ExportFormat, board: readonly number[]): string {
  const { brackets } = EXPORT_FORMATS[format];
  const text = boardText(EXPORT_FORMATS[format], board);
  return brackets ? `${brackets[0]}${text.slice(1)}${brackets[1]}\n` : text;
}

/** The line that names a CSV file's fields: each is the column of that row's queen. */
export function csvHeader(n: number): Uint8Array {
  return ascii(`${Array.from({ length: n }, (_, row) => `row${row}`).join(",")}\n`);
}

/** What decides a file's bytes, beside its boards. */
export interface FileLayout {
  format: ExportFormat;
  header: boolean;
}

export function checkLayout({ format, header }: FileLayout): void {
  if (header && format !== "CSV") {
    throw badInput(
      `Only CSV has a header. Ask for CSV, or for ${format} with no header.`,
      "header",
    );
  }
}

export function fileSize({ format, header }: FileLayout, n: number, boardCount: number): number {
  const boards = boardCount * bytesPerBoard(format, n);
  return (header ? csvHeader(n).length : 0) + boards + fileEnding(format, boardCount).length;
}

/** What follows the last board of a file. */
export function fileEnding(format: ExportFormat, boardCount: number): Uint8Array {
  const { brackets } = EXPORT_FORMATS[format];
  return ascii(brackets ? `${boardCount === 0 ? brackets[0] : ""}${brackets[1]}\n` : "");
}

/** The bytes of a run of boards, the first of which has the index `firstIndex` in its file. */
export function formatRun(
  format: ExportFormat,
  n: number,
  run: BoardRun,
  firstIndex: number,
): Uint8Array {
  const syntax = EXPORT_FORMATS[format];
  const open = ascii(syntax.open);
  const close = ascii(syntax.close);
  const cells = Array.from({ length: n }, (_, c) => syntax.cell(c, n) + syntax.separator);

  // Cells are copied a word at a time. The next cell overwrites any bytes too many.
  const lengths = Uint8Array.from(cells, (cell) => cell.length);
  const wordsPerCell = Math.ceil(Math.max(...lengths) / 4);
  const padded = cells.map((cell) => cell.padEnd(4 * wordsPerCell)).join("");
  const source = new DataView(ascii(padded).buffer);

  const length = (run.length / n) * bytesPerBoard(format, n);
  const bytes = new Uint8Array(length + 4 * wordsPerCell);
  const target = new DataView(bytes.buffer);
  for (let from = 0, at = 0; from < run.length;) {
    for (let i = 0; i < open.length; i++) bytes[at++] = open[i];
    for (const end = from + n; from < end; from++) {
      const cell = 4 * wordsPerCell * run[from];
      target.setUint32(at, source.getUint32(cell, true), true);
      for (let offset = 4; offset < 4 * wordsPerCell; offset += 4) {
        target.setUint32(at + offset, source.getUint32(cell + offset, true), true);
      }
      at += lengths[run[from]];
    }
    at -= syntax.separator.length;
    for (let i = 0; i < close.length; i++) bytes[at++] = close[i];
  }
  if (syntax.brackets && firstIndex === 0) bytes.set(ascii(syntax.brackets[0]));
  return bytes.subarray(0, length);
}
