// Cuts a text into segments: what stands between two brackets or line ends. So JSON needs no parser
// of its own, and may be broken. Brackets around one value or one pair do not cut.

import { badInput } from "../queens/errors.js";

export type Line = { line: number; text: string };

export interface Segment {
  /** Empty for a blank line, and for the bracket that closes a list of lists. */
  text: string;
  index: number;
  line: number;
  /** The start of that line. */
  head: string;
  /** The letters of the words that stand before its brackets. */
  label: string;
  /** Whether it is all that a pair of brackets holds, or a list that breaks off at a line end. */
  enclosed: "whole" | "open" | null;
  /** True inside square brackets other than its own. */
  isInList: boolean;
}

export const MAX_QUOTED = 200;
const MAX_SEGMENT_MIB = 16;
/** No pattern here looks further ahead, so it makes no difference where a stream is cut. */
const LOOKAHEAD = 512;

const BOUNDARY = /[()[\]{}\n]/g;
const NAMED_NUMBER = /["']?[a-z]{1,12}["']?[ :=]{1,3}-?\d{1,9}/.source;
const VALUE = `(?:${NAMED_NUMBER}|${/[^\s,;()[\]{}]{1,12}/.source})`;
const SPACE = /\s{0,40}/.source;
const BETWEEN = /(?:[\s,;]{1,40}| \. (?=\d))/.source;
const VALUE_OR_PAIR = RegExp(
  `.${SPACE}(?:${VALUE}(?:${BETWEEN}${VALUE})?,?${SPACE})?[)\\]}]`,
  "iy",
);
/** A line end after an opening bracket or a comma, or before a closing bracket. */
const LIST_GOES_ON = /(?<=[([{,]\s{0,200})\n|\n\s{0,200}[)\]}]/y;
const YAML_GOES_ON = /\n {1,40}- -?\d{1,9} *\n/y;
const BLANK = /^[\s,;]*$/;

export const labelOf = (text: string): string => text.replace(/\P{L}+/gu, "");

/** A table's border, or the punctuation around a list. */
export const isFrame = (text: string): boolean =>
  /^[\s()[\]{},;]*$/.test(text) ||
  (/^[-+=|:\s\u2500-\u257f]*$/.test(text) && /[+|\u2502-\u257f]/.test(text));

export class Segmenter {
  /** The text that is not cut yet, with the boundary before it. */
  #held = "\n";
  /** Those that have a line to themselves. */
  readonly comments: Line[] = [];
  #count = 0;
  #line = 1;
  #head: string | null = null;
  #label = "";
  #depth = 0;

  constructor(private readonly onSegment: (segment: Segment) => void) {}

  write(more: string, comments: RegExp | null, isLast: boolean): void {
    let text = this.#held + more + (isLast ? "\n" : "");
    if (comments) text = this.#without(comments, text);
    const limit = text.length - (isLast ? 0 : LOOKAHEAD);
    let [start, next, breaks] = [1, 1, 0];
    for (;;) {
      BOUNDARY.lastIndex = next;
      if (!BOUNDARY.test(text) || (next = BOUNDARY.lastIndex) > limit) break;
      const at = next - 1;
      const mark = text[at];
      const goesOn = isOpening(text[start - 1]) ? LIST_GOES_ON : YAML_GOES_ON;
      if (isOpening(mark) && matchesAt(VALUE_OR_PAIR, text, at)) {
        for (; next < VALUE_OR_PAIR.lastIndex; next++) if (text[next] === "\n") breaks++;
      } else if (mark === "\n" && next < text.length && matchesAt(goesOn, text, at)) {
        breaks++;
      } else {
        this.#head ??= text.slice(start, start + MAX_QUOTED);
        this.#emit(text.slice(start, at), text[start - 1], mark, breaks > 0);
        if (mark === "\n") breaks++;
        if (breaks > 0) this.#head = null;
        this.#line += breaks;
        [start, breaks] = [next, 0];
      }
    }
    this.#held = text.slice(start - 1);
    if (this.#held.length > MAX_SEGMENT_MIB * 2 ** 20) {
      const cause = `Line ${this.#line} runs for over ${MAX_SEGMENT_MIB} MiB with no bracket.`;
      throw badInput(`${cause} Put each board on a line of its own.`, "text");
    }
  }

  #without(comments: RegExp, text: string): string {
    let [line, counted] = [this.#line, 1];
    return text.replace(comments, (comment, at: number) => {
      for (; counted < at; counted++) if (text[counted] === "\n") line++;
      const isAlone = /\n\s*$/.test(text.slice(Math.max(0, at - MAX_QUOTED), at));
      if (isAlone) this.comments.push({ line, text: comment });
      return "";
    });
  }

  #emit(text: string, after: string, before: string, hasBreaks: boolean): void {
    const label = this.#label;
    const isClosed = before !== "\n" && !isOpening(before);
    const isWhole = isOpening(after) && isClosed;
    const isInList = this.#depth > Number(isWhole && before === "]");
    if (before === "[") this.#depth++;
    else if (before === "]" && this.#depth > 0) this.#depth--;
    if (before === "\n" && this.#depth === 0) this.#label = "";

    if (text === "," || BLANK.test(text)) {
      if (!isClosed && (before !== "\n" || after !== "\n")) return;
      text = "";
    } else if (isOpening(before)) this.#label = labelOf(text) || label;
    // A spreadsheet's empty row.
    if (hasBreaks) text = text.replace(/^,+$/gm, "");
    const enclosed = isWhole ? "whole" : isOpening(after) && before === "\n" ? "open" : null;
    const [index, line, head] = [this.#count++, this.#line, this.#head ?? ""];
    this.onSegment({ text, index, line, head, label, enclosed, isInList });
  }
}

const isOpening = (mark: string): boolean => mark === "[" || mark === "(" || mark === "{";

function matchesAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}
