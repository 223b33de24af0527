// A search cursor holds all that is needed to go on, so any server can: "s", the next board's
// index, the prefix to search from, the problem's key, and a checksum of those.
//
// The checksum needs no secret. It is there to catch damage and edits. Whoever computes a new one
// gains only a search from a place of their choice, under the usual work limit.

import { hash } from "node:crypto";
import type { Board } from "../../engine/queens/board.js";
import { badInput, type QueensideError, quote } from "../../engine/queens/errors.js";
import type { SearchedPage } from "../../engine/solver/search-page.js";
import type { PageInfo } from "../../engine/queens/relay.js";

/** The list goes on with the first board at or after `from`, which has this index. */
export interface SearchPlace {
  index: number;
  from: Uint8Array;
}

export const SEARCH_START: SearchPlace = { index: 0, from: Uint8Array.of(0) };

const SEARCH_CURSOR = /^(s(\d{1,15})\.([0-9a-w]{1,32})\.([\w-]+))\.([\w-]+)$/;
const INDEX_CURSOR = /^\d+\.[\w-]+$/;
/** A column is one digit in this base. */
const COLUMN_BASE = 36;
const CHECKSUM_LENGTH = 11;

function checksumOf(text: string): string {
  return hash("sha256", text, "base64url").slice(0, CHECKSUM_LENGTH);
}

export function searchCursorOf(listKey: string, { index, from }: SearchPlace): string {
  const prefix = Array.from(from, (column) => column.toString(COLUMN_BASE)).join("");
  const text = `s${index}.${prefix}.${listKey}`;
  return `${text}.${checksumOf(text)}`;
}

/** The cursor of the board with this index: the search goes on just past its last queen. */
export function boardCursorOf(listKey: string, board: Board, index: number): string {
  const from = Uint8Array.from(board);
  from[from.length - 1]++;
  return searchCursorOf(listKey, { index: index + 1, from });
}

export function parseSearchCursor(listKey: string, n: number, cursor: string): SearchPlace {
  const refusal = (cause: string): QueensideError =>
    badInput(
      `after is ${quote(cursor)}, which ${cause}. Pass a cursor exactly as searchSolutions gave ` +
        "it for this problem, or leave after out to start at the first board.",
      "after",
    );
  if (INDEX_CURSOR.test(cursor)) throw refusal("is a cursor of another query, such as solutions");
  const match = SEARCH_CURSOR.exec(cursor);
  if (!match) throw refusal("is not a search cursor");
  const [, text, index, prefix, key, checksum] = match;
  if (checksum !== checksumOf(text)) throw refusal("has been altered or cut short");
  if (key !== listKey) throw refusal("belongs to another problem");
  const from = Uint8Array.from(prefix, (digit) => parseInt(digit, COLUMN_BASE));
  if (from.length > n || from.some((column) => column > n)) throw refusal("lies off the board");
  return { index: Number(index), from };
}

/** For a page whose search began at `start`. */
export function searchPageInfo(
  listKey: string,
  start: SearchPlace,
  boards: readonly Board[],
  { hasMore, stoppedAt }: SearchedPage,
): PageInfo {
  const cursorAt = (position: number): string | null =>
    boards.length > 0 ? boardCursorOf(listKey, boards[position], start.index + position) : null;
  const end = { index: start.index + boards.length, from: stoppedAt ?? start.from };
  return {
    hasPreviousPage: start.index > 0,
    hasNextPage: hasMore,
    startCursor: cursorAt(0),
    // An empty page has one too, or a client's loop would start again from the first board.
    endCursor: (stoppedAt ? null : cursorAt(boards.length - 1)) ?? searchCursorOf(listKey, end),
  };
}
