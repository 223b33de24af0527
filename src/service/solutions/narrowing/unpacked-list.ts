import type { Span } from "./sections.js";

/** A job's stored boards as passes have unpacked them, in memory that all threads share. */
export class UnpackedList {
  /** A byte for each row. Only the spans that have been added are filled in. */
  readonly boards: Uint8Array;
  readonly #ends = new Map<number, number>();

  constructor(bytes: number) {
    this.boards = new Uint8Array(new SharedArrayBuffer(bytes));
  }

  has({ from, to }: Span): boolean {
    return (this.#ends.get(from) ?? from) >= to;
  }

  add({ from, to }: Span): void {
    this.#ends.set(from, to);
  }
}
