// Notations that draw a board row by row: grids and FEN.

import { Notation } from "./entries.js";
import type { Grids, Row } from "./grids.js";
import { DIGIT, DIGIT_ZERO, EMPTY, KINDS, ONE, QUEEN, SLASH, type Words, ZERO } from "./words.js";

/** True for ". Q . .", which is one row, and false for ".Q.. ...Q", which is two. */
export const isSpacedRow = (words: Words): boolean => words.length < 2 * words.count;

export function readRows(words: Words, line: number, notation: Notation, grids: Grids): void {
  const queen = notation === Notation.BinaryGrid ? ONE : QUEEN;
  const isSpaced = isSpacedRow(words);
  let row = grids.addRow(notation, line);
  for (let word = 0; word < words.count; word++) {
    if (word > 0 && !isSpaced) row = grids.addRow(notation, line);
    addSquares(row, words, word, queen);
  }
}

function addSquares(row: Row, words: Words, word: number, queen: number): void {
  const { bytes } = words;
  const table = KINDS;
  const start = words.starts[word];
  const end = words.ends[word];
  for (let at = start; at < end; at++) {
    const kind = table[bytes[at]];
    if (kind & (EMPTY | ZERO)) continue;
    if (kind === queen) row.columns[row.queenCount++] = row.width + at - start;
    else row.garbled ??= words.text(word);
  }
  row.width += end - start;
}

/** Each word is a board, such as "1Q2/3Q/Q3/2Q1". */
export function readFen(words: Words, line: number, grids: Grids): void {
  const { bytes } = words;
  for (let word = 0; word < words.count; word++) {
    let row = grids.addRow(Notation.Fen, line);
    let skipped = 0;
    for (let at = words.starts[word]; at < words.ends[word]; at++) {
      const kind = KINDS[bytes[at]];
      if (kind & DIGIT) {
        skipped = Math.min(skipped * 10 + bytes[at] - DIGIT_ZERO, 1e6);
        continue;
      }
      row.width += skipped;
      skipped = 0;
      if (kind === SLASH) row = grids.addRow(Notation.Fen, line);
      else if (kind === QUEEN) row.columns[row.queenCount++] = row.width++;
      else row.width++;
    }
    row.width += skipped;
    grids.endWhole();
  }
}
