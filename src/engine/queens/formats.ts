// The export formats. A board uses each column once, so in a text format every board of one size
// takes the same number of bytes, and a byte's position in a file follows from its board's index.

import { fenRank, rowText } from "./board.js";

interface Format {
  description: string;
  mediaType: string;
  /** Raised whenever a file of the same boards gets other bytes, so that its ETag changes. */
  revision?: number;
}

interface TextSyntax extends Format {
  /** A board is `open`, then a cell for each row with `separator` between them, then `close`. */
  cell(column: number, n: number): string;
  open: string;
  /** One character. */
  separator: string;
  close: string;
  /** Characters that enclose the whole file. The first takes the place of its first byte. */
  brackets?: [string, string];
}

const quotedRow = (column: number, n: number): string => `"${rowText(column, n)}"`;

const SYNTAXES = {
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
} satisfies Record<string, TextSyntax>;

export type TextFormat = keyof typeof SYNTAXES;
export type ExportFormat = TextFormat | "PARQUET";

export const TEXT_FORMATS: Record<TextFormat, TextSyntax> = SYNTAXES;

/** The API's enum, the export's addresses and the command's `--format` all follow from this. */
export const EXPORT_FORMATS: Record<ExportFormat, Format> = {
  ...TEXT_FORMATS,
  PARQUET: {
    description: "Columns row0, row1 and so on, as small integers.",
    mediaType: "application/vnd.apache.parquet",
    revision: 2,
  },
};

/** As they stand in a file's name and on the command line. */
export const EXTENSIONS = Object.keys(EXPORT_FORMATS).map((format) => format.toLowerCase());

export function bytesPerBoard(format: TextFormat, n: number): number {
  return boardText(TEXT_FORMATS[format], [...Array(n).keys()]).length;
}

function boardText(syntax: TextSyntax, board: readonly number[]): string {
  const cells = board.map((column) => syntax.cell(column, board.length));
  return syntax.open + cells.join(syntax.separator) + syntax.close;
}

/** A whole file of one board, which may have more columns than a run's bytes can hold. */
export function singleBoardFile(format: TextFormat, board: readonly number[]): string {
  const { brackets } = TEXT_FORMATS[format];
  const text = boardText(TEXT_FORMATS[format], board);
  return brackets ? `${brackets[0]}${text.slice(1)}${brackets[1]}\n` : text;
}

/** What follows the last board of a file. */
export function fileEnding(format: TextFormat, boardCount: number): Uint8Array {
  const { brackets } = TEXT_FORMATS[format];
  const text = brackets ? `${boardCount === 0 ? brackets[0] : ""}${brackets[1]}\n` : "";
  return new TextEncoder().encode(text);
}

/** The columns of a CSV or Parquet file. Each but `index` is the column of that row's queen. */
export function fieldNames(n: number, hasIndex: boolean): string[] {
  const rows = Array.from({ length: n }, (_, row) => `row${row}`);
  return hasIndex ? ["index", ...rows] : rows;
}
