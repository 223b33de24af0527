// The slow path, for a phrase that is in no plain notation: take off labels and decoration, and
// spell the rest plainly. A phrase can be megabytes long, so no pattern here may backtrack far.

import { resemblance } from "./resemblance.js";

const SPELLINGS: [RegExp, string][] = [
  [/(^|[\s,;])(\/\/|# (?!\d+[:.)])).*/g, "$1"],
  [/\/\*[^*]{0,200}\*\//g, " "],
  [/[\u200b-\u200d\ufeff]|\ufe0e|\ufe0f/g, ""],
  [/[♛♕👑👸]/gu, "Q"],
  [/[·•∙□■▢◻◼⬜⬛]/g, "."],
  [/[‐-―−]/g, "-"],
  [/[│┃║]/g, "|"],
  [/\\[nr"]|[‘’“”]/g, " "],
  // The keys of a JSON object, with any value that is a count or a flag.
  [/"\w{1,40}" ?: ?("?\d{1,3}"?(?!\w|\/)|\d+|true|false|null)?/g, " "],
  // The fields of a full FEN record that follow the pieces.
  [/ [wb] (-|[KQkq]{1,4}) -( \d+ \d+)?/g, ""],
];

/** "Result:", "Solution 3 ->", "boards =". */
const LABEL = /^([^]{0,200})(?::|=>?|->|→)/;
/** "3. ", "#3 ", "Solution 3 - ", and a bullet. */
const NUMBERING =
  /^\s*(?:(?:solution|board|answer) ?#?\d+(?:\.| -)?\s|# ?\d+\.?\s|\d+(?:\.| -(?= \d))\s(?!\s*\d+\.)|[-*]\s(?=[a-z]?\d))/i;
/** A label that numbers a board, where others name a figure such as a total or a time. */
const BOARD_LABEL = /^[^\w=]*(?:\p{L}{2,}[^\p{L}\d=]*)?\d+[^\w=]*$/u;
/** "8 . Q . . 8": a row between its coordinates. */
const NUMBERED_ROW = /^\s*[1-9]?\d[\s|]([\sQq.|_-]{3,2000}?)(?:[\s|]\d\d?)?\s*$/;

/** "1,3,0,2,checked": words after a board, as in a table's last column. */
const REMARK = /(?<=(?:\d[\s,;"'|]{1,4}[a-z]?\d{0,3}){3})(?<=\d)[\s,;"'|]{1,4}\p{L}{2}\D{0,80}$/u;

export function tidy(phrase: string): string {
  let text = phrase.normalize("NFKC");
  for (const [pattern, plain] of SPELLINGS) text = text.replace(pattern, plain);
  text = withoutLabel(text).trim().replace(REMARK, "");
  if (text.length < 2000) text = NUMBERED_ROW.exec(text)?.[1] ?? text;
  if (/^\d+(-\d+){3,999}$/.test(text)) return text.replaceAll("-", " ");
  return withDots(text)
    .replaceAll("|", " ")
    .replace(/(?<![^\s,;"'])\d{1,9}(\.0*|(\.\d{1,20})?e\+?\d\d?)(?![^\s,;"'])/gi, (number) =>
      String(Number(number)),
    );
}

function withoutLabel(text: string): string {
  const label = LABEL.exec(text);
  if (!label) return text.replace(NUMBERING, "");
  if (resemblance(label[1])) return text;
  const rest = text.slice(label[0].length);
  const figure = /^[\s"',;]*(\d+)(?:\.\d*)?[\s"',;]*$/.exec(rest)?.[1];
  if (figure === undefined) return rest;
  return figure.length > 3 && (BOARD_LABEL.test(label[1]) || isPermutation(figure)) ? rest : "";
}

function isPermutation(digits: string): boolean {
  return (
    digits.length <= 10 && /^0?1234/.test([...digits].sort().join("")) && !/(.).*\1/.test(digits)
  );
}

/** A row whose empty squares are blank cells, or all the same mark, drawn with dots instead. */
function withDots(text: string): string {
  if (!/q/i.test(text)) return text;
  if (/^[qx\s,;"'|]+$|^[qo\s,;"'|]+$|^[q*\s,;"'|]+$|^[q#\s,;"'|]+$/i.test(text)) {
    if (/[xo*#]/i.test(text)) return text.replace(/[xo*#]/gi, ".");
    const cells = text.replace(/^\||\|$/g, "").split(/[,;|]/);
    if (cells.length > 3) return cells.map((cell) => cell.replace(/[\s"']/g, "") || ".").join(" ");
  }
  return text;
}
