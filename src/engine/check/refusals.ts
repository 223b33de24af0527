// Where a verdict would be in doubt, the text is refused, with a line of it and what to change.

import { badInput, quote, type QueensideError } from "../queens/errors.js";
import { cellsOf } from "./cells.js";
import { EMPTY, type Group, tally } from "./entries.js";
import type { IgnoredLine } from "./lines.js";
import type { Segment } from "./segments.js";

/** What Node, pandas and Prolog print in place of the rest. */
const CUT_SHORT = /\.\.\. \d+ more item|\[(Array|Object)\]|\[\d+ rows x \d+ columns\]|\d\|\.\.\./;
/** And numpy, inside its brackets. */
const ELLIPSIS = /(^\s{0,9}|[\d'.e],? {1,9})\.\.\.,?( {1,9}[\d'TF]|$)/;
const SAYS_NONE =
  /\b(no|0) solutions?\b|\b(total|solutions|count) ?[:=] ?0\b|\[\s*\]|^0$|unsatisfiable/i;
export const FIX =
  'Write boards as rows of "Q" and ".", as columns such as "1,3,0,2", as FEN, or as squares such as "b4 d3 a2 c1".';

export const SIDE_BY_SIDE = "rows of several boards side by side";

export const refusal = (message: string, field = "text"): QueensideError =>
  badInput(message, field);

export function seemsToHold({ line, text }: Segment, what: string): QueensideError {
  const fix = `Print each board below the last. ${FIX}`;
  return refusal(`Line ${line}, ${quote(text.trim())}, seems to hold ${what}. ${fix}`);
}

export function checkNotCutShort({ line, text, depth }: Segment): void {
  if (!CUT_SHORT.test(text) && !(depth && ELLIPSIS.test(text))) return;
  const shown = quote(text.trim().split("\n").at(-1)?.trim() ?? "");
  const fix = "Print each board in a loop, or use JSON.stringify or .tolist().";
  throw refusal(`The output was cut short when it was printed: line ${line} has ${shown}. ${fix}`);
}

/** Throws unless a text in which no board was found is an answer that there are none. */
export function checkAnswerIsEmpty(groups: Group[], ignored: IgnoredLine[], n: number): void {
  for (const { flaw, segments } of groups.filter(({ flaw }) => flaw)) {
    const cause = `No board shows what n is. Line ${segments[0].line}: ${flaw}`;
    const hint = " If the solver stores its working list, store a copy instead.";
    throw refusal(`${cause} Mend it, or give n.${flaw === EMPTY ? hint : ""}`);
  }
  const areComments = ignored.every(({ text }) => /^[\s([{]*\/\//.test(text));
  if (areComments || ignored.some(({ text }) => SAYS_NONE.test(text))) {
    if (n) return;
    throw refusal("The text holds no board, so it does not show n. Give n, if there are none.");
  }
  const { line, text } = likeliest(ignored);
  const what = /^\d+$/.test(text) ? ", a number by itself" : "";
  throw refusal(`The text holds no board: line ${line} is ${quote(text)}${what}. ${FIX}`);
}

export function likeliest(lines: IgnoredLine[]): IgnoredLine {
  const scores = lines.slice(0, 10_000).map(({ text }) => likeness(text));
  return lines[scores.indexOf(Math.max(...scores))];
}

/** Above 1 for what may be a row of a grid. Below that, the more numbers and the fewer words, the higher. */
export function likeness(text: string): number {
  const cells = cellsOf(text);
  const counts = tally(cells).map(([, count]) => count);
  if (cells.length > 3 && 2 * counts[0] > cells.length && counts.includes(1)) return 2;
  return (text.match(/\d+|\b\w\b/g)?.length ?? 0) / (text.length + 4);
}
