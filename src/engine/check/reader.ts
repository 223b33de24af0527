// Offers each segment of a text to the reader of each notation, and collects what they find.

import { quote } from "../queens/errors.js";
import { EMPTY, Entries, type Entry, Notation, unreadable } from "./entries.js";
import { Grids, readFen } from "./grids.js";
import { areNumbered, readDigits, readList } from "./lists.js";
import { readPlain } from "./plain.js";
import { checkNotCutShort } from "./refusals.js";
import { type Segment, Segmenter } from "./segments.js";
import { continuesPairs, holdsOnePair, readPairLines, readPairs, readSquares } from "./squares.js";

/** Until some boards have been read, segments wait in batches that show how the text is written. */
const SAMPLE = { segments: 2500, ofOneLength: 60, boards: 50 };

/** The board of n=1: in brackets, with labels, or as FEN with its fields. */
const ONE_SQUARE =
  /\[[\s"']*[01Q][.,\s"']*\](?!\s*[=\d])|\([01],\)|\{[01]\}|(^|:)[\d |│]*[Qq♛♕](?= [wb] |[\d |│]*$)/g;
const READERS = [readEmpty, readFen, readSquares, readPairs, readList, readItem, readDigits];
const EMPTY_LIST = /\[\s*\]|\(\s*\)|\{\s*\}/g;

export class Reader {
  readonly #entries = new Entries();
  readonly #grids = new Grids(this.#entries);
  readonly #segmenter = new Segmenter(
    (segment) => this.#take(segment),
    (comment) => this.#entries.lines.skip(comment),
  );
  readonly #sample: Segment[] = [];
  /** Lines with one pair each, that may add up to a board. */
  readonly #pairs: Segment[] = [];

  write(text: string): void {
    this.#segmenter.write(text);
  }

  end(): Entries {
    this.#entries.lines.unended = this.#segmenter.end();
    this.#readSample();
    this.#endPairs();
    this.#grids.end();
    return this.#entries;
  }

  #take(segment: Segment): void {
    const { all, groups } = this.#entries;
    if (all.length - groups.length > SAMPLE.boards) this.#read(segment);
    else if (this.#sample.push(segment) === SAMPLE.segments) this.#readSample();
  }

  #readSample(): void {
    const seen: number[] = [];
    const sample = this.#sample.filter(
      ({ text: { length } }) => (seen[length] = (seen[length] ?? 0) + 1) <= SAMPLE.ofOneLength,
    );
    this.#grids.learn(sample);
    this.#entries.areListsNumbered ||= areNumbered(sample);
    for (const segment of this.#sample.splice(0)) this.#read(segment);
  }

  #read(segment: Segment): void {
    const { text, line, end } = segment;
    if (text !== "" || end === "closing") this.#entries.lines.last = line;
    if (text === "") {
      // Pairs may be double-spaced.
      if (this.#pairs.at(-2)?.line === line - 2 || end !== "line") this.#endPairs();
      return end === "closing" ? this.#grids.end() : this.#grids.gap();
    }
    const { last } = this.#entries;
    const plain = last && (last.symbols || !this.#grids.hasNumbers) && readPlain(text, last);
    if (plain) return this.#add(plain, segment);
    if (end !== "opening" && this.#grids.read(segment)) return this.#endPairs();
    checkNotCutShort(segment);
    this.#grids.gap();
    // As in numpy's "np.int64(3)".
    const bare = { ...segment, text: text.replace(/\b[a-z][\w.]{0,20}\((\d+)\)/gi, "$1") };
    this.#entries.lines.skip(segment);
    for (const read of READERS) {
      const found = [read(bare) ?? []].flat();
      if (found.length > 0) return found.forEach((entry) => this.#add(entry, bare));
    }
    if (this.#pairs.length > 0 && !continuesPairs(this.#pairs, bare)) this.#endPairs();
    if (holdsOnePair(bare)) this.#pairs.push(bare);
  }

  #add(entry: Entry, segment: Segment): void {
    this.#endPairs();
    if (!entry.doubt) this.#grids.end();
    this.#entries.add(entry, [segment]);
  }

  #endPairs(): void {
    if (this.#pairs.length > 0)
      this.#entries.add(readPairLines(this.#pairs), this.#pairs.splice(0));
  }
}

/** An empty list is a wrong board among others, and by itself says that there are none. */
function readEmpty({ text, depth }: Segment): Entry[] {
  const isAll = /^([^:=]{0,80}(\d\W*|^)[:=])?[\s,;]*$/.test(text.replace(EMPTY_LIST, ""));
  const entry: Entry = { ...unreadable(EMPTY), doubt: depth ? undefined : "empty" };
  return isAll ? Array.from(text.matchAll(EMPTY_LIST), () => entry) : [];
}

/** Whatever stands where a list of boards has a board is a wrong one, as is a list left open. */
function readItem({ text, head, depth = 0, isOpened, end }: Segment): Entry | Entry[] | null {
  // After a comma, the end of a line holds an item only if that has a bracket or a comma of its own.
  const after = end === "line" ? /^\s*(,.*[[,]|\[.*\],?\s*$)/s : /^\s*(,|\[.*\],?\s*$)/;
  const isBeside = (end === "opening" ? /^[\s,]*\w+,\s*$/ : after).test(text);
  const isItem = isOpened && end === "closing" ? depth > 1 : isBeside;
  const doubt = depth > 0 && isItem ? undefined : "number";
  const squares = text.match(ONE_SQUARE)?.map((square): Entry => {
    const notation = /[Qq♛♕]/.test(square) ? Notation.Grid : Notation.Digits;
    return { notation, size: 1, columns: [Number(/^[[({][^Q]*1/.test(square))], doubt };
  });
  if (squares || /[:=]/.test(text)) return squares ?? null;
  const shown = quote(text.replace(/^[\s,]+/, "").trim());
  const isTitle = head.trimStart().startsWith(text.trim()) && !/\b\d|["'Q.]/.test(text);
  if (isOpened && end === "line" && !isTitle && /^[^\w|]*\d|^\W+$|^(?!.*\w [a-z]).*,/i.test(text)) {
    const entry = unreadable(`The list breaks off in ${shown}.`);
    if (/[^\d\s,]/.test(text)) return entry;
    return { ...entry, notation: Notation.List, columns: text.match(/\d+/g)?.map(Number) };
  }
  const isInList = depth > 0 || /^, ?\([\d, ]+\)$/.test(text);
  return isInList && isItem ? unreadable(`${shown} is in no notation for a board.`) : null;
}
