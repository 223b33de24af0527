// Finds the numbers of a board in a line. They are evenly separated, unlike those of a label or a remark.

/** A hyphen straight after a number or a word is no minus sign. */
const NUMBER = /((?:(?<![^\s,;:=([{|])-)?\d+(?:\.\d+)?(?:e[+-]\d+)?)/gi;
/** As in numpy's "np.int64(3)". */
const TYPE = /\b(np\.)?u?int\d+(?=\()/g;

export const numbersIn = (text: string): number[] => text.match(NUMBER)?.map(Number) ?? [];

export interface Run {
  numbers: number[];
  /** What stands between them in turn, without spaces. */
  separators: string[];
  /** The text before the first. */
  before: string;
  /** How many other numbers the text has. */
  others: number;
}

/** The longest run of numbers with one separator, or for pairs with two that take turns. */
export function longestRun(text: string, period: 1 | 2): Run {
  const parts = text.replace(TYPE, "").split(NUMBER);
  const numbers = parts.filter((_, at) => at % 2 === 1).map(Number);
  const gaps = numbers.slice(1).map((_, at) => parts[2 * at + 2].replace(/\s+/g, ""));
  let [from, length] = [0, 0];
  for (let start = 0, end = 0; start < gaps.length; start = Math.max(start + 1, end - period + 1)) {
    const isSeparated = period === 1 ? isMark(gaps[start]) : gaps[start] !== gaps[start + 1];
    if (!isSeparated) continue;
    end = start + 1;
    while (end < gaps.length && gaps[end] === gaps[start + ((end - start) % period)]) end++;
    // One number too many for pairs is a label's, as in "3 0,1 1,3", or else a remark's.
    const odd = (end - start + 1) % period;
    const first = start + (isBetweenPairs(gaps[start]) ? odd : 0);
    if (end - start + 1 - odd >= length) [from, length] = [first, end - start + 1 - odd];
  }
  return {
    numbers: numbers.slice(from, from + length),
    separators: gaps.slice(from, from + period),
    before: parts.slice(0, 2 * from + 1).join(""),
    others: numbers.length - length,
  };
}

const isMark = (gap: string): boolean => gap.length < 5 && !/[\p{L}:=]/u.test(gap);
const isBetweenPairs = (gap: string): boolean => gap === "" || /[)\]}]/.test(gap);

/** As the numbers of a header do. */
export const countsUp = (numbers: number[]): boolean =>
  numbers.length > 3 && numbers.every((value, at) => value === numbers[0] + at);

/** True where most of the numbers could be on a board of size n. */
export const fit = (numbers: number[], n: number): boolean =>
  4 * numbers.filter((value) => value > n || !Number.isInteger(value)).length <= numbers.length;

/** How often each value occurs, with the most frequent first. */
export function tally<Value>(values: Value[]): [Value, number][] {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}
