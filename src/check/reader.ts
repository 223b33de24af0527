// Reads a text, piece by piece, into entries. Plain phrases are read straight from their bytes.

import { quote } from "../queens/errors.js";
import { Transcoder } from "./encoding.js";
import { Entries, HEADER_LIKE, Notation } from "./entries.js";
import { Grids } from "./grids.js";
import { isSpacedRow, readFen, readRows } from "./rows.js";
import { type Phrase, Scanner } from "./scanner.js";
import { Squares } from "./squares.js";
import { type Tidied, TidiedPhrases } from "./tidied.js";
import * as kind from "./words.js";

const { CLOSING, DIGIT, EMPTY, LETTER, LINE_END, ONE, OPENING, QUEEN, SLASH, ZERO, isOnly } = kind;

const RULE = /^[-+=\s]*$/;

export interface ReadText {
  entries: Entries;
  /** The first words that were no board, unless the text says outright that it has no boards. */
  unread: { line: number; text: string } | null;
}

export class Reader {
  readonly #entries = new Entries();
  readonly #grids = new Grids(this.#entries);
  readonly #squares = new Squares(this.#entries);
  readonly #transcoder = new Transcoder();
  readonly #scanner = new Scanner((phrase) => this.#read(phrase));
  readonly #tidied = new TidiedPhrases();
  #firstProse: ReadText["unread"] = null;
  #lastProseLine = 0;
  #saysNone = false;

  write(bytes: Uint8Array): void {
    this.#scanner.write(this.#transcoder.convert(bytes, false));
  }

  end(): ReadText {
    this.#scanner.write(this.#transcoder.convert(new Uint8Array(), true));
    this.#scanner.end();
    this.#endBoard();
    return { entries: this.#entries, unread: this.#saysNone ? null : this.#firstProse };
  }

  #read(phrase: Phrase): void {
    const { words } = phrase;
    if (words.count === 0) this.#readPunctuation(phrase);
    // A "Q" by itself may be a row whose other cells are blank.
    else if ((words.kinds === QUEEN && words.length === 1) || !this.#readPlain(phrase)) {
      const text = words.bytes.toString("utf8", phrase.start, phrase.end);
      const tidied = this.#tidied.of(text);
      words.load(tidied.bytes);
      if (words.count === 0 || !this.#readPlain(phrase)) this.#readGarbled(phrase, tidied, text);
    }
  }

  #readPunctuation({ before, after, depth, line }: Phrase): void {
    if (after === CLOSING && before === OPENING) {
      this.#saysNone = true;
      if (depth > 1) this.#addFlawed(line, "It is empty.");
    } else if (after === CLOSING) this.#endBoard();
    else if (after === LINE_END && before === LINE_END) this.#gap();
    else if (after === LINE_END && depth === 0) {
      if (this.#squares.count > 1 && this.#squares.line === line) this.#endPairs();
    }
  }

  /** False if the phrase is in no notation. */
  #readPlain(phrase: Phrase): boolean {
    const { words, line } = phrase;
    const { kinds } = words;
    if (isOnly(kinds, DIGIT)) this.#readNumbers(phrase);
    else if (kinds === EMPTY) this.#readEmptySquares(phrase);
    else if (isOnly(kinds, QUEEN | EMPTY) || kinds === (QUEEN | ZERO)) {
      this.#readRows(phrase, Notation.Grid);
    } else if (kinds & SLASH && kinds & QUEEN && isOnly(kinds, SLASH | QUEEN | DIGIT | EMPTY)) {
      this.#endBoard();
      readFen(words, line, this.#grids);
    } else if (kinds & DIGIT && isOnly(kinds, LETTER | QUEEN | DIGIT)) {
      this.#endPairs();
      if (!this.#squares.addAlgebraic(words, line)) return false;
      this.#grids.end();
      this.#squares.end(Notation.Algebraic);
    } else return false;
    return true;
  }

  #readRows({ words, line, after }: Phrase, notation: Notation): void {
    this.#endPairs();
    const isBoard = !isSpacedRow(words) && words.count > 1;
    if (isBoard) this.#grids.end();
    readRows(words, line, notation, this.#grids);
    if (isBoard || (after === CLOSING && words.count === 1)) this.#grids.end();
  }

  /** Dots are a row with no queen. Dashes are a rule, except where a board lacks such a row. */
  #readEmptySquares(phrase: Phrase): void {
    const { words } = phrase;
    const isDots = words.text(0).startsWith(".") && words.length > 3;
    const isBracketed = phrase.before === OPENING && phrase.depth > 0;
    if (isDots || isBracketed || this.#grids.awaits(words.length)) {
      this.#readRows(phrase, Notation.Grid);
    } else this.#gap();
  }

  #readNumbers(phrase: Phrase): void {
    const { words, line, before, after, depth } = phrase;
    const { count, length } = words;
    const isBinary = isOnly(words.kinds, ZERO | ONE);
    if (isBinary && (length === count ? count > 2 : length >= 4 * count)) {
      this.#readRows(phrase, Notation.BinaryGrid);
    } else if (count === 2 && length < 8 && before === OPENING && after === CLOSING) {
      this.#grids.end();
      this.#squares.add(words.number(0), words.number(1), line);
    } else if (count === 1 && depth < 2) {
      // As in "3) …", "3 […]" and "Time (12)".
      const isNumbering = after === OPENING || (after === CLOSING && before === LINE_END);
      if (!isNumbering && (line !== this.#lastProseLine || length > 3)) this.#addDigits(phrase);
    } else if (length >= 4 * count) this.#addDigits(phrase);
    else if (this.#isBadRow(words) && this.#isMostlyZeros(words)) {
      this.#readRows(phrase, Notation.BinaryGrid);
    } else this.#addList(phrase);
  }

  #addList({ words, line }: Phrase): void {
    this.#endBoard();
    const first = words.number(0);
    let countsUp = words.count > 3;
    for (let word = 0; word < words.count; word++) {
      const value = words.number(word);
      countsUp &&= value === first + word;
      this.#entries.push(value);
    }
    this.#entries.add(Notation.List, line, words.count, countsUp ? HEADER_LIKE : 0);
  }

  #addDigits({ words, line }: Phrase): void {
    this.#endBoard();
    for (let word = 0; word < words.count; word++) {
      const [start, end] = [words.starts[word], words.ends[word]];
      for (let at = start; at < end; at++) this.#entries.push(words.bytes[at] - kind.DIGIT_ZERO);
      this.#entries.add(Notation.Digits, line, end - start);
    }
  }

