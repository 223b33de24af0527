// What a text does not say, its boards vote on. Between equal votes, the choice that gives more
// solutions wins; where that is equal too, the text is ambiguous.

import { badInput } from "../queens/errors.js";
import { MAX_PLAIN_N } from "../queens/problem.js";
import { type Entries, isNumeric, MAX_NUMBER, Notation, SCATTERED } from "./entries.js";
import { SolutionTest } from "./solution-test.js";

interface Candidate {
  value: number;
  voters: number[];
}

export function voteOnSize(entries: Entries, voters: Uint32Array): number {
  const [winner, rival] = elect(entries, voters, (entry) => entries.size(entry));
  if (!rival) return winner.value;
  const [a, b] = [winner, rival].map(
    ({ value, voters }) => `n=${value} (line ${entries.line(voters[0])})`,
  );
  throw badInput(`As many boards have ${a} as have ${b}. Give n to say which is meant.`, "text");
}

export function voteOnBase(entries: Entries, boards: Uint32Array, n: number): 0 | 1 | null {
  const [winner, rival] = elect(entries, boards, (entry) =>
    isNumeric(entries.notation(entry)) && entries.size(entry) === n
      ? baseShownBy(entries, entry)
      : null,
  );
  if (!rival) return winner ? (winner.value as 0 | 1) : null;
  const [a, b] = [winner, rival].map(
    ({ value, voters }) => `from ${value} (line ${entries.line(voters[0])})`,
  );
  throw badInput(
    `As many boards count their columns ${a} as ${b}. Write them all from 0 or all from 1.`,
    "text",
  );
}

/** True where the lists' first numbers count up, and the lists make more sense without them. */
export function areListsNumbered(entries: Entries, voters: Uint32Array): boolean {
  const { numbers } = entries;
  let [lists, inSequence, previous] = [0, 0, NaN];
  voters.forEach((entry) => {
    if (entries.notation(entry) !== Notation.List) return;
    const first = numbers[entries.start(entry)];
    if (first === previous + 1 || first === MAX_NUMBER) inSequence++;
    previous = first;
    lists++;
  });
  if (inSequence === 0 || 2 * inSequence < lists) return false;
  let balance = 0;
  for (const entry of voters.subarray(0, 1000)) {
    const list = entries.numbersOf(entry);
    balance +=
      Number(list.length > 4 && isPermutation(list.slice(1))) - Number(isPermutation(list));
  }
  return balance > 0;
}

function isPermutation(list: number[]): boolean {
  const sorted = list.toSorted((a, b) => a - b);
  return sorted[0] <= 1 && sorted.every((value, index) => value === sorted[0] + index);
}

function baseShownBy(entries: Entries, entry: number): 0 | 1 | null {
  const { numbers } = entries;
  const n = entries.size(entry);
  let hasZero = false;
  let hasN = false;
  for (let at = entries.start(entry), end = entries.end(entry); at < end; at++) {
    if (numbers[at] === 0) hasZero = true;
    if (numbers[at] === n) hasN = true;
  }
  return hasZero === hasN ? null : hasZero ? 0 : 1;
}

/** The winner, and any others that are level with it. */
function elect(
  entries: Entries,
  voters: Uint32Array,
  voteOf: (entry: number) => number | null,
): Candidate[] {
  const candidates = new Map<number, Candidate>();
  voters.forEach((entry) => {
    const value = voteOf(entry);
    if (value === null) return;
    const candidate = candidates.get(value);
    if (candidate) candidate.voters.push(entry);
    else candidates.set(value, { value, voters: [entry] });
  });
  const leaders = best([...candidates.values()], ({ voters }) => voters.length);
  return leaders.length < 2 ? leaders : best(leaders, ({ voters }) => solutions(entries, voters));
}

function best<Item>(items: Item[], score: (item: Item) => number): Item[] {
  const scores = items.map(score);
  const highest = scores.reduce((a, b) => Math.max(a, b), 0);
  return items.filter((_, index) => scores[index] === highest);
}

/** How many of some entries, all of one size, are solutions from either base. */
function solutions(entries: Entries, voters: number[]): number {
  const n = entries.size(voters[0]);
  if (n > MAX_PLAIN_N) return 0;
  const test = new SolutionTest(n);
  return voters.filter(
    (entry) =>
      !entries.has(entry, SCATTERED) &&
      [0, 1].some((base) => test.passes(entries.numbers, entries.start(entry), base)),
  ).length;
}
