// A cursor holds an index, for a stored list, and a place in the search tree, for a search. So any
// source on any server can go on from it. Its text is "index.columns.key.checksum". A page that a
// search's limit cuts short ends between two boards, and has a "-" before the columns of that place.
//
// The checksum needs no secret, and is there to catch damage and edits. Whoever computes a new one
// gains only a search from a place of their choice. It is not SHA-256, which would take as long
// as all the rest of a page of edges.

import { hash } from "node:crypto";
import type { Board } from "../../engine/queens/board.js";
import { badInput, type QueensideError, quote } from "../../engine/queens/errors.js";

/** The list goes on with this index. */
export interface Place {
  index: number;
  /** That board is the first at or after this prefix. Null if only the index is known. */
  prefix: Uint8Array | null;
}

export interface Cursor {
  text: string;
  /** The boards before the cursor have lower indexes than this. */
  before: number;
  after: Place;
}

export const LIST_START = { index: 0, prefix: Uint8Array.of(0) } satisfies Place;

/** Just past the last queen of the board that has this index. */
export function placeAfter(board: Board, index: number): Place {
  const prefix = Uint8Array.from(board);
  prefix[prefix.length - 1]++;
  return { index: index + 1, prefix };
}

const DIGITS = Buffer.from("0123456789abcdefghijklmnopqrstuvwxyz");
const [DOT, DASH] = Buffer.from(".-");
const KEY_LENGTH = 6;
const CHECKSUM_LENGTH = 7;
export const MAX_CURSOR_LENGTH = 16 + 32 + KEY_LENGTH + CHECKSUM_LENGTH + 4;

/** One step of FNV-1a, which tells apart any two texts that differ in one place. */
const mix = (sum: number, value: number): number => Math.imul(sum ^ value, 0x01000193);

const scratch = Buffer.alloc(MAX_CURSOR_LENGTH);
const scratchView = new DataView(scratch.buffer, scratch.byteOffset);

/** Writes and reads the cursors of one problem's list. */
export class Cursors {
  readonly #seed: number = 0;

  constructor(
    private readonly key: string,
    private readonly n: number,
  ) {
    for (let at = 0; at < key.length; at++) this.#seed = mix(this.#seed, key.charCodeAt(at));
  }

  ofBoard(board: Uint8Array, index: number): string {
    return scratch.toString("latin1", 0, this.write(scratchView, 0, index, board, 0, this.n));
  }

  ofPlace(index: number, prefix: Uint8Array): string {
    const end = this.write(scratchView, 0, index, prefix, 0, prefix.length, true);
    return scratch.toString("latin1", 0, end);
  }

  /** For a board that is not known yet. Only a stored list, or a search from nearby, can go on from it. */
  ofIndex(index: number): string {
    return `${index}.${this.key}`;
  }

  /** As ASCII, with the columns from `from` up to `to`. Returns where it ends. */
  write(
    target: DataView,
    at: number,
    index: number,
    columns: Uint8Array,
    from: number,
    to: number,
    isPlace = false,
  ): number {
    const number = String(index);
    let sum = mix(this.#seed, isPlace ? DASH : DOT);
    for (let digit = 0; digit < number.length; digit++) {
      sum = mix(sum, number.charCodeAt(digit));
      target.setUint8(at++, number.charCodeAt(digit));
    }
    target.setUint8(at++, DOT);
    if (isPlace) target.setUint8(at++, DASH);
    for (let row = from; row < to; row++) {
      sum = mix(sum, columns[row]);
      target.setUint8(at++, DIGITS[columns[row]]);
    }
    target.setUint8(at++, DOT);
    for (let digit = 0; digit < KEY_LENGTH; digit++) {
      target.setUint8(at++, this.key.charCodeAt(digit));
    }
    target.setUint8(at++, DOT);
    for (let digit = 0; digit < CHECKSUM_LENGTH; digit++, sum >>>= 5) {
      target.setUint8(at++, DIGITS[sum & 31]);
    }
    return at;
  }

  /** `name` is the argument's. */
  read(text: string, name: string): Cursor {
    const byIndex = INDEX_CURSOR.exec(text);
    const searched = name === "after" ? SEARCH_CURSOR.exec(text) : null;
    const match = CURSOR.exec(text) ?? byIndex ?? searched;
    if (!match) throw badCursor(text, name, "is not a cursor");
    const { key, mark, columns = "", signed, checksum } = match.groups!;
    if (!this.key.startsWith(key)) throw badCursor(text, name, "belongs to another problem");

    const index = Number(match.groups!.index);
    if (byIndex) return { text, before: index, after: { index: index + 1, prefix: null } };
    const prefix = Uint8Array.from(columns, (digit) => parseInt(digit, 36));
    const isPlace = Boolean(searched ?? mark);
    const isOnBoard = prefix.length <= this.n && prefix.every((column) => column <= this.n);
    const isIntact = searched
      ? checksum === hash("sha256", signed, "base64url").slice(0, 11)
      : text === (isPlace ? this.ofPlace(index, prefix) : this.ofBoard(prefix, index));
    if (!isOnBoard || !isIntact) throw badCursor(text, name, "has been altered or cut short");
    return { text, before: index, after: isPlace ? { index, prefix } : placeAfter(prefix, index) };
  }
}

const CURSOR = /^(?<index>\d{1,15})\.(?<mark>-?)(?<columns>[0-9a-w]{1,32})\.(?<key>[\w-]{6})\.\w*$/;
const INDEX_CURSOR = /^(?<index>0|[1-9]\d{0,14})\.(?<key>[\w-]{22})$/;
/** Clients have stored these, which `searchSolutions` once gave. */
const SEARCH_CURSOR =
  /^(?<signed>s(?<index>\d{1,15})\.(?<columns>[0-9a-w]{1,32})\.(?<key>[\w-]{22}))\.(?<checksum>[\w-]+)$/;

export function badCursor(text: string, name: string, cause: string): QueensideError {
  const advice = "Pass a cursor exactly as a page of this problem gave it";
  return badInput(
    `${name} is ${quote(text)}, which ${cause}. ${advice}, or leave ${name} out.`,
    name,
  );
}
