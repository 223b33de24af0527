// Takes off what is wrapped around an answer, before any notation reads it. Every line keeps its number.

import { badInput } from "../queens/errors.js";
import { numbersIn } from "./numbers.js";
import { findStyle, isRowLike } from "./styles.js";

// eslint-disable-next-line no-control-regex
const COLOUR_CODE = /\x1b\[[\d;?]*[a-z]/gi;
const INVISIBLE = /[^\P{Cc}\t\n]|\p{Cf}|\p{Variation_Selector}/gu;

const BLOCK_COMMENTS = ["/* */", "(* *)", "{- -}", "<!-- -->", "--[[ ]]", "#| |#", '""" """'];
/** What may stand before every line, in the order in which it comes off. */
const PREFIXES = {
  service: /^[a-z][\w.-]+ +\|/gim,
  date: /^ ?\[?\d{4}[-/]\d\d[-/]\d\d[ T]/gm,
  time: /^ ?\[?\d\d:\d\d:\d\d[.,\d]*Z?\]?/gm,
  tag: /^ ?\[(?!true|false)[a-z][\w .:-]+\]/gim,
  level: /^( - (INFO|DEBUG) -| ?(INFO|DEBUG)\b(:\w+:)?)/gm,
  ">": /^>+/gm,
  "//": /^[ \t]*\/\/+/gm,
  "#": /^[ \t]*#+/gm,
  "*": /^[ \t]*\/?\*/gm,
  "-": /^[ \t]*--(?![-+])/gm,
  result: /(\/\/|#)(?= ?=>| \[\[)/g,
  "%": /^[ \t]*%/gm,
  ";": /^[ \t]*;+/gm,
};
/** Each runs to the end of its line. A mark that draws squares starts no comment. */
const COMMENTS = {
  "//": /(?<![/:])\/\/(?![/|]).*/,
  "#": /(?<![^\s,])# .*/,
  "/*": /\/\* .{0,200}\*\/$/,
  "*/": /\*\/ *$/,
  // A shell's prompt, after a last line with no line end.
  "@": /(?<=[\dQ])[a-z][\w.-]{0,32}@.{1,200}[$#%>] ?$/,
  "```": /^```\w* *$/,
};
/** Among squares that are drawn with "#", only words make a comment. */
const WORDS = /(?<=\s)# (?:\w )?(?![Tt]rue|[Ff]alse)\w[a-z]+ .*/;
const SAMPLE = { lines: 2000, lineLength: 2000 };

/** Without colour codes and control characters, and with one kind of line end, digit and space. */
export function plainText(text: string): string {
  if (/^[\t\n -~]*$/.test(text)) return text;
  if (text.includes("\0")) {
    const fix = "Save the boards as plain text or CSV, in UTF-8.";
    throw badInput(`This is not text: it holds zero bytes. ${fix}`, "text");
  }
  const lines = text.replace(COLOUR_CODE, "").replace(/\r\r?\n|\r/g, "\n");
  return lines.replace(INVISIBLE, "").normalize("NFKC");
}

export interface Wrapping {
  remove: (text: string) => string;
  /** Finds the comments that are left. Null where the text has none of their marks. */
  commentsIn: (text: string) => RegExp | null;
}

/** How a text is wrapped, judged by its start. */
export function findWrapping(start: string): Wrapping {
  let lines = withoutBlockComment(start)
    .split("\n", SAMPLE.lines)
    .map((line) => line.slice(0, SAMPLE.lineLength));
  let symbols: string[] | undefined;
  const isSquare = (mark: string): boolean =>
    (symbols ??= findStyle(lines)?.symbols ?? []).some((symbol) => symbol.includes(mark));
  const prefixes: RegExp[] = [];
  for (const [mark, prefix] of Object.entries(PREFIXES)) {
    const share = shareOf(prefix, lines);
    if (share === 0 || (share < 1 && (!hidesAnswer(prefix, share, lines) || isSquare(mark))))
      continue;
    prefixes.push(prefix);
    [lines, symbols] = [lines.map((line) => line.replace(prefix, "")), undefined];
  }
  return {
    remove: (text) =>
      prefixes.reduce((rest, prefix) => rest.replace(prefix, ""), withoutBlockComment(text)),
    commentsIn(text) {
      const used = Object.entries(COMMENTS)
        .filter(([mark]) => text.includes(mark))
        .flatMap(([mark, pattern]) => (!isSquare(mark) ? [pattern] : mark === "#" ? [WORDS] : []));
      return used.length > 0 ? RegExp(used.map(({ source }) => source).join("|"), "gm") : null;
    },
  };
}

function withoutBlockComment(text: string): string {
  const whole = text.trim();
  for (const [open, close] of BLOCK_COMMENTS.map((marks) => marks.split(" ")))
    if (whole.startsWith(open) && whole.indexOf(close, open.length) === whole.length - close.length)
      return text.trimEnd().slice(0, -close.length).replace(open, "") + "\n";
  return text;
}

function shareOf(prefix: RegExp, lines: string[]): number {
  // The first line may be a title, or the command that printed the rest.
  const filled = lines
    .slice(Number(lines.length > 2 && !looksLikeBoard(lines[0])))
    .filter((line) => line.trim());
  return filled.filter((line) => line.search(prefix) >= 0).length / (filled.length || 1);
}

/** True where no board stands outside the prefix, and it marks most lines or a board. */
function hidesAnswer(prefix: RegExp, share: number, lines: string[]): boolean {
  if (lines.some((line) => looksLikeBoard(line.split(prefix, 1)[0]))) return false;
  return share > 0.5 || lines.some((line) => looksLikeBoard(line.replace(prefix, "")));
}

/** Any board that is written in numbers has a 1, a 2 and a 3 among them. */
function looksLikeBoard(text: string): boolean {
  const numbers = /^\W*\d{4,}\W*$/.test(text) ? [...text].map(Number) : numbersIn(text);
  const hasColumns = numbers.length > 3 && [1, 2, 3].every((value) => numbers.includes(value));
  return hasColumns || text.includes("[[") || isRowLike(text);
}
