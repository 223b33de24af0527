// Relay's paging arguments, for any list.

import { badInput, overLimit } from "./errors.js";
import { withCommas } from "./wording.js";

export const DEFAULT_PAGE_SIZE = 100;
export const MAX_PAGE_SIZE = 1000;

/** Past the end of any list that can be stored, and still a number that a cursor can hold. */
const MAX_OFFSET = 1e15;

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
export interface PageRequest<Cursor> {
  first?: number;
  last?: number;
  after?: Cursor;
  before?: Cursor;
  offset: number;
}

export function checkPageSize(size: number, name: string): number {
  if (size < 0) throw badInput(`${name} is ${size}, and must not be negative.`, name);
  if (size > MAX_PAGE_SIZE) {
    throw overLimit(`${name} is ${size}, and the limit is ${withCommas(MAX_PAGE_SIZE)}.`, name);
  }
  return size;
}

export function parsePageArguments<Cursor>(
  args: PageArguments,
  readCursor: (text: string, name: string) => Cursor,
): PageRequest<Cursor> {
  const [first, last] = (["first", "last"] as const).map((name) => {
    const size = args[name];
    return size == null ? undefined : checkPageSize(size, name);
  });
  const [after, before] = (["after", "before"] as const).map((name) => {
    const text = args[name];
    return text == null ? undefined : readCursor(text, name);
  });
  const offset = Number(args.offset ?? 0);
  if (offset < 0) throw badInput("offset must not be negative.", "offset");

  const isOverridden = (after ?? before ?? last) !== undefined;
  const request = {
    first,
    last,
    after,
    before,
    offset: isOverridden ? 0 : Math.min(offset, MAX_OFFSET),
  };
  if ((first ?? last) !== undefined) return request;
  const side = before !== undefined && after === undefined ? "last" : "first";
  return { ...request, [side]: DEFAULT_PAGE_SIZE };
}
