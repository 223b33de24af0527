// Turns chunks into boards. It runs on the event loop where that is quick, and on threads otherwise.

import { type BoardRun, joinRuns } from "../../engine/queens/board.js";
import type { Problem } from "../../engine/queens/problem.js";
import { mirrorRun } from "../../engine/queens/symmetry.js";
import { isPacked, readChunk } from "../../engine/solver/tasks.js";
import type { PlacedChunk } from "../store/chunks.js";
import { Filter } from "./narrowing/filter.js";

export const moduleUrl = import.meta.url;

/** Unpacking this many boards takes a few milliseconds at most. */
const QUICK_BOARDS = 32_768;

/** The stored boards from `from` up to `to`, or their mirror images, last first. */
export interface StoredRange {
  chunks: PlacedChunk[];
  from: number;
  to: number;
  isMirrored: boolean;
}

/** A wider problem's ranges, which hold `count` boards of the problem: of these, `from` up to `to`. */
export interface NarrowedRange {
  wider: Problem;
  ranges: StoredRange[];
  count: number;
  from: number;
  to: number;
}

/** All that is needed to read some boards of a list, on any thread. */
export type ChunkRange = StoredRange | NarrowedRange;

export function readRanges(problem: Problem, ranges: ChunkRange[]): BoardRun {
  return joinRuns(
    ranges.map((range) =>
      "wider" in range ? readNarrowed(problem, range) : readStored(problem, range),
    ),
  );
}

export function isQuickToRead(ranges: ChunkRange[]): boolean {
  const stored = ranges.flatMap((range) => ("wider" in range ? range.ranges : range));
  const boards = stored.reduce((sum, { from, to }) => sum + to - from, 0);
  return boards <= QUICK_BOARDS && stored.every(({ chunks }) => chunks.every(isPacked));
}

/** Filters each chunk by itself, so that a sparse list takes no more memory than its own boards. */
export function readStored(problem: Problem, range: StoredRange, filter?: Filter): BoardRun {
  const { chunks, from, to, isMirrored } = range;
  const runs = overlapping(chunks, from, to).map((chunk) => {
    const start = Math.max(from - chunk.firstIndex, 0);
    const run = readChunk(problem, chunk, start, Math.min(to - chunk.firstIndex, chunk.boardCount));
    return filter?.apply(run) ?? run;
  });
  return isMirrored ? mirrorRun(joinRuns(runs), problem.n) : joinRuns(runs);
}

function readNarrowed(
  problem: Problem,
  { wider, ranges, count, from, to }: NarrowedRange,
): BoardRun {
  const { n } = problem;
  const run = joinRuns(
    ranges.map((range) => readStored(wider, range, new Filter(problem, wider, range.isMirrored))),
  );
  if (run.length !== count * n) {
    throw new Error(`Chunks that were counted at ${count} matches hold ${run.length / n}.`);
  }
  return run.slice(from * n, to * n);
}

export function overlapping(chunks: PlacedChunk[], from: number, to: number): PlacedChunk[] {
  return chunks.filter(
    ({ firstIndex, boardCount }) => firstIndex < to && firstIndex + boardCount > from,
  );
}
