// The export formats. A board uses each column once, so every board of one size takes the same
// number of bytes, and a byte's position in a file follows from its board's index.

import { type BoardRun, fenRank, rowText } from "./board.js";

export type ExportFormat = "JSON" | "JSONL" | "CSV" | "FEN";

interface Syntax {
  cell(column: number, n: number): string;
  open: string;
  separator: string;
  close: string;
}

const quotedRow = (column: number, n: number): string => `"${rowText(column, n)}"`;

const SYNTAX: Record<ExportFormat, Syntax> = {
  // A comma leads each board; the first board's becomes the bracket that opens the file.
  JSON: { cell: quotedRow, open: ",[", separator: ",", close: "]" },
  JSONL: { cell: quotedRow, open: "[", separator: ",", close: "]\n" },
  CSV: { cell: String, open: "", separator: ",", close: "\n" },
  FEN: { cell: fenRank, open: "", separator: "/", close: "\n" },
};

const ascii = (text: string): Uint8Array => Uint8Array.from(text, (letter) => letter.charCodeAt(0));

export function bytesPerBoard(format: ExportFormat, n: number): number {
  const syntax = SYNTAX[format];
  const cells = Array.from({ length: n }, (_, column) => syntax.cell(column, n));
  return (syntax.open + cells.join(syntax.separator) + syntax.close).length;
}

/** What follows the last board of a file. */
export function fileEnding(format: ExportFormat, boardCount: number): Uint8Array {
  return ascii(format !== "JSON" ? "" : boardCount === 0 ? "[]\n" : "]\n");
}

/** The bytes of a run of boards, the first of which has the index `firstIndex` in its file. */
export function formatRun(
  format: ExportFormat,
  n: number,
  run: BoardRun,
  firstIndex: number,
): Uint8Array {
  const syntax = SYNTAX[format];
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
  if (format === "JSON" && firstIndex === 0) bytes.set(ascii("["));
  return bytes.subarray(0, length);
}