  #readGarbled(phrase: Phrase, tidied: Tidied, text: string): void {
    const { words, line } = phrase;
    const { likeness } = tidied;
    if (likeness?.isRows) this.#readRows(phrase, Notation.Grid);
    else if (this.#isBadRow(words) && !RULE.test(tidied.text)) {
      const row = this.#grids.addRow(Notation.Grid, line);
      row.width = words.count > 1 ? words.count : words.length;
      row.garbled = tidied.text;
    } else if (likeness) this.#addFlawed(line, likeness.flaw);
    else if (isListItem(phrase, text)) {
      this.#addFlawed(line, `${quote(text.trim())} is in no notation for a board.`);
    } else {
      this.#gap();
      this.#firstProse ??= { line, text: text.trim() };
      this.#lastProseLine = line;
      this.#saysNone ||= /\b(no|0) solutions?\b|\b(total|solutions) ?[:=] ?0\b/i.test(text);
    }
  }

  /** True where the words stand in the place of a row, in the middle of a grid. */
  #isBadRow(words: kind.Words): boolean {
    const entries = this.#entries;
    return (
      this.#grids.awaits(words.count > 1 ? words.count : words.length) &&
      (entries.count === 0 || entries.notation(entries.count - 1) !== Notation.List)
    );
  }

  #isMostlyZeros(words: kind.Words): boolean {
    let zeros = 0;
    for (let word = 0; word < words.count; word++) if (words.number(word) === 0) zeros++;
    return zeros >= words.count - 2;
  }

  #addFlawed(line: number, flaw: string): void {
    this.#endBoard();
    this.#entries.addFlawed(Notation.Unknown, line, 0, flaw);
  }

  #gap(): void {
    this.#endPairs();
    this.#grids.gap();
  }

  #endBoard(): void {
    this.#endPairs();
    this.#grids.end();
  }

  #endPairs(): void {
    const squares = this.#squares;
    if (squares.count === 0) return;
    if (squares.count > 2) squares.end(Notation.Pairs);
    // As in "shape (92, 8)".
    else if (squares.line === this.#lastProseLine) squares.count = 0;
    else squares.endAsLists();
  }
}

/** True for whatever stands where a list of boards has a board. */
function isListItem({ depth, before, after }: Phrase, text: string): boolean {
  if (depth === 0 || text.includes(":")) return false;
  return (depth > 1 && before === OPENING && after === CLOSING) || /\b(null|None)\b/.test(text);
}
