// The quick way to read a large answer, in which each board is written as the one before it.

import { type Entry, isGrid, Notation } from "./entries.js";
import { isHeader } from "./lines.js";

const encoder = new TextEncoder();
const [ZERO, NINE, QUOTE, APOSTROPHE, COMMA, SPACE] = encoder.encode(`09"', `);
/** Copying a text here and reading its bytes takes half as long as reading its characters. */
const bytes = new Uint8Array(2 ** 16);

/** Null unless the text is ASCII, with a word for each row: a number in a list, or a grid's row. */
export function readPlain(text: string, last: Entry): Entry | null {
  const { notation, size, symbols } = last;
  if (size < 4 || size > text.length || (notation !== Notation.List && !isGrid(last))) return null;
  const { read, written } = encoder.encodeInto(text, bytes);
  if (read !== written || read < text.length) return null;
  const queen = symbols ? symbols[0].charCodeAt(0) : -1;
  const empty = symbols ? symbols[1].charCodeAt(0) : -1;
  const columns = new Array<number>(size);
  let row = 0;
  for (let at = 0, start = 0, column = -1; at <= written; at++) {
    const code = at < written ? bytes[at] : SPACE;
    if (code === empty) continue;
    if (code === queen && column < 0) column = at - start;
    else if (!symbols && code >= ZERO && code <= NINE && column < 1000)
      column = (column < 0 ? 0 : 10 * column) + code - ZERO;
    else if (code > SPACE && code !== COMMA && code !== QUOTE && code !== APOSTROPHE) return null;
    else {
      if (at > start && (column < 0 || (symbols && at - start !== size))) return null;
      if (at > start) columns[row++] = column;
      start = at + 1;
      column = -1;
    }
  }
  const isBoard = row === size && (symbols || !isHeader(columns));
  return isBoard ? { notation, size, columns, symbols } : null;
}
