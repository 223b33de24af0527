// The parts of a file that are made on threads.

import type { Problem } from "../../engine/queens/problem.js";
import { type ChunkRange, readRanges } from "../solutions/tasks.js";
import { footerEntries, type ParquetFile } from "./parquet/file.js";
import { rowGroup } from "./parquet/row-group.js";
import { formatRun, type TextFile } from "./text.js";

export const moduleUrl = import.meta.url;

export function textOf(
  problem: Problem,
  ranges: ChunkRange[],
  file: TextFile,
  first: number,
): Uint8Array {
  return formatRun(file, readRanges(problem, ranges), first);
}

export function rowGroupOf(
  problem: Problem,
  ranges: ChunkRange[],
  firstIndex: number | null,
): Uint8Array {
  return rowGroup(readRanges(problem, ranges), problem.n, firstIndex);
}

export function footerEntriesOf(
  problem: Problem,
  edges: ChunkRange[],
  file: ParquetFile,
  firstGroup: number,
): Uint8Array {
  return footerEntries(file, firstGroup, readRanges(problem, edges));
}
