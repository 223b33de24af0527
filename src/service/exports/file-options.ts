// What a caller may choose about a file, and which choices go together.

import { badInput } from "../../engine/queens/errors.js";
import type { ExportFormat } from "../../engine/queens/formats.js";
import { withCommas } from "../../engine/queens/wording.js";

/** The format keeps the length of a file's footer in 32 bits, and the footer grows with the file. */
const MAX_PARQUET_BOARDS = 1e11;

export interface FileOptions {
  format: ExportFormat;
  header: boolean;
  index: boolean;
  gzip: boolean;
  offset?: bigint | null;
  limit?: bigint | null;
}

/** The boards of a list from index `from` up to `to`. */
export interface Slice {
  from: number;
  to: number;
}

export function checkFileOptions(options: FileOptions): void {
  const { format, header, index, gzip } = options;
  if (header && format !== "CSV") {
    const message = `Only CSV has a header. Ask for CSV, or for ${format} with no header.`;
    throw badInput(message, "header");
  }
  if (index && format !== "CSV" && format !== "PARQUET") {
    const message = `Only CSV and PARQUET have an index. Ask for one of them, or for ${format} with no index.`;
    throw badInput(message, "index");
  }
  if (gzip && format === "PARQUET") {
    const message = "PARQUET is packed already, and its readers cannot open it inside a .gz file.";
    throw badInput(`${message} Leave gzip out.`, "gzip");
  }
  for (const name of ["offset", "limit"] as const) {
    if ((options[name] ?? 0) < 0) throw badInput(`${name} must not be negative.`, name);
  }
}

/** The part of a list of `count` boards that the file holds. Past the end, it is empty. */
export function sliceOf({ offset, limit }: FileOptions, count: number): Slice {
  const from = Math.min(Number(offset ?? 0), count);
  return { from, to: Math.min(from + Number(limit ?? count), count) };
}

export function checkFileSize(options: FileOptions, count: number): void {
  const { from, to } = sliceOf(options, count);
  if (options.format !== "PARQUET" || to - from <= MAX_PARQUET_BOARDS) return;
  const message = `That is ${withCommas(to - from)} boards, and the limit for one Parquet file is ${withCommas(MAX_PARQUET_BOARDS)}.`;
  throw badInput(`${message} Cut the list into several files with offset and limit.`, "limit");
}
