// Keeps account of the lines, so that none is dropped in silence.

import { grown } from "./entries.js";
import { MAX_QUOTED, type Segment } from "./segments.js";

export interface IgnoredLine {
  line: number;
  text: string;
}

/** A table's borders, and the punctuation around a list, belong to the board. */
const FRAME =
  /^[\s()[\]{},;]*$|^(?=.*[+|\u2502-\u257f])(?=.*[-=\u2500-\u2550])[-+=|:\s\u2500-\u257f]*$/;

export class Lines {
  readCount = 0;
  #isRead = new Uint8Array(1024);
  readonly #skipped: IgnoredLine[] = [];

  read(line: number): void {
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

  /** The lines of which no part was read. */
  ignored(): IgnoredLine[] {
    return this.#skipped
      .sort((a, b) => a.line - b.line)
      .filter(({ line }, at, all) => !this.#isRead[line] && line !== all[at - 1]?.line);
  }
}
