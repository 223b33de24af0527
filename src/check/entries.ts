// Everything in a text that may be a board, as it was written. What n is, and whether columns count
// from 0 or 1, is known only at the end, so entries are packed into typed arrays until then.

export enum Notation {
  Grid,
  BinaryGrid,
  Fen,
  Algebraic,
  List,
  Digits,
  Pairs,
  /** Too garbled to tell. */
  Unknown,
}

/** True for the notations that may count from 0 or from 1. */
export const isNumeric = (notation: Notation): boolean =>
  notation === Notation.List || notation === Notation.Digits || notation === Notation.Pairs;

/** An entry's numbers are a row and a column for each queen, and not a column for each row. */
export const SCATTERED = 1;
/** It counts up, as in "0 1 2 3" or "q1,q2,q3,q4", and so may be a table's header. */
export const HEADER_LIKE = 2;

/** Larger numbers are stored as this one. They are off every board. */
export const MAX_NUMBER = 0xffff;

const [END, LINE, SIZE, TAG, FIELDS] = [0, 1, 2, 3, 4];

export class Entries {
  count = 0;
  /** Every entry's numbers, end to end. They take a byte each until one needs more. */
  numbers: Uint8Array | Uint16Array = new Uint8Array(1024);
  /** Once set, a list's first number is its position in the text, and is no longer read. */
  areListsNumbered = false;
  #numberCount = 0;
  #largest = 0xff;
  #fields = new Uint32Array(64 * FIELDS);
  readonly #flaws = new Map<number, string>();

  /** Adds a number to the entry that the next `add` completes. */
  push(value: number): void {
    if (value > this.#largest || this.#numberCount === this.numbers.length) this.#makeRoom(value);
    this.numbers[this.#numberCount++] = value < MAX_NUMBER ? value : MAX_NUMBER;
  }

  /** `size` is the n that the entry suggests, or 0. */
  add(notation: Notation, line: number, size: number, flags = 0): void {
    const at = this.count++ * FIELDS;
    if (at === this.#fields.length) this.#fields = copyInto(new Uint32Array(2 * at), this.#fields);
    this.#fields[at + END] = this.#numberCount;
    this.#fields[at + LINE] = line;
    this.#fields[at + SIZE] = size;
    this.#fields[at + TAG] = (flags << 8) | notation;
  }

  /** Adds an entry that is no board, whatever n is. */
  addFlawed(notation: Notation, line: number, size: number, flaw: string): void {
    this.#flaws.set(this.count, flaw);
    this.add(notation, line, size, SCATTERED);
  }

  start(entry: number): number {
    return (entry === 0 ? 0 : this.end(entry - 1)) + this.#skipped(entry);
  }

  end(entry: number): number {
    return this.#fields[entry * FIELDS + END];
  }

  numbersOf(entry: number): number[] {
    return Array.from(this.numbers.subarray(this.start(entry), this.end(entry)));
  }

  line(entry: number): number {
    return this.#fields[entry * FIELDS + LINE];
  }

  size(entry: number): number {
    return this.#fields[entry * FIELDS + SIZE] - this.#skipped(entry);
  }

  notation(entry: number): Notation {
    return this.#fields[entry * FIELDS + TAG] & 0xff;
  }

  has(entry: number, flag: number): boolean {
    return ((this.#fields[entry * FIELDS + TAG] >> 8) & flag) !== 0;
  }

  flaw(entry: number): string | undefined {
    return this.#flaws.get(entry);
  }

  #skipped(entry: number): number {
    return this.areListsNumbered && this.notation(entry) === Notation.List ? 1 : 0;
  }

  #makeRoom(value: number): void {
    const { length } = this.numbers;
    const isFull = this.#numberCount === length;
    if (value > this.#largest) this.#largest = Infinity;
    const Numbers = this.#largest === Infinity ? Uint16Array : Uint8Array;
    this.numbers = copyInto(new Numbers(isFull ? 2 * length : length), this.numbers);
  }
}

function copyInto<Target extends Uint8Array | Uint16Array | Uint32Array>(
  target: Target,
  source: ArrayLike<number>,
): Target {
  target.set(source);
  return target;
}
