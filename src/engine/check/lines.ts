// Keeps account of the lines, so that none is dropped in silence.

import { MAX_QUOTED, type Segment } from "./segments.js";

export type IgnoredLine = { line: number; text: string };

/** A table's borders, and the punctuation around a list, belong to the board. */
const FRAME =
  /^[\s()[\]{},;]*$|^(?=.*[+|\u2502-\u257f])(?=.*[-=\u2500-\u2550])[-+=|:\s\u2500-\u257f]*$/;
const NUMBERS = /(?<!\d)-?\d+(?:\.\d+)?|\d+/g;
/** What a bracketed list holds, and the marks that close it. */
const LIST_PARTS = /(?<=\[)[^[\],]*(,)[^[\]]*|[\s;)\]}]/g;
/** A queen beside a dot or on a line with no word, or a list of two columns. */
const SMALL_ROW = /\.Q|Q\.|^(?!.*\p{L}{2}).*[Qq♛♕]|\[\d, ?\d\]|^\d,$/u;
/** So many lines show how the boards are written. */
const SAMPLE = 100;

/** A line's words and marks, whatever its numbers are and whatever its lists hold. */
const skeletonOf = (text: string): string => text.replace(NUMBERS, "#").replace(LIST_PARTS, "$1");
/** Lists of any length have the same marks. */
const marksOf = (skeleton: string): string => [...new Set(skeleton)].join("");

/** A slice would keep the whole text in memory, and may end in half a character. */
const copyOf = (text: string): string => ` ${text}`.replace(/\p{Cs}/gu, "\ufffd").slice(1);

/** As the numbers of a header do. */
export const countsUp = (numbers: number[]): boolean =>
  numbers.length > 3 && numbers.every((value, at) => value === numbers[0] + at);
/** A heading's own number may stand before them. */
export const isHeader = (numbers: number[]): boolean =>
  numbers[3] === numbers[2] + 1 && (countsUp(numbers) || countsUp(numbers.slice(1)));

export class Lines {
  readCount = 0;
  /** The last line, if it has no line end. */
  unended: number | null = null;
  /** The last line with anything on it. */
  last = 0;
  #lastRead = 0;
  readonly #skipped = new Map<number, string>();
  readonly #skeletons = new Set<string>();

  read({ line, head, text }: Segment): void {
    if (this.#skipped.size > 0 && (line !== this.#lastRead || text.includes("\n")))
      text.split("\n").forEach((_, at) => this.#skipped.delete(line + at));
    if (line === this.#lastRead) return;
    this.#lastRead = line;
    if (this.readCount++ < SAMPLE) this.#skeletons.add(skeletonOf(head.split("\n", 1)[0]));
  }

  /** Its lines are ignored, unless some part of them is read now or later. */
  skip({ line, head, text }: Segment): void {
    for (const part of [head.split("\n", 1)[0], ...text.split("\n").slice(1)]) {
      const shown = copyOf(part.trim().slice(0, MAX_QUOTED));
      if (line !== this.#lastRead && !FRAME.test(shown)) this.#skipped.set(line, shown);
      line++;
    }
  }

  /** The lines of which no part was read. */
  ignored(): IgnoredLine[] {
    const lines = Array.from(this.#skipped, ([line, text]) => ({ line, text }));
    return lines.sort((a, b) => a.line - b.line);
  }

  /** True for an unread line that is written as the boards are, or that begins so and breaks off. */
  isBrokenBoard({ line, text }: IgnoredLine, n: number): boolean {
    const numbers = (text.match(NUMBERS) ?? []).map(Number);
    const columns = numbers.filter((value) => Number.isInteger(value) && value <= n).length;
    // The sizes with no solution are also too small to show a structure.
    if (n < 4) return n > 1 && (SMALL_ROW.test(text) || (columns >= n && !/\p{L}{2}/u.test(text)));
    const hasColumns = columns > 1 && !isHeader(numbers);
    const isCut =
      line === this.unended && (hasColumns || (numbers.length > 0 && /\p{L}/u.test(text)));
    if (!hasColumns && !isCut) return false;
    const [own, others] = [skeletonOf(text), [...this.#skeletons]];
    if (isCut && others.some((other) => other.startsWith(own))) return true;
    return hasColumns && others.map(marksOf).includes(marksOf(own));
  }
}
