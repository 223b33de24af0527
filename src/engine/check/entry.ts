import type { Square } from "../queens/board.js";
import type { Format } from "../queens/check-formats.js";
import type { Segment } from "./segments.js";

/** What the caller says of a text. */
export type ReadOptions = { n?: number | null; format?: Format | null };

/** What may be a board. Even one with a `flaw` may have `columns` or `squares`. */
export interface Entry {
  segments: Segment[];
  /** The n that it suggests, or 0. */
  size: number;
  columns?: number[];
  /** Where the rows do not have one queen each. An algebraic square's row is its rank. */
  squares?: Square[];
  flaw?: string;
  /** True where only the other entries can tell whether it is a board. A solution always is. */
  isUnsure?: boolean;
  /** How it is written: the letters before it, and the mark between its numbers. */
  label: string;
  separator?: string;
  /** A grid's queen and empty square. */
  symbols?: string[];
  /** What else it may be, so that it cannot be an answer's only fault. */
  mayBe?: string;
  /** True where a list began with its position in the text, which is left out. */
  isNumbered?: boolean;
}

/** Finds the entries of one notation, in their order. */
export type Read = (segments: Segment[]) => Entry[];

export const EMPTY = "It is empty.";
export const HEADER = "a header";
/** Larger numbers are stored as this one. They are off every board. */
export const MAX_NUMBER = 0xffff;

export const byPosition = (a: Entry, b: Entry): number => a.segments[0].index - b.segments[0].index;
