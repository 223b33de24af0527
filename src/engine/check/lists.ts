// Reads the notations that give the column of each row's queen: "1, 3, 0, 2" and "1302".

import { quote } from "../queens/errors.js";
import { isSolution } from "./board-set.js";
import { EMPTY, type Entry, MAX_NUMBER, Notation } from "./entries.js";
import { countsUp, isHeader } from "./lines.js";
import type { Segment } from "./segments.js";

const LABEL_END = /[:=]>?|->|→/;
/** "3. ", "Solution 3 ", and R's "[1] ". */
const NUMBERING =
  /^(?:\D{0,40}[:=?])?\s*(?:\d+\.\s(?!\s*\d+\.)|(?:solution|board|answer) ?#?\d+(?:\.| -)\s|\[\d+,?\]\s)/i;
/** A negative number or a fraction is a wrong column, and not prose. */
const NUMBER = /^[-+]?\d{1,20}(\.\d{0,20})?(e[-+]?\d\d?)?$/i;
const BULLETS = /^[ -]{0,99}- /gm;
/** Any mark may separate the columns, if it is the same throughout. */
const SEPARATED = /(?<![\w.])\d{1,3}( ?(?:->|[^\w\s.,;]) ?)\d{1,3}(?:\1\d{1,3}){2,999}\b/g;
const NO_VALUE = /^(None|null|nil|nan|undefined|-1)$/i;

export const wordsOf = (text: string): string[] =>
  text.split(/[\s,;|│"'`‘’“”()[\]{}]+/).filter(Boolean);

export function readList(segment: Segment): Entry | null {
  const isEnclosed = segment.isOpened && segment.end === "closing";
  const text = segment.text
    .replace(NUMBERING, "")
    .replace(BULLETS, "")
    .replace(SEPARATED, (list) => list.replace(/\D+/g, " "));
  const parts = text.split(LABEL_END).map(wordsOf);
  const runs = parts.map((words) => longestRun(words, NUMBER));
  const best = runs.reduce((best, run, at) => (run.length >= runs[best].length ? at : best), 0);
  const [words, run] = [parts[best], runs[best]];
  const fitting = words.filter((word) => NUMBER.test(word) || NO_VALUE.test(word)).length;
  const isTable = (isEnclosed && text.includes(",")) || !/\w \w/.test(text);
  const isMost = fitting > (/\d,?\s*\n[\s-]*\d/.test(text) ? 1 : 2) && 2 * fitting > words.length;
  const isHalf = isTable && fitting > 1 && 2 * fitting >= words.length && words.length > 3;
  if (run.length < 4 && !isMost && !isHalf) return null;

  const list = run.length < 4 || (isEnclosed && parts.length === 1) ? words : run;
  const [notation, size] = [Notation.List, list.length];
  const hasWords = parts.length > 1 || run.length < words.length;
  const columns = list.map((word) => (Number.isInteger(+word) && +word >= 0 ? +word : MAX_NUMBER));
  const other = list.find((word, at) => !NUMBER.test(word) || columns[at] !== +word);
  const fits = other ? isTable && parts.length === 1 : columns.every((column) => column <= size);
  const isSure = size > 3 ? !hasWords || fits : size > 2 && !hasWords;
  const doubt = isHeader(columns) && !isEnclosed ? "header" : isSure ? undefined : "remark";
  // A solver's working list holds "-1" or "None" for a row with no queen.
  const flaw = list.every((word) => NO_VALUE.test(word))
    ? EMPTY
    : `${quote(other ?? "")} is not a column.`;
  return { notation, size, doubt, columns, flaw: other && flaw };
}

/** True where the lists' first numbers count up, and the lists make more sense without them. */
export function areNumbered(segments: Segment[]): boolean {
  const found = segments
    .map(readList)
    .filter((list) => list && !list.flaw && !countsUp(list.columns ?? []));
  const lists = found.map((list) => list?.columns ?? []);
  const inSequence = lists.filter(([first], at) => first === lists[at - 1]?.[0] + 1);
  const isPermutation = (list: number[]): boolean =>
    list.some((value) => value <= 1) && countsUp(list.toSorted((a, b) => a - b));
  const [whole, rest] = [0, 1].map((from) => lists.filter((all) => isPermutation(all.slice(from))));
  const isNumberLast = lists.every(
    (list, at) => list.at(-1) === at + 1 && isSolution(list.slice(0, -1), Math.min(...list)),
  );
  return 2 * inSequence.length >= lists.length && rest.length > whole.length && !isNumberLast;
}

/** Any number may be a string of digits, so all of these are in doubt. */
export function readDigits({ text, isOpened, end }: Segment): Entry[] | null {
  const words = wordsOf(text.replace(NUMBERING, "#: ").split(LABEL_END).at(-1) ?? "");
  const isAlone = words.length === 1 && /^\d+$/.test(words[0]);
  const strings = isAlone ? words : longestRun(words, /^\d{4,}$/);
  if (strings.length === 0) return null;
  const start = text.lastIndexOf(strings[0]);
  const before = text.slice(0, start);
  if (!/^[\s\d,;|"'`[\](){}]*$/.test(text.slice(start))) return null;
  // As in "x[1] = 2", which is a pair, and in "3) …" and "3 […]".
  const isPair = strings[0].length < 3 && /\d\W*[:=]/.test(before);
  if (isAlone && (isPair || end === "opening" || (end === "closing" && !isOpened))) return null;
  const label = /[\p{L}:=]/u.test(before) ? before.replace(/\d+/g, "#") : undefined;
  const entry = { notation: Notation.Digits, doubt: "number", label } as const;
  return strings.map((word) => ({ ...entry, size: word.length, columns: [...word].map(Number) }));
}

export function longestRun(words: string[], pattern: RegExp): string[] {
  const ends = [-1, ...words.keys(), words.length].filter((at) => !pattern.test(words[at] ?? ""));
  const runs = ends.slice(1).map((end, at) => words.slice(ends[at] + 1, end));
  return runs.reduce((longest, run) => (run.length >= longest.length ? run : longest));
}
