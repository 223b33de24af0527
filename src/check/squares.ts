// Notations that name each queen's square, in any order: "b4 d3 a2 c1" and "(0, 1), (1, 3), …".

import { type Entries, HEADER_LIKE, Notation, SCATTERED } from "./entries.js";
import { DIGIT, KINDS, LETTER, QUEEN, type Words } from "./words.js";

const LOWER_CASE = 0x20;
const FILE_A = "a".charCodeAt(0);

/** The squares of one board, as written: ranks count from the bottom, and pairs may count from 1. */
export class Squares {
  count = 0;
  line = 0;
  readonly #rows: number[] = [];
  readonly #columns: number[] = [];
  readonly #columnByRow: number[] = [];
  readonly #entries: Entries;

  constructor(entries: Entries) {
    this.#entries = entries;
  }

  add(row: number, column: number, line: number): void {
    if (this.count === 0) this.line = line;
    this.#rows[this.count] = row;
    this.#columns[this.count++] = column;
  }

  /** Adds the words if every one is a square, such as "a1" or "Qa1". */
  addAlgebraic(words: Words, line: number): boolean {
    const { bytes, starts, ends } = words;
    for (let word = 0; word < words.count; word++) {
      let file = starts[word];
      if (KINDS[bytes[file]] === QUEEN && KINDS[bytes[file + 1]] & (LETTER | QUEEN)) file++;
      let isSquare = (KINDS[bytes[file]] & (LETTER | QUEEN)) !== 0 && file + 1 < ends[word];
      for (let at = file + 1; at < ends[word]; at++) isSquare &&= (KINDS[bytes[at]] & DIGIT) !== 0;
      if (!isSquare) {
        this.count = 0;
        return false;
      }
      this.add(words.number(word, file + 1), (bytes[file] | LOWER_CASE) - FILE_A, line);
    }
    return true;
  }

  /** One or two pairs are no board's squares, but they may be boards of two columns. */
  endAsLists(): void {
    for (let pair = 0; pair < this.count; pair++) {
      this.#entries.push(this.#rows[pair]);
      this.#entries.push(this.#columns[pair]);
      this.#entries.add(Notation.List, this.line, 2);
    }
    this.count = 0;
  }

  end(notation: Notation.Algebraic | Notation.Pairs): void {
    const { count } = this;
    const entries = this.#entries;
    const flags = notation === Notation.Algebraic && this.#isHeaderLike() ? HEADER_LIKE : 0;
    if (this.#sortByRow(notation)) {
      for (let row = 0; row < count; row++) entries.push(this.#columnByRow[row]);
      entries.add(notation, this.line, count, flags);
    } else {
      for (let queen = 0; queen < count; queen++) {
        entries.push(this.#rows[queen]);
        entries.push(this.#columns[queen]);
      }
      entries.add(notation, this.line, count, flags | SCATTERED);
    }
    this.count = 0;
  }

  /** False unless each row has one queen. */
  #sortByRow(notation: Notation): boolean {
    const { count } = this;
    let base = 1;
    for (let queen = 0; queen < count; queen++) {
      this.#columnByRow[queen] = -1;
      if (this.#rows[queen] === 0) base = 0;
    }
    for (let queen = 0; queen < count; queen++) {
      const written = this.#rows[queen];
      const row = notation === Notation.Algebraic ? count - written : written - base;
      if (row < 0 || row >= count || this.#columnByRow[row] !== -1) return false;
      this.#columnByRow[row] = this.#columns[queen];
    }
    return true;
  }

  #isHeaderLike(): boolean {
    for (let queen = 1; queen < this.count; queen++) {
      if (this.#columns[queen] !== this.#columns[0]) return false;
      if (this.#rows[queen] !== this.#rows[0] + queen) return false;
    }
    return true;
  }
}
