// What the text that no notation read may still say: a board too small to show a notation, a broken
// board, an output that was cut short, or that there are no solutions.

import { badInput, quote } from "../queens/errors.js";
import { Entries, type Group } from "./entries.js";
import { EMPTY, type Entry, type ReadOptions } from "./entry.js";
import { type Format, HOW_TO_WRITE } from "../queens/check-formats.js";
import { labelOf, type Segment } from "./segments.js";

/** The board of n=1 without its spaces, quotes and bars, with the clearest way first. */
const ONE_SQUARE: [Format, RegExp][] = [
  ["GRID", /(?<![\p{L}.-])[Qq♛♕👑](?=$|\]|w-)/gu],
  ["ALGEBRAIC", /\bQ?a1\b/g],
  ["PAIRS", /(?<![\d.])([01])(:|,[a-z:=]*)\1(?=$|[)\]}])/g],
  ["COLUMNS", /[[({][01][.,]?[)\]}](?![=\d])|(?<=\d[:)\]])[01]$/g],
  ["DIGITS", /^[01]$/g],
];
/** These are too little to show that n is 1. */
const IF_GIVEN: [Format, RegExp][] = [
  ["COLUMNS", /(?<=^Enter.*:|^[1-9]\.)[01]$/g],
  ["GRID", /^\[?([XxOo*#@●]|True)\]?$/g],
];
/** A queen beside a dot or on a line with no word, or a line of small numbers. */
const TINY_BOARD = [
  /\.Q|Q\./,
  /^(?!.*\p{L}{2}).*[Qq♛♕]/u,
  /^(?![23] 0$)\W*[0-3]([^\w.]*[0-3])+\W*$/,
];
const EMPTY_LIST = /\[\s*\]|\(\s*\)|\{\s*\}/g;
/** As in "result =". */
const BLANK_OR_LABEL = /^[\s,;]*$|^[^"]*[:=]$/;
const SAYS_NONE = [
  /\b(no|0|zero) (\w+ )?(solution|answer|board|way)/i,
  /\b(total|solutions?|count|found)\b.{0,60}[\s:=]0\b(?!\.\d)/i,
  /not (exist|possible)|n't exist|impossible|unsat/i,
  /^(0|-1|none|null|nil|false|no)\.?$/i,
  /(^|[:=] ?)(\[\s*\]|\(\)|\{\s*\})/,
];
/** What Node, pandas, Prolog and numpy print in place of the rest. */
const CUT_SHORT = /\.\.\. \d+ more item|\[(Array|Object)\]|^\d+ rows x \d+ columns$|\d\|\.\.\./;
const ELLIPSIS = /[\d'],? {1,9}\.\.\.,? {1,9}[\d']|^ {0,9}\.\.\.,?$/;

export function readOneSquare(segments: Segment[], isSizeGiven: boolean): Entries {
  const mayGuess = isSizeGiven && !segments.some(({ text }) => SAYS_NONE[0].test(text));
  const texts = segments.map(({ text }) => text.slice(0, 1000).replace(/[\s"'|│]/g, ""));
  const ways = ONE_SQUARE.concat(mayGuess ? IF_GIVEN : []);
  const [format, pattern] = ways.find(([, way]) => texts.some((at) => at.match(way))) ?? ways[0];
  const entries = new Entries(format);
  const mayBe = format === "DIGITS" ? "a count" : undefined;
  for (const [at, segment] of segments.entries())
    for (const [square] of texts[at].matchAll(pattern)) {
      const columns = [Number(format !== "ALGEBRAIC" && square.includes("1"))];
      entries.add({ segments: [segment], size: 1, columns, label: segment.label, mayBe });
    }
  return entries;
}

/** Whatever stands where a board would is a wrong one. */
export function brokenBoards(unread: Segment[], models: Group[], n: number): Entry[] {
  const labels = new Set(models.map(({ label }) => label));
  const areListed = models.some(({ segments }) => segments[0].isInList);
  return unread.flatMap((segment): Entry[] => {
    const { text, isInList, enclosed } = segment;
    const rest = text.replace(EMPTY_LIST, "").trim();
    const entry = { segments: [segment], size: 0, label: segment.label + labelOf(rest) };
    if (BLANK_OR_LABEL.test(rest)) {
      // By itself, an empty list says that there are no boards.
      const isBoard = models.length > 0 || (!labelOf(rest) && (isInList || enclosed));
      const mayBe = models.length > 0 && !labels.has(entry.label) ? "an empty answer" : undefined;
      return isBoard
        ? Array.from(text.matchAll(EMPTY_LIST), () => ({ ...entry, flaw: EMPTY, mayBe }))
        : [];
    }
    const hasOwnPlace = enclosed === "whole" || /^,|,$|^\d+$/.test(text.trim());
    const isItem = areListed && isInList && hasOwnPlace && !/[:=]/.test(text);
    const isTiny =
      (n === 2 || n === 3) && TINY_BOARD.some((pattern) => pattern.test(text.slice(0, 200)));
    const flaw = `${quote(text.trim().replace(/^, ?|,$/g, ""))} is not a whole board.`;
    const mayBe = /\d/.test(text) && !labelOf(text) ? undefined : "a remark";
    return isItem || isTiny ? [{ ...entry, flaw, mayBe }] : [];
  });
}

export function checkNotCutShort(segments: Segment[]): void {
  const cut = segments.find(
    ({ text, isInList, enclosed }) =>
      CUT_SHORT.test(text) || ((isInList || enclosed === "whole") && ELLIPSIS.test(text)),
  );
  if (!cut) return;
  const lines = cut.text.trimEnd().split("\n");
  const place = `line ${cut.line + lines.length - 1} has ${quote(lines[lines.length - 1].trim())}`;
  const fix = "Print each board in a loop, or use JSON.stringify or .tolist().";
  throw badInput(`The output was cut short when it was printed: ${place}. ${fix}`, "text");
}

/** Throws unless a text in which no board shows n is an answer that there are none. */
export function checkSaysNone([first]: Group[], unread: Segment[], given: ReadOptions): void {
  const saysNone = unread.some(({ text }) => SAYS_NONE.some((words) => words.test(text.trim())));
  // A prompt or a heading with nothing after it says so too.
  if (first || saysNone || unread.every(({ text }) => /[:?]$/.test(text.trim()))) {
    if (given.n) return;
    const hint =
      first?.flaw === EMPTY ? " Its lists are empty: store a copy of each solution." : "";
    throw badInput(
      `The text holds no board, so it does not show n. Give n, if there are none.${hint}`,
      "text",
    );
  }
  const wordiness = ({ text }: Segment): number => labelOf(text).length / text.length;
  const { line, text } = unread.reduce((a, b) => (wordiness(b) < wordiness(a) ? b : a));
  const place = `line ${line} is ${quote(text.trim())}${/^\d+$/.test(text) ? ", a number by itself" : ""}`;
  const message = given.format
    ? `The text holds no board in the format ${given.format.toLowerCase()}: ${place}. Give another format, or none.`
    : `The text holds no board: ${place}. ${HOW_TO_WRITE}`;
  throw badInput(message, "text");
}
