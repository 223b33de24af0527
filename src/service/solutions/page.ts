// A page of any list, by Relay's rules: the boards that are stored, and then those that a search finds.

import { type BoardRun, joinRuns } from "../../engine/queens/board.js";
import { QueensideError } from "../../engine/queens/errors.js";
import type { PageInfo, PageRequest } from "../../engine/queens/relay.js";
import type { SearchedPage } from "../../engine/solver/search-page.js";
import type { BoardList } from "./board-list.js";
import {
  badCursor,
  type Cursor,
  type Cursors,
  LIST_START,
  type Place,
  placeAfter,
} from "./cursor.js";

export interface Page {
  list: BoardList;
  firstIndex: number;
  boards: BoardRun;
  cursors: Cursors;
  pageInfo: PageInfo;
}

export interface BoardPageRequest extends PageRequest<Cursor> {
  cursors: Cursors;
}

/** Finds `size` boards from a prefix on, after skipping some. */
export type Search = (prefix: Uint8Array, skip: number, size: number) => Promise<SearchedPage>;

/** An offset this far past the stored boards is near enough to search for. */
export const MAX_SKIP = 100_000;

type Found = Pick<SearchedPage, "boards" | "hasMore" | "stoppedAt">;

const NOTHING_YET: Found = { boards: new Uint8Array(), hasMore: true, stoppedAt: null };

export async function readPage(
  list: BoardList,
  request: BoardPageRequest,
  search: Search,
): Promise<Page> {
  const { first, last, after, before, cursors } = request;
  const { low, from, to } = locate(list, request);
  const prefix = after?.after.index === from ? after.after.prefix : null;
  const found = await readOn(list, { index: from, prefix }, to, search);
  const { n } = list.problem;
  const { boards, hasMore, stoppedAt } = found ?? NOTHING_YET;
  const end = from + boards.length / n;
  // A page that counts back cannot be short, and one that is out of reach can only wait for a job.
  if (last === undefined ? !found && !list.isBeingSolved : end < to) throw outOfReach(list);

  const cursorAt = (index: number): string | null =>
    from < end ? cursors.ofBoard(boards.subarray((index - from) * n), index) : null;
  // Without a cursor back from an empty page, a client's loop would start again.
  const held =
    after?.text ?? (from === 0 ? cursors.ofPlace(0, LIST_START.prefix) : cursors.ofIndex(from - 1));
  const pageInfo = {
    hasPreviousPage: from > (last === undefined ? 0 : low),
    hasNextPage: hasMore && (first === undefined || end < (before?.before ?? Infinity)),
    startCursor: cursorAt(from),
    endCursor: stoppedAt
      ? cursors.ofPlace(end, stoppedAt)
      : (cursorAt(end - 1) ?? (list.isComplete ? null : held)),
  };
  return { list, firstIndex: from, boards, cursors, pageInfo };
}

/** The indexes that the page has if the list goes on that far. `low` is where its range starts. */
function locate(
  list: BoardList,
  request: BoardPageRequest,
): { low: number; from: number; to: number } {
  const { first = Infinity, last = Infinity, after, before, offset } = request;
  for (const [name, cursor] of Object.entries({ after, before })) {
    if (cursor && list.isComplete && cursor.after.index > list.count) {
      throw badCursor(cursor.text, name, "lies past the end of the list");
    }
  }
  const needsEnd = list.isComplete || (last < Infinity && !before);
  const end = needsEnd ? list.total() : Infinity;
  const low = Math.min(after?.after.index ?? offset, end);
  const to = Math.min(Math.max(low, Math.min(before?.before ?? Infinity, end)), low + first);
  return { low, from: Math.max(low, to - last), to };
}

/** The boards from a place up to the index `to`. Null if no source reaches that place. */
async function readOn(
  list: BoardList,
  start: Place,
  to: number,
  search: Search,
): Promise<Found | null> {
  const { count, isComplete } = list;
  if (to <= count || start.index >= to) {
    const boards = await list.read(Math.min(start.index, count), Math.min(to, count));
    return { boards, hasMore: !isComplete || to < count, stoppedAt: null };
  }
  const stored = await list.read(Math.min(start.index, count), count);
  const known = start.prefix && start.index >= count ? start : await endOfStored(list);
  const skip = Math.max(start.index - known.index, 0);
  if (skip > MAX_SKIP) return null;
  const searched = await search(known.prefix!, skip, to - known.index - skip);
  if (searched.stoppedAt && searched.skipped < skip) return null;
  return { ...searched, boards: joinRuns([stored, searched.boards]) };
}

async function endOfStored(list: BoardList): Promise<Place> {
  const { count } = list;
  return count === 0 ? LIST_START : placeAfter(await list.read(count - 1, count), count - 1);
}

function outOfReach(list: BoardList): QueensideError {
  const cause = "These boards are too far into the list for a search to jump to.";
  return new QueensideError("NOT_SOLVED", `${cause} ${list.whyIncomplete}`);
}
