// Cuts a stream of bytes into phrases: the words between two brackets or line ends. Every notation
// is a sequence of phrases, so JSON needs no parser of its own, and may be broken or cut short.

import { badInput } from "../queens/errors.js";
import { CLOSING, COMMA, IN_WORD, KINDS, LINE_END, OPENING, SPACE, Words } from "./words.js";

const MAX_PHRASE_MIB = 16;
const [CR, LF, SLASH, HASH, BLANK, SQUARE_OPENING, SQUARE_CLOSING] = Buffer.from("\r\n/# []");

export class Phrase {
  readonly words = new Words();
  /** Its range in `words.bytes`. */
  start = 0;
  end = 0;
  /** The line of its first word. */
  line = 1;
  /** What stands on either side: LINE_END, OPENING or CLOSING. */
  before = LINE_END;
  after = LINE_END;
  /** How many square brackets are open around it. */
  depth = 0;
}

export class Scanner {
  readonly #phrase = new Phrase();
  readonly #onPhrase: (phrase: Phrase) => void;
  #line = 1;
  /** The bytes of an unfinished phrase. */
  #held: Uint8Array[] = [];
  #heldLength = 0;
  #retryLength = 0;

  constructor(onPhrase: (phrase: Phrase) => void) {
    this.#onPhrase = onPhrase;
  }

  write(bytes: Uint8Array): void {
    this.#held.push(bytes);
    this.#heldLength += bytes.length;
    if (this.#heldLength < this.#retryLength) return;
    const rest = this.#scan(Buffer.concat(this.#held), false);
    if (rest.length > MAX_PHRASE_MIB * 2 ** 20) {
      throw badInput(
        `Line ${this.#line} runs for over ${MAX_PHRASE_MIB} MiB with no bracket. Put each board on a line of its own.`,
        "text",
      );
    }
    this.#held = [rest];
    this.#heldLength = rest.length;
    // An unfinished phrase is scanned again only once it has doubled, which keeps the time linear.
    this.#retryLength = 2 * rest.length;
  }

  end(): void {
    this.#scan(Buffer.concat([...this.#held, Uint8Array.of(LF)]), true);
  }

  /** Returns the bytes that need more text after them. */
  #scan(bytes: Buffer, isLast: boolean): Buffer {
    const phrase = this.#phrase;
    let at = 0;
    while (at < bytes.length) {
      const line = this.#readPhrase(bytes, at);
      // The last byte may be the first half of a CRLF.
      if (!isLast && phrase.end >= bytes.length - 1) break;
      const edge = phrase.end < bytes.length ? bytes[phrase.end] : LF;
      phrase.after = KINDS[edge];
      at = phrase.end + (edge === CR && bytes[phrase.end + 1] === LF ? 2 : 1);
      this.#line = phrase.after === LINE_END ? line + 1 : line;
      this.#onPhrase(phrase);
      phrase.before = phrase.after;
      if (edge === SQUARE_OPENING) phrase.depth++;
      if (edge === SQUARE_CLOSING && phrase.depth > 0) phrase.depth--;
    }
    return bytes.subarray(at);
  }

  /** Fills in the phrase that begins at `start`, and returns the line on which it ends. */
  #readPhrase(bytes: Buffer, start: number): number {
    const phrase = this.#phrase;
    const { words } = phrase;
    words.clear(bytes);
    let line = (phrase.line = this.#line);
    let expectsMore = true;
    let at = start;
    while (at < bytes.length) {
      const byte = bytes[at];
      const kind = KINDS[byte];
      if (kind & (SPACE | COMMA)) {
        if (kind === COMMA) expectsMore = true;
        at++;
      } else if ((byte === SLASH || byte === HASH) && startsComment(bytes, at)) {
        while (at < bytes.length && KINDS[bytes[at]] !== LINE_END) at++;
      } else if (kind & IN_WORD) {
        if (words.count === 0) phrase.line = line;
        at = words.take(at);
        expectsMore = false;
      } else if (kind === LINE_END && phrase.before === OPENING) {
        // A list in brackets may span lines, as it does in indented JSON.
        expectsMore ||= closesNext(bytes, at);
        if (!expectsMore) break;
        if (byte === LF || bytes[at + 1] !== LF) line++;
        at++;
      } else break;
    }
    phrase.start = start;
    phrase.end = at;
    return line;
  }
}

/** True too where only more text can tell. */
function closesNext(bytes: Buffer, at: number): boolean {
  while (at < bytes.length && KINDS[bytes[at]] & (SPACE | LINE_END)) at++;
  return at === bytes.length || KINDS[bytes[at]] === CLOSING;
}

/** "//" or "# ", but not the "#" of "#3" or of "# 3: …", which number a board. */
function startsComment(bytes: Buffer, at: number): boolean {
  if (bytes[at] === SLASH) return bytes[at + 1] === SLASH;
  return bytes[at + 1] === BLANK && !/^# \d+[:.)]/.test(bytes.toString("latin1", at, at + 12));
}
