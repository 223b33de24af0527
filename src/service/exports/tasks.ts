// The parts of a file that are made on threads.

import type { Problem } from "../../engine/queens/problem.js";
import { type ChunkRange, readRanges } from "../solutions/tasks.js";
import { type RowGroup, rowGroup } from "./row-group.js";
import { formatRun, type TextFile } from "./text.js";

export const moduleUrl = import.meta.url;

export { parquetFooter } from "./parquet.js";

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
): RowGroup {
  return rowGroup(readRanges(problem, ranges), problem.n, firstIndex);
}
