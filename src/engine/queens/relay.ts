// Relay's paging rules, for a list that is read by index and may still be growing.

import { badInput, overLimit, type QueensideError, quote } from "./errors.js";
import { withCommas } from "./wording.js";

export const DEFAULT_PAGE_SIZE = 100;
export const MAX_PAGE_SIZE = 1000;

export interface PageArguments {
  first?: number | null;
  after?: string | null;
  last?: number | null;
  before?: string | null;
  offset?: bigint | null;
}

export interface PageInfo {
  hasPreviousPage: boolean;
  hasNextPage: boolean;
  startCursor: string | null;
  endCursor: string | null;
}

/** Checked arguments. At least one of `first` and `last` is set. */
export interface PageRequest {
  first?: number;
  last?: number;
  after?: number;
  before?: number;
  offset: number;
}

export function checkPageSize(size: number, name: string): number {
  if (size < 0) throw badInput(`${name} is ${size}, and must not be negative.`, name);
  if (size > MAX_PAGE_SIZE) {
    throw overLimit(`${name} is ${size}, and the limit is ${withCommas(MAX_PAGE_SIZE)}.`, name);
  }
  return size;
}

/** The same in every process and release, and for every kind of storage. */
export function cursorOf(listKey: string, position: number): string {
  return `${position}.${listKey}`;
}

function badCursor(cursor: string, name: string): QueensideError {
  return badInput(`${name} is ${quote(cursor)}, which is not a cursor of this list.`, name);
}

export function parsePageArguments(listKey: string, args: PageArguments): PageRequest {
  const [first, last] = (["first", "last"] as const).map((name) => {
    const size = args[name];
    return size == null ? undefined : checkPageSize(size, name);
  });
  const [after, before] = (["after", "before"] as const).map((name) => {
    const cursor = args[name];
    if (cursor == null) return undefined;
    const position = Number(/^\d{1,15}/.exec(cursor)?.[0] ?? 0);
    if (cursorOf(listKey, position) !== cursor) throw badCursor(cursor, name);
    return position;
  });
  const offset = Number(args.offset ?? 0);
  if (offset < 0) throw badInput("offset must not be negative.", "offset");

  const isOverridden = (after ?? before ?? last) !== undefined;
  const request = { first, last, after, before, offset: isOverridden ? 0 : offset };
  if ((first ?? last) !== undefined) return request;
  const side = before !== undefined && after === undefined ? "last" : "first";
  return { ...request, [side]: DEFAULT_PAGE_SIZE };
}

export interface ListExtent {
  key: string;
  /** The boards readable now. */
  count: number;
  isComplete: boolean;
  mayGrow: boolean;
}

/** The page holds the indexes from `from` up to `to`. */
export function locatePage(
  list: ListExtent,
  request: PageRequest,
): { from: number; to: number; pageInfo: PageInfo } {
  const { first, last, after, before, offset } = request;
  for (const name of ["after", "before"] as const) {
    const index = request[name];
    if (index !== undefined && list.isComplete && index >= list.count) {
      throw badCursor(cursorOf(list.key, index), name);
    }
  }
  const low = Math.min(after === undefined ? offset : after + 1, list.count);
  const high = Math.max(low, Math.min(before ?? Infinity, list.count));
  const to = Math.min(high, low + (first ?? Infinity));
  const from = Math.max(low, to - (last ?? Infinity));

  const end = list.mayGrow ? Infinity : list.count;
  // Without its cursor back, a client that has caught up with the job would start again.
  const heldCursor = list.isComplete || after === undefined ? null : cursorOf(list.key, after);
  return {
    from,
    to,
    pageInfo: {
      hasPreviousPage: from > (last === undefined ? 0 : low),
      hasNextPage: to < (first === undefined ? end : Math.min(before ?? end, end)),
      startCursor: from < to ? cursorOf(list.key, from) : null,
      endCursor: from < to ? cursorOf(list.key, to - 1) : heldCursor,
    },
  };
}
