// Where lines that were not read leave the verdict in doubt, the text is refused.

import { counted } from "../queens/wording.js";
import { badInput, quote, type QueensideError } from "../queens/errors.js";
import { cellsOf } from "./cells.js";
import { EMPTY, type Entries, tally } from "./entries.js";
import type { IgnoredLine } from "./lines.js";
import type { Reading } from "./reading.js";

const SAYS_NONE =
  /\b(no|0) solutions?\b|\b(total|solutions|count) ?[:=] ?0\b|\[\s*\]|^0$|unsatisfiable/i;
const FIX =
  'Write boards as rows of "Q" and ".", as columns such as "1,3,0,2", as FEN, or as squares such as "b4 d3 a2 c1".';
/** Room for a banner and statistics, and for a heading and rules around each board. */
const USUAL_CHATTER = { lines: 30, perBoard: 4 };

export const refusal = (message: string): QueensideError => badInput(message, "text");

/** Throws unless a text in which no board was found is an answer that there are none. */
export function checkAnswerIsEmpty(
  entries: Entries,
  ignored: IgnoredLine[],
  n: number | null,
): void {
  for (const [entry, { flaw, doubt }] of entries.irregular) {
    if (!flaw || doubt) continue;
    const cause = `No board shows what n is. Line ${entries.line(entry)}: ${flaw}`;
    const hint = " If the solver stores its working list, store a copy instead.";
    throw refusal(`${cause} Mend it, or give n.${flaw === EMPTY ? hint : ""}`);
  }
  if (ignored.length === 0 || ignored.some(({ text }) => SAYS_NONE.test(text))) {
    if (n) return;
    const fix = "Give n, if that is the whole answer.";
    throw refusal(`The text holds no board, so it does not show n. ${fix}`);
  }
  const { line, text } = likeliest(ignored);
  const what = /^\d+$/.test(text) ? ", a number by itself" : "";
  throw refusal(`The text holds no board: line ${line} is ${quote(text)}${what}. ${FIX}`);
}

/** Throws if an answer that seems correct may have more boards among the lines that were not read. */
export function checkLittleIsIgnored({ ignored, readLineCount, boards, n }: Reading): void {
  // One queen, or none, is so little that a title could pass for it.
  const usual = n < 4 ? 4 : USUAL_CHATTER.lines + USUAL_CHATTER.perBoard * boards.length;
  const isMost = ignored.length > Math.max(readLineCount, usual);
  const drawn = new Set(
    ignored.map(({ text }) => text).filter((text) => !/\d/.test(text) && likeness(text) > 1),
  );
  if (!isMost && drawn.size < 4) return;
  const { line, text } = likeliest(ignored);
  const cause = `${counted(ignored.length, "line")} of the text could not be read, and may hold more boards: line ${line} is ${quote(text)}.`;
  throw refusal(`${cause} Remove the lines that are not boards. ${FIX}`);
}

function likeliest(lines: IgnoredLine[]): IgnoredLine {
  const scores = lines.slice(0, 10_000).map(({ text }) => likeness(text));
  return lines[scores.indexOf(Math.max(...scores))];
}

/** Above 1 for what may be a row of a grid. Below that, the more numbers and the fewer words, the higher. */
function likeness(text: string): number {
  const cells = cellsOf(text);
  const counts = tally(cells);
  const hasBackground = cells.length > 3 && 2 * counts[0][1] > cells.length;
  if (hasBackground && counts.at(-1)?.[1] === 1) return 2;
  return (text.match(/\d+|\b\w\b/g)?.length ?? 0) / (text.length + 4);
}
