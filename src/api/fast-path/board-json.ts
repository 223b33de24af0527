// Writes a list of boards as JSON straight from their bytes. Making an object for each board, for
// graphql-js to complete and JSON.stringify to walk, takes many times as long.

import { LRUCache } from "lru-cache";
import type { BoardRun } from "../../engine/queens/board.js";

/** A piece of text for each row of a board. */
export interface Cells {
  /** Cells with the same key have the same texts. */
  key: string;
  separator: string;
  textOf(column: number, n: number, row: number): string;
  /** False where the text depends on the queen's column alone. */
  dependsOnRow: boolean;
}

/**
 * One item of the list is these, end to end: text that every item has, cells, a text that depends
 * on the item's position and is no shorter at a later one, or what a writer writes. All of it is ASCII.
 */
export type Piece = string | Cells | ((position: number) => string) | Writer;

export interface Writer {
  /** Writes one piece of the item at `position`, and returns where it ends. */
  write: (target: DataView, at: number, position: number) => number;
  maxLength: number;
}

const WORD = 8;

/** Texts laid out at equal distances, so that each can be copied eight bytes at a time. */
class TextTable {
  readonly lengths: Uint32Array;
  readonly stride: number;
  readonly words: DataView;

  constructor(texts: string[]) {
    this.lengths = Uint32Array.from(texts, ({ length }) => length);
    this.stride = WORD * Math.ceil(Math.max(...this.lengths) / WORD);
    const bytes = Buffer.from(texts.map((text) => text.padEnd(this.stride)).join(""), "latin1");
    this.words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}

const tables = new LRUCache<string, TextTable>({
  maxSize: 2 ** 20,
  sizeCalculation: ({ words }) => words.byteLength + 1024,
});

function tableOf(key: string, texts: () => string[]): TextTable {
  let table = tables.get(key);
  if (!table) tables.set(key, (table = new TextTable(texts())));
  return table;
}

const FIRST_TEXT = Uint8Array.of(0);

/**
 * Writes the table's text for each of `count` entries of `choices`, and returns where it ends. It may
 * write past that, which the next text covers. A float is the widest copy that needs no allocation,
 * and eight ASCII bytes are never a NaN, whose bits a copy could change. Each entry chooses among the
 * texts that start `step` further on than the last entry's did.
 */
function writeTexts(
  target: DataView,
  at: number,
  { words, stride, lengths }: TextTable,
  choices: Uint8Array,
  from: number,
  count: number,
  step: number,
): number {
  for (let index = from, first = 0; index < from + count; index++, first += step) {
    const choice = first + choices[index];
    const source = stride * choice;
    for (let offset = 0; offset < stride; offset += WORD) {
      target.setFloat64(at + offset, words.getFloat64(source + offset, true), true);
    }
    at += lengths[choice];
  }
  return at;
}

function writerOf(piece: Piece, run: BoardRun, n: number): Writer {
  if (typeof piece === "string") {
    const table = tableOf(`text ${piece}`, () => [piece]);
    const write: Writer["write"] = (target, at) =>
      writeTexts(target, at, table, FIRST_TEXT, 0, 1, 0);
    return { write, maxLength: table.stride };
  }
  if (typeof piece === "function") {
    const write: Writer["write"] = (target, at, position) => {
      const text = piece(position);
      for (let i = 0; i < text.length; i++) target.setUint8(at + i, text.charCodeAt(i));
      return at + text.length;
    };
    return { write, maxLength: piece(run.length / n - 1).length };
  }
  if ("write" in piece) return piece;
  const { key, separator, dependsOnRow } = piece;
  const table = tableOf(`${n} ${key}`, () =>
    Array.from(
      { length: dependsOnRow ? n * n : n },
      (_, square) => piece.textOf(square % n, n, Math.floor(square / n)) + separator,
    ),
  );
  const step = dependsOnRow ? n : 0;
  const write: Writer["write"] = (target, at, position) =>
    writeTexts(target, at, table, run, position * n, n, step) - separator.length;
  return { write, maxLength: n * table.stride };
}

function joinTexts(pieces: Piece[]): Piece[] {
  const joined: Piece[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (typeof piece !== "string" || typeof last !== "string") joined.push(piece);
    else joined[joined.length - 1] = last + piece;
  }
  return joined;
}

/** A JSON array with an item for each board of a run that is not empty. */
export function boardListJson(item: Piece[], run: BoardRun, n: number): Buffer {
  const count = run.length / n;
  const writers = joinTexts([...item, ","]).map((piece) => writerOf(piece, run, n));
  const maxLength = 1 + count * writers.reduce((sum, writer) => sum + writer.maxLength, 0);
  const bytes = Buffer.allocUnsafeSlow(maxLength);
  const target = new DataView(bytes.buffer);

  let end = 1;
  for (let position = 0; position < count; position++) {
    for (let i = 0; i < writers.length; i++) end = writers[i].write(target, end, position);
  }
  bytes[0] = "[".charCodeAt(0);
  bytes[end - 1] = "]".charCodeAt(0);
  return bytes.subarray(0, end);
}
