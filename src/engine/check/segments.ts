// Cuts a stream of text into segments: what stands between two brackets or line ends. So JSON needs
// no parser of its own, and may be broken. Brackets around one cell or one pair do not cut.

import { badInput } from "../queens/errors.js";

export interface Segment {
  /** Empty for a blank line, and for the bracket that closes a list of lists. */
  text: string;
  line: number;
  /** The text from the start of that line, cut at MAX_QUOTED. */
  head: string;
  /** How many square brackets are open around it. */
  depth?: number;
  isOpened?: boolean;
  end?: "line" | "opening" | "closing";
}

export const MAX_QUOTED = 200;
const MAX_SEGMENT_MIB = 16;
/** No pattern here looks further ahead, so it makes no difference where the stream is cut. */
const LOOKAHEAD = 512;

const BOUNDARY = /[()[\]{}\n]/g;
const FIELD = String.raw`(?:["']?[a-z]{1,12}["']? ?[:=] ?)?[^\s,;()[\]{}]{1,12}`;
const CELL_OR_PAIR = new RegExp(
  String.raw`.(?!\d+,\d+,\d)\s{0,40}(?:${FIELD}(?:[\s,;]{1,40}${FIELD})?,?\s{0,40})?[)\]}]`,
  "iy",
);
const LIST_GOES_ON = /(?<=,\s{0,200})\n|\n\s{0,200}[)\]}]/y;
const YAML_GOES_ON = /\n {1,40}- -?\d{1,9}(?=\n)/y;
/** Slashes may also shade a square, and "#" may be a square or number a board. */
const SLASHES = String.raw`\/\/(?<![/:]..|\/ +..)(?! *[/|│\n]|\S?\/|(?:[^\p{L}\d\n]|Q){0,9}\/\/)`;
const AMONG_SQUARES = String.raw`(?<word>\w{1,9})\b(?: \k<word>\b|(?<=\b\k<word> \k<word> # \k<word>))`;
const HASH = String.raw`#(?<![^\s,;\]})]#|# +(?=# +\S+[ \t]*(?:\n|\/[/*]))#) (?!${AMONG_SQUARES})(?=(?:\w+ )?\p{L}{2}(?!\S*\s+#)|\p{Lo}|\d+\n|(\d+)(?:, ?| )(?!\2)\d)`;
const FENCE = "```(?<=\\n```)(?=\\w*\\s*\\n)";
const COMMENT = new RegExp(String.raw`(?:${SLASHES}|${HASH}|${FENCE}|\/\* ).{0,400}(?=\n)`, "gu");
const BLANK = /^[\s,;]*$/;
/* eslint-disable no-control-regex */
/** Zip (and so .xlsx and .docx), gzip, PDF, PNG, JPEG, and the older Office files. */
const NOT_TEXT = /^(PK\x03\x04|\x1f\ufffd|%PDF|\ufffdPNG|\ufffd{3,4}\0|\ufffd{2}\x11)/;
const INVISIBLE = /\x1b\[[\d;?]*[a-z]|[^\P{Cc}\t\n\r\x1b]|\p{Cf}|\ufe0e|\ufe0f/giu;

export class Segmenter {
  #held = "";
  #retryLength = LOOKAHEAD;
  #line = 1;
  #head: string | null = null;
  #depth = 0;
  #isOpened = false;
  #isLineStart = true;

  constructor(
    private readonly onSegment: (segment: Segment) => void,
    private readonly onComment: (comment: Segment) => void,
  ) {}

  write(text: string): void {
    this.#held += text;
    if (this.#held.length < this.#retryLength) return;
    this.#scan(LOOKAHEAD);
    if (this.#held.length > MAX_SEGMENT_MIB * 2 ** 20) {
      const cause = `Line ${this.#line} runs for over ${MAX_SEGMENT_MIB} MiB with no bracket.`;
      throw badInput(`${cause} Put each board on a line of its own.`, "text");
    }
    // An unfinished segment is scanned again only once it has doubled, which keeps the time linear.
    this.#retryLength = 2 * this.#held.length;
  }

  /** Returns the number of the last line, if it has no line end. */
  end(): number | null {
    const isEnded = /[\r\n]\0?$/.test(this.#held.slice(-2));
    this.#held += "\n\n";
    this.#scan(0);
    // A list that breaks off after a comma is still waiting for its next item.
    this.#emit(this.#held.trimEnd(), "line");
    return isEnded ? null : this.#line - 2;
  }

  #scan(lookahead: number): void {
    if (this.#head === null && NOT_TEXT.test(this.#held)) {
      const cause = "This is an archive, a document or an image, not text.";
      throw badInput(`${cause} Save the boards as plain text or CSV.`, "text");
    }
    const text = this.#withoutComments(plain(this.#held));
    let [start, next, wrapped, lastBreak] = [0, 0, 0, 0];
    for (;;) {
      BOUNDARY.lastIndex = next;
      if (!BOUNDARY.test(text) || BOUNDARY.lastIndex > text.length - lookahead) break;
      next = BOUNDARY.lastIndex;
      const at = next - 1;
      const mark = text[at];
      this.#head ??= text.slice(0, MAX_QUOTED);
      if (mark === "[" || mark === "(" || mark === "{") {
        const length = lengthAt(CELL_OR_PAIR, text, at);
        if (length > 0) {
          for (next = at; next < at + length; next++) if (text[next] === "\n") wrapped++;
          continue;
        }
        this.#emit(text.slice(start, at), "opening");
        this.#isOpened = true;
        if (mark === "[") this.#depth++;
      } else if (mark !== "\n") {
        this.#emit(text.slice(start, at), "closing");
        this.#isOpened = false;
        if (mark === "]" && this.#depth > 0) this.#depth--;
      } else {
        [wrapped, lastBreak] = [wrapped + 1, next];
        if (!this.#isOpened || wrapped > 1 || text.slice(start, at).trim()) {
          if (lengthAt(this.#isOpened ? LIST_GOES_ON : YAML_GOES_ON, text, at)) continue;
          this.#emit(text.slice(start, at), "line");
          this.#isOpened = false;
        }
      }
      this.#isLineStart = mark === "\n";
      if (wrapped > 0) this.#head = text.slice(lastBreak, lastBreak + MAX_QUOTED);
      this.#line += wrapped;
      wrapped = 0;
      start = next;
    }
    this.#held = text.slice(start);
  }

  #withoutComments(text: string): string {
    if (![..."/#`"].some((mark) => text.includes(mark))) return text;
    let [line, counted] = [this.#line, 0];
    return text.replace(COMMENT, (comment, _word, _number, at: number) => {
      for (; counted < at; counted++) if (text[counted] === "\n") line++;
      const isAlone = /(^|\n)\s*$/.test(text.slice(Math.max(0, at - MAX_QUOTED), at));
      if (isAlone) this.onComment({ text: comment, head: comment, line });
      return "";
    });
  }

  #emit(text: string, end: Segment["end"]): void {
    if (text.includes("\n")) text = text.replace(/(?<=\n),+(?=\n)/g, "");
    if (text === "," || BLANK.test(text)) {
      if (end === "opening" || (end === "line" && !this.#isLineStart)) return;
      text = "";
    }
    const head = this.#head ?? "";
    this.onSegment({
      text,
      line: this.#line,
      head,
      depth: this.#depth,
      isOpened: this.#isOpened,
      end,
    });
  }
}

function lengthAt(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex - at : 0;
}

/** Without colour codes and control characters, and with one kind of line end, digit and space. */
function plain(text: string): string {
  if (/^[\t\n -~]*$/.test(text)) return text;
  return text
    .replaceAll("\0", "")
    .replace(INVISIBLE, "")
    .replace(/\r\r?\n|\r(?!\r?$)/g, "\n")
    .normalize("NFKC");
}
