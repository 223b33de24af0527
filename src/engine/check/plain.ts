// The quick way to read a large answer, in which each board is written as the one before it.

import type { Entry } from "./entry.js";
import type { Segment } from "./segments.js";

const [ZERO, NINE, QUOTE, APOSTROPHE, COMMA, SPACE] = [...`09"', `].map((at) => at.charCodeAt(0));

/** Null unless the text has a word for each row: a number in a list, or a grid's row. */
export function readPlain(
  segment: Segment,
  { size, symbols, separator }: Entry,
): (Entry & { columns: number[] }) | null {
  const { text, label } = segment;
  const { length } = text;
  if (size < 4 || size > length || symbols?.some((symbol) => symbol.length > 1)) return null;
  const queen = symbols ? symbols[0].charCodeAt(0) : -1;
  const empty = symbols ? symbols[1].charCodeAt(0) : -1;
  const columns = new Array<number>(size);
  let row = 0;
  for (let at = 0, start = 0, column = -1; at <= length; at++) {
    const code = at < length ? text.charCodeAt(at) : SPACE;
    if (code === empty) continue;
    if (code === queen && column < 0) column = at - start;
    else if (!symbols && code >= ZERO && code <= NINE && column < size)
      column = (column < 0 ? 0 : 10 * column) + code - ZERO;
    else if (code > SPACE && code !== COMMA && code !== QUOTE && code !== APOSTROPHE) return null;
    else {
      if (at > start && (column < 0 || (symbols ? at - start !== size : column > size)))
        return null;
      if (at > start) columns[row++] = column;
      start = at + 1;
      column = -1;
    }
  }
  return row === size ? { segments: [segment], size, columns, label, symbols, separator } : null;
}
