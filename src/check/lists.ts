// Reads the notations that give the column of each row's queen: "1, 3, 0, 2" and "1302".

import { quote } from "../queens/errors.js";
import { type Entry, Notation } from "./entries.js";
import type { Segment } from "./segments.js";

const [ZERO, NINE, SPACE, COMMA] = Buffer.from("09 ,");
const LABEL_END = /[:=]>?|->|→/;
/** "3. ", "Solution 3 ", and R's "[1] ". */
const NUMBERING =
  /^\s*(?:\d+\.\s(?!\s*\d+\.)|(?:solution|board|answer) ?#?\d+(?:\.| -)\s|\[\d+,?\]\s)/i;
/** A negative number or a fraction is a wrong column, and not prose. */
const NUMBER = /^[-+]?\d{1,20}(\.\d{0,20})?(e[-+]?\d\d?)?$/i;
const NO_VALUE = /^(None|null|nil|nan|undefined)$/i;

export const wordsOf = (text: string): string[] =>
  text.split(/[\s,;|│"'`‘’“”()[\]{}]+/).filter(Boolean);

/** The quick way, for nothing but digits, commas and spaces. */
export function readPlainList({ text }: Segment): Entry | null {
  const columns: number[] = [];
  let value = -1;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : SPACE;
    if (code >= ZERO && code <= NINE) value = (value < 0 ? 0 : 10 * value) + code - ZERO;
    else if ((code !== COMMA && code !== SPACE) || value > 999) return null;
    else if (value >= 0) {
      columns.push(value);
      value = -1;
    }
  }
  const size = columns.length;
  // The slow way sees to headers, and to lists that share a line.
  const isPlain = size > 3 && !countsUp(columns) && (text.length < 16 || !/\d \d+,/.test(text));
  return isPlain ? { notation: Notation.List, size, columns } : null;
}

export function readList(segment: Segment): Entry | null {
  const isEnclosed = segment.isOpened && segment.end === "closing";
  const text = segment.text
    .replace(NUMBERING, "")
    // Any mark may separate the columns, if it is the same throughout.
    .replace(/(?<![\w.])\d{1,3}( ?(?:->|[^\w\s.,;]) ?)\d{1,3}(?:\1\d{1,3}){2,999}\b/g, (list) =>
      list.replace(/\D+/g, " "),
    );
  const parts = text.split(LABEL_END).map(wordsOf);
  const words = parts.reduce((a, b) =>
    longestRun(b, NUMBER).length >= longestRun(a, NUMBER).length ? b : a,
  );
  const run = longestRun(words, NUMBER);
  const fitting = words.filter((word) => NUMBER.test(word) || NO_VALUE.test(word)).length;
  const isTable = (isEnclosed && text.includes(",")) || !/\w \w/.test(text);
  const isMostlyNumbers =
    (fitting > 2 && 2 * fitting > words.length) ||
    (isTable && fitting > 1 && 2 * fitting >= words.length && words.length > 3);
  if (run.length < 4 && !isMostlyNumbers) return null;

  const list = run.length < 4 || (isEnclosed && parts.length === 1) ? words : run;
  const [notation, size] = [Notation.List, list.length];
  const hasWords = parts.length > 1 || run.length < words.length;
  const other = list.find((word) => !NUMBER.test(word) || !Number.isInteger(+word) || +word < 0);
  const columns = list.map(Number);
  const isSure =
    !hasWords ||
    (size > 3 &&
      (other ? isTable && parts.length === 1 : columns.every((column) => column <= size)));
  const doubt = countsUp(columns) && !isEnclosed ? "header" : isSure ? undefined : "remark";
  if (other) return { notation, size, doubt, flaw: `${quote(other)} is not a column.` };
  return { notation, size, doubt, columns, write: listWriter(segment) };
}

export function listWriter({ text, isOpened }: Segment): Entry["write"] {
  const between = /\d([,;\t] ?| )\s*\d+\D*$/.exec(text.slice(-80))?.[1] ?? ", ";
  return (columns, base) => {
    const list = columns.map((column) => column + base).join(between);
    return isOpened ? `[${list}]` : list;
  };
}

/** Any number may be a string of digits, so all of these are in doubt. */
export function readDigits({ text, isOpened, end }: Segment): Entry[] | null {
  const words = wordsOf(text.replace(NUMBERING, "#: ").split(LABEL_END).at(-1) ?? "");
  const run = longestRun(words, /^\d{4,}$/);
  const isAlone = words.length === 1 && /^\d+$/.test(words[0]);
  if (
    !isAlone &&
    (run.length === 0 || !/^[\s\d,;|"'[\]()]*$/.test(text.slice(text.indexOf(run[0]))))
  )
    return null;
  const before = text.slice(0, text.lastIndexOf(isAlone ? words[0] : run[0]));
  // As in "x[1] = 2", which is a pair.
  if (isAlone && words[0].length < 3 && /\d\W*[:=]/.test(before)) return null;
  // As in "3) …" and "3 […]".
  if (isAlone && (end === "opening" || (end === "closing" && !isOpened))) return null;
  return (isAlone ? words : run).map((word) => ({
    notation: Notation.Digits,
    size: word.length,
    columns: Array.from(word, Number),
    doubt: "number",
    label: /[\p{L}:=]/u.test(before) ? before.replace(/\d+/g, "#") : undefined,
    write: (columns, base) => columns.map((column) => column + base).join(""),
  }));
}

export function longestRun(words: string[], pattern: RegExp): string[] {
  let [start, bestStart, bestEnd] = [0, 0, 0];
  words.forEach((word, at) => {
    if (!pattern.test(word)) start = at + 1;
    else if (at + 1 - start >= bestEnd - bestStart) [bestStart, bestEnd] = [start, at + 1];
  });
  return words.slice(bestStart, bestEnd);
}

export const countsUp = (numbers: number[]): boolean =>
  numbers.length > 3 && numbers.every((value, at) => value === numbers[0] + at);
