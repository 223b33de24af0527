// Cuts a wider list into sections, and counts a filter's matches in those where that takes no
// unpacking: from each chunk's tally of squares or, with no tallies, from the order of the list.

import { lowestColumn } from "../../../engine/solver/enumerator/masks.js";
import type { ChunkTally } from "../../store/tallies.js";
import type { Filter } from "./filter.js";

/** The stored boards from index `from` up to `to`. */
export interface Span {
  from: number;
  to: number;
}

export interface Section extends Span {
  /** The matches among its boards and, in a mirrored list, among their images. Null if unknown. */
  counts: (number | null)[];
  /** Of all its boards, if it is a chunk that has one. */
  tally?: Uint16Array;
}

export const isCounted = ({ counts }: Section): boolean => !counts.includes(null);

export function sectionsByTallies(chunks: ChunkTally[], filters: Filter[]): Section[] {
  return chunks.map((chunk) => ({
    from: chunk.firstIndex,
    to: chunk.firstIndex + chunk.boardCount,
    counts: filters.map((filter) => countByTally(chunk, filter)),
    tally: chunk.tally,
  }));
}

/** A tally tells how many boards pass in each row. That is the count if only one row fails any. */
function countByTally({ boardCount, tally }: ChunkTally, filter: Filter): number | null {
  const { masks, rows, isByMasks } = filter;
  const n = masks.length;
  let count = boardCount;
  let isKnown = isByMasks;
  for (const row of rows) {
    let passing = 0;
    for (let open = masks[row]; open !== 0; open &= open - 1) {
      passing += tally[row * n + lowestColumn(open)];
    }
    if (passing === 0) return 0;
    if (passing === boardCount) continue;
    if (count < boardCount) isKnown = false;
    count = passing;
  }
  return isKnown ? count : null;
}

/** How many stored boards come before all that start with a prefix. */
type RankOf = (prefix: Uint8Array) => Promise<number>;

/** Boards that share their top rows are neighbours, so a filter on those rows leaves a few spans. */
export async function sectionsByOrder(rankOf: RankOf, filters: Filter[]): Promise<Section[]> {
  const halves = await Promise.all(filters.map((filter) => spansOf(rankOf, filter)));
  const ends = halves.flatMap(({ spans }) => spans.flatMap(({ from, to }) => [from, to]));
  const cuts = [...new Set(ends)].sort((a, b) => a - b);
  return cuts.slice(1).map((to, place) => {
    const from = cuts[place];
    const counts = halves.map(({ spans, isExact }) => {
      if (!spans.some((span) => span.from <= from && to <= span.to)) return 0;
      return isExact ? to - from : null;
    });
    return { from, to, counts };
  });
}

/** Where the boards are that pass in the top rows: each that has one choice, and the next. */
async function spansOf(
  rankOf: RankOf,
  { masks, rows, isByMasks }: Filter,
): Promise<{ spans: Span[]; isExact: boolean }> {
  const n = masks.length;
  const depth = masks.findIndex((mask, row) => mask !== 1 << lowestColumn(mask) || row === n - 1);
  const prefix = masks.slice(0, depth).map(lowestColumn);
  const isOpen = (column: number): boolean =>
    column >= 0 && column < n && ((masks[depth] >>> column) & 1) === 1;
  const ranks: number[] = [];
  for (let column = 0; column <= n; column++) {
    if (isOpen(column) === isOpen(column - 1)) continue;
    ranks.push(await rankOf(Uint8Array.of(...prefix, column)));
  }
  const spans = ranks.flatMap((from, place) => (place % 2 ? [] : { from, to: ranks[place + 1] }));
  return { spans, isExact: isByMasks && rows.every((row) => row <= depth) };
}
