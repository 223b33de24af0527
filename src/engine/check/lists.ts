// Reads the notations that give the column of each row's queen: "1, 3, 0, 2" and "1302".

import { quote } from "../queens/errors.js";
import { EMPTY, type Entry, HEADER, MAX_NUMBER, type Read } from "./entry.js";
import { countsUp, fit, longestRun, type Run } from "./numbers.js";
import { plainColumns } from "./plain.js";
import { labelOf, type Segment } from "./segments.js";

/** What a solver's working list holds for a row with no queen. */
const NO_VALUE = /^(-1|none|null|nil|undefined|nan)$/i;
/** Digits that are no part of a word or a decimal number. */
const DIGIT_STRING = /(?<![\w.])\d{3,10}(?!\.?\d)/g;

const isNumber = (word: string): boolean => /^\d+$/.test(word);

export function listReader(sample: Segment[]): Read {
  const isNumbered = areNumbered(sample);
  return (segments) => readLists(segments, isNumbered);
}

function readLists(segments: Segment[], isNumbered: boolean): Entry[] {
  const entries: Entry[] = [];
  for (const segment of segments) {
    const { text, label } = segment;
    const { size = 0, separator } = entries.at(-1) ?? {};
    const columns = size > 3 && size < text.length && !isNumbered && plainColumns(text, size);
    const entry =
      columns && !oddityOf(columns)
        ? { segments: [segment], size, columns, label, separator }
        : readList(segment, isNumbered);
    if (entry) entries.push(entry);
  }
  return entries;
}

function readList(segment: Segment, isNumbered: boolean): Entry | null {
  const run = runIn(segment.text);
  const words = segment.text.split(/[\s,;|]+/).filter(Boolean);
  // A row of a table may start with a name.
  if (words.length > 4 && /^\p{L}+$/u.test(words[0]) && !NO_VALUE.test(words[0])) words.shift();
  const count = words.filter((word) => isNumber(word) || NO_VALUE.test(word)).length;
  const isFit = run.numbers.length > 3 && fit(run.numbers, run.numbers.length);
  // As in "1,3,x,2".
  const hasStray = count > run.numbers.length || !segment.text.trim().includes(" ");
  const isBroken = !isFit && hasStray && count > 2 && 4 * count >= 3 * words.length;
  if (isNumbered && countsUp(run.numbers)) return null;
  const list = isBroken ? words : run.numbers.slice(Number(isNumbered && isFit)).map(String);
  const size = list.length;
  // A short run among other numbers is a pair, a date or the like.
  if (size < 2 || (size < 4 && run.others > 1)) return null;
  const stray = list.find((word) => !isNumber(word));
  const isEmpty = list.every((word) => NO_VALUE.test(word));
  const columns = list.map((word) => (isNumber(word) ? Number(word) : MAX_NUMBER));
  return {
    segments: [segment],
    isNumbered,
    size,
    columns,
    flaw: isEmpty ? EMPTY : stray && `${quote(stray)} is not a column.`,
    label: segment.label + (isBroken ? "" : labelOf(run.before)),
    separator: run.separators[0] ?? ",",
    isUnsure: !isFit || !!oddityOf(columns),
    mayBe: segment.enclosed === "whole" ? undefined : oddityOf(columns),
  };
}

/** A quoted name in a CSV row may have numbers and commas of its own. */
function runIn(text: string): Run {
  const unquoted = text.includes('"') && longestRun(text.replace(/"[^"]*"/g, '"'), 1);
  return unquoted && unquoted.numbers.length > 3 ? unquoted : longestRun(text, 1);
}

function oddityOf(numbers: number[]): string | undefined {
  if (numbers[3] === numbers[2] + 1 && countsUp(numbers)) return HEADER;
  // A row's label, or its queen's number, may be any number.
  let low = 0;
  for (const value of numbers) if (value < 2) low++;
  return low > 2 && 4 * low >= 3 * numbers.length ? "a row of a grid" : undefined;
}

/** True where the lists' first numbers count up, and the lists make more sense without them. */
function areNumbered(sample: Segment[]): boolean {
  const lists: number[][] = [];
  for (const { text } of sample) {
    const { numbers } = runIn(text);
    if (numbers.length > 3 && !countsUp(numbers) && lists.push(numbers) === 30) break;
  }
  const inSequence = lists.filter(([first], at) => first === lists[at - 1]?.[0] + 1);
  const isPermutation = (list: number[]): boolean =>
    list.some((value) => value <= 1) && countsUp(list.toSorted((a, b) => a - b));
  const [whole, rest] = [0, 1].map((from) => lists.filter((all) => isPermutation(all.slice(from))));
  const isNumberLast = lists.every((list, at) => list.at(-1) === at + 1);
  return 2 * inSequence.length >= lists.length && rest.length > whole.length && !isNumberLast;
}

/** Any number may be a string of digits, so only a solution is surely a board. */
export function readDigits(segment: Segment): Entry[] {
  const { text } = segment;
  const all = Array.from(text.matchAll(DIGIT_STRING));
  // In "100: 2413", the shorter number counts the boards.
  const strings = all.filter(([word], at) => at > 0 || !(word.length < all[1]?.[0].length));
  const before = text.slice(0, strings[0]?.index);
  const label = segment.label + labelOf(before);
  const isFigure =
    /[^\s\d,;|"'`)\]}]/.test(text.slice(before.length)) || (!!label && !/\d/.test(before));
  return strings.map(([word]) => {
    const [size, columns] = [word.length, [...word].map(Number)];
    const mayBe = oddityOf(columns) ?? (isFigure ? "a figure" : undefined);
    const isUnsure = !fit(columns, size) || !!mayBe;
    return { segments: [segment], size, columns, label, isUnsure, mayBe };
  });
}
