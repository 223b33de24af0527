// Offers each segment of a text to the reader of each notation, and collects what they find.

import { badInput, quote } from "../queens/errors.js";
import { EMPTY, Entries, type Entry, Notation } from "./entries.js";
import { Grids } from "./grids.js";
import { Lines } from "./lines.js";
import { listWriter, readDigits, readList, readPlainList, wordsOf } from "./lists.js";
import { pairsEntry, readOnePair, readPairs } from "./pairs.js";
import { type Segment, Segmenter } from "./segments.js";
import { readFen, readSquares } from "./squares.js";

/** A grid's symbols are found from this many segments at a time, until some boards have been read. */
const SAMPLE = { segments: 2500, boards: 50 };

/** What Node, pandas and Prolog print in place of the rest. */
const CUT_SHORT = /\.\.\. \d+ more item|\[(Array|Object)\]|\[\d+ rows x \d+ columns\]|\d\|\.\.\./;
/** And numpy, inside its brackets. */
const ELLIPSIS = /(^\s{0,9}|[\d'.e],? {1,9})\.\.\.,?( {1,9}[\d'TF]|$)/;
/** The board of n=1, in brackets or as FEN with its fields. */
const ONE_SQUARE = /^\s{0,99}(?:\[[\s"']*[01Q]\.?[\s"']*\]\s*$|Q [wb] )/;
const NOTHING = /\[\s*\]|\(\s*\)|\{\s*\}|\b(null|None|nil|undefined)\b/g;

export class Reader {
  readonly entries = new Entries();
  readonly lines = new Lines();
  readonly #grids = new Grids(this.entries, this.lines);
  readonly #segmenter = new Segmenter((segment) => this.#take(segment));
  readonly #sample: Segment[] = [];
  /** Lines with one pair each, that may add up to a board. */
  #pairs: { numbers: number[]; label: string; segments: Segment[] } | null = null;
  /** The latest segment, if its bracket is still open and it is not yet known to be a board. */
  #unfinished: Segment | null = null;

  write(text: string): void {
    this.#segmenter.write(text);
  }

  end(): this {
    this.#segmenter.end();
    this.#readSample();
    this.#endPairs();
    this.#grids.end();
    if (this.#unfinished) {
      const flaw = `The text breaks off in ${quote(this.#unfinished.text.trim())}.`;
      this.#add({ notation: Notation.Unknown, size: 0, flaw }, this.#unfinished);
    }
    return this;
  }

  #take(segment: Segment): void {
    if (this.entries.count - this.entries.irregular.size > SAMPLE.boards) this.#read(segment);
    else if (this.#sample.push(segment) === SAMPLE.segments) this.#readSample();
  }

  #readSample(): void {
    this.#grids.learn(this.#sample);
    for (const segment of this.#sample.splice(0)) this.#read(segment);
  }

  #read(segment: Segment): void {
    const { text, line, depth, end } = segment;
    const grids = this.#grids;
    if (text || end !== "line") this.#unfinished = null;
    if (text === "") {
      // Pairs may be double-spaced.
      if (this.#pairs?.segments.at(-2)?.line === line - 2 || end !== "line") this.#endPairs();
      if (end === "comment") this.lines.skip(segment);
      return end === "closing" ? grids.end() : grids.gap();
    }
    const list = grids.hasNumbers ? null : readPlainList(segment);
    if (list) {
      if (!this.entries.writers[Notation.List]) list.write = listWriter(segment);
      return this.#add(list, segment);
    }
    const isRow = end !== "opening" && !text.includes("more item") && grids.read(segment);
    if (isRow) return this.#endPairs();
    if (CUT_SHORT.test(text) || (depth > 0 && ELLIPSIS.test(text))) {
      const shown = quote(text.trim().split("\n").at(-1)?.trim() ?? "");
      const fix = "Print each board in a loop, or use JSON.stringify or .tolist().";
      const cause = `The output was cut short when it was printed: line ${line} has ${shown}.`;
      throw badInput(`${cause} ${fix}`, "text");
    }
    grids.gap();
    if (segment.isOpened && end === "line" && /^\W*\d|^\W+$/.test(text)) this.#unfinished = segment;
    // As in numpy's "np.int64(3)".
    const bare = text.replace(/\b[a-z][\w.]{0,20}\((\d+)\)/gi, "$1");
    for (const part of partsOf({ ...segment, text: bare })) {
      const found =
        readEmpty(part) ??
        readFen(part) ??
        readSquares(part) ??
        readPairs(part) ??
        readList(part) ??
        readItem(part) ??
        readDigits(part);
      if (found) for (const entry of [found].flat()) this.#add(entry, part);
      else if (!this.#readOnePair(part)) this.lines.skip(part);
    }
  }

  #add(entry: Entry, segment: Segment): void {
    this.#endPairs();
    if (entry.doubt) return this.entries.add(entry, segment.line, [segment]);
    this.#unfinished = null;
    this.#grids.end();
    this.lines.read(segment);
    this.entries.add(entry, segment.line);
  }

  #readOnePair(segment: Segment): boolean {
    const pair = readOnePair(segment);
    const { label, numbers = [] } = this.#pairs ?? {};
    if (pair?.label !== label || (numbers.length > 6 && pair?.numbers[0] === numbers[0]))
      this.#endPairs();
    if (!pair) return false;
    this.#pairs ??= { numbers: [], label: pair.label, segments: [] };
    this.#pairs.numbers.push(...pair.numbers);
    this.#pairs.segments.push(segment);
    return true;
  }

  #endPairs(): void {
    if (!this.#pairs) return;
    const { numbers, label, segments } = this.#pairs;
    const entry = pairsEntry(numbers, label.split("#").at(-2) ?? "");
    this.entries.add({ ...entry, doubt: "remark", label }, segments[0].line, segments);
    this.#pairs = null;
  }
}

/** Boards may share a line with no brackets, as in "1 3 0 2; 2 0 3 1". */
function partsOf(segment: Segment): Segment[] {
  for (const separator of [/["'], ?["']/, ";", ",", " "]) {
    const parts = segment.text.split(separator).filter((part) => part.trim());
    if (parts.length > 1 && parts.every((part) => wordsOf(part).length > 3)) {
      return parts.map((text) => ({ ...segment, text }));
    }
  }
  return [segment];
}

/** An empty list is a wrong board among others, and by itself says that there are none. */
function readEmpty({ text, depth, isOpened, end }: Segment): Entry[] | null {
  const items = text.match(NOTHING);
  if (!items || !/^([^:=]{0,80}(\d\W*|^)[:=])?[\s,;]*$/.test(text.replace(NOTHING, "")))
    return null;
  const isList = /^\W/.test(items[0]);
  if (!isList && (depth === 0 || (isOpened && end === "closing" && items.length > 2))) return null;
  return items.map((item) => ({
    notation: Notation.Unknown,
    size: 0,
    flaw: /^\W/.test(item) ? EMPTY : `${quote(item)} is in no notation for a board.`,
    doubt: depth === 0 ? "empty" : undefined,
  }));
}

/** Whatever stands where a list of boards has a board is a wrong one. */
function readItem({ text, depth, isOpened, end }: Segment): Entry | null {
  const isBeside = /^\s*,/.test(text) && end !== "opening";
  const isItem =
    isOpened && end === "closing" ? depth > 1 : isBeside || /^\s*\[.*\],?\s*$/.test(text);
  if (ONE_SQUARE.test(text)) {
    const doubt = depth > 0 && isItem ? undefined : "number";
    return { notation: Notation.Digits, size: 1, columns: [text.includes("1") ? 1 : 0], doubt };
  }
  const isInList = depth > 0 || /^, ?\([\d, ]+\)$/.test(text);
  if (!isInList || !isItem || /[:=]/.test(text)) return null;
  const flaw = `${quote(text.replace(/^[\s,]+/, ""))} is in no notation for a board.`;
  return { notation: Notation.Unknown, size: 0, flaw };
}
