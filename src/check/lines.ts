// Keeps account of the lines, so that none is dropped in silence.

import { grown } from "./entries.js";
import { countsUp } from "./lists.js";
import { MAX_QUOTED, type Segment } from "./segments.js";

export interface IgnoredLine {
  line: number;
  text: string;
}

/** A table's borders, and the punctuation around a list, belong to the board. */
const FRAME =
  /^[\s()[\]{},;]*$|^(?=.*[+|\u2502-\u257f])(?=.*[-=\u2500-\u2550])[-+=|:\s\u2500-\u257f]*$/;

const NUMBERS = /(?<!\d)-?\d+(?:\.\d+)?|\d+/g;
/** So many lines show how the boards are written. */
const SAMPLE = 100;

/** The words and marks of a line, whatever its numbers are, and whether its brackets are closed. */
const shapeOf = (text: string): string =>
  [...new Set(text.replace(NUMBERS, " ").match(/\p{L}+|[^\s)\]}]/gu))].sort().join();

export class Lines {
  readCount = 0;
  #isRead = new Uint8Array(1024);
  readonly #skipped: IgnoredLine[] = [];
  readonly #shapes = new Set<string>();

  read({ line, head }: Segment): void {
    if (this.readCount < SAMPLE) this.#shapes.add(shapeOf(head.split("\n", 1)[0]));
    if (line >= this.#isRead.length) this.#isRead = grown(this.#isRead, line);
    if (this.#isRead[line]) return;
    this.readCount += this.#isRead[line] = 1;
    if (this.#skipped.at(-1)?.line === line) this.#skipped.pop();
  }

  skip({ line, head, text }: Segment): void {
    for (const part of [head.split("\n", 1)[0], ...text.split("\n").slice(1)]) {
      const shown = part.trim().slice(0, MAX_QUOTED);
      if (!this.#isRead[line] && this.#skipped.at(-1)?.line !== line && !FRAME.test(shown)) {
        // A copy, as a slice would keep the whole text in memory.
        this.#skipped.push({ line, text: Buffer.from(shown).toString() });
      }
      line++;
    }
  }

  /** True for a line that is written as the boards are, and has some columns but is no header. */
  resemblesBoard({ text }: IgnoredLine, n: number): boolean {
    const numbers = (text.match(NUMBERS) ?? []).map(Number);
    const columns = numbers.filter((value) => Number.isInteger(value) && value <= n);
    return n > 3 && columns.length > 1 && !countsUp(numbers) && this.#shapes.has(shapeOf(text));
  }

  /** The lines of which no part was read. */
  ignored(): IgnoredLine[] {
    return this.#skipped
      .sort((a, b) => a.line - b.line)
      .filter(({ line }, at, all) => !this.#isRead[line] && line !== all[at - 1]?.line);
  }
}
