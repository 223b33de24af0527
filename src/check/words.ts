// What each byte can be. A word or phrase has the union of its bytes' kinds, which is mostly enough
// to tell its notation without looking at it again.

export const ZERO = 1;
export const ONE = 2;
const HIGH_DIGIT = 4;
export const QUEEN = 8;
export const EMPTY = 16;
export const SLASH = 32;
export const LETTER = 64;
const OTHER = 128;
export const SPACE = 256;
export const COMMA = 512;
export const LINE_END = 1024;
export const OPENING = 2048;
export const CLOSING = 4096;

export const DIGIT = ZERO | ONE | HIGH_DIGIT;
export const IN_WORD = DIGIT | QUEEN | EMPTY | SLASH | LETTER | OTHER;

export const KINDS = new Uint16Array(256).fill(OTHER);
for (const [characters, kind] of [
  ["0", ZERO],
  ["1", ONE],
  ["23456789", HIGH_DIGIT],
  ["Qq", QUEEN],
  ["._-", EMPTY],
  ["/", SLASH],
  ["abcdefghijklmnoprstuvwxyzABCDEFGHIJKLMNOPRSTUVWXYZ", LETTER],
  [" \t\f\v\0\x1a\"'`", SPACE],
  [",;", COMMA],
  ["\r\n", LINE_END],
  ["[({", OPENING],
  ["])}", CLOSING],
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

export const DIGIT_ZERO = "0".charCodeAt(0);

export const isOnly = (kinds: number, allowed: number): boolean => (kinds & ~allowed) === 0;

/** The words of one phrase, as ranges of a buffer. It is reused, so that reading allocates nothing. */
export class Words {
  bytes: Buffer = Buffer.alloc(0);
  readonly starts: number[] = [];
  readonly ends: number[] = [];
  count = 0;
  kinds = 0;
  /** The bytes in all the words together. */
  length = 0;

  clear(bytes: Buffer): void {
    this.bytes = bytes;
    this.count = this.kinds = this.length = 0;
  }

  /** Adds the word that begins at `start`, and returns its end. */
  take(start: number): number {
    const { bytes } = this;
    const table = KINDS;
    let end = start;
    let kinds = 0;
    for (; end < bytes.length; end++) {
      const kind = table[bytes[end]];
      if (kind > OTHER) break;
      kinds |= kind;
    }
    this.starts[this.count] = start;
    this.ends[this.count++] = end;
    this.kinds |= kinds;
    this.length += end - start;
    return end;
  }

  /** Replaces the words with all those in a buffer. */
  load(bytes: Buffer): void {
    this.clear(bytes);
    for (let at = 0; at < bytes.length;) {
      at = KINDS[bytes[at]] & IN_WORD ? this.take(at) : at + 1;
    }
  }

  text(word: number): string {
    return this.bytes.toString("utf8", this.starts[word], this.ends[word]);
  }

  /** The value of the digits from `start` to the end of a word. */
  number(word: number, start = this.starts[word]): number {
    const { bytes } = this;
    let value = 0;
    for (let at = start, end = this.ends[word]; at < end; at++) {
      value = value * 10 + bytes[at] - DIGIT_ZERO;
    }
    return value;
  }
}
