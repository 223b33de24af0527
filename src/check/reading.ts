// Decides from all the entries together which of them are boards, and how those are to be read.

import { badInput, overLimit, quote } from "../queens/errors.js";
import { MAX_PLAIN_N } from "../queens/problem.js";
import { withCommas } from "../queens/wording.js";
import { type Entries, HEADER_LIKE, Notation } from "./entries.js";
import type { ReadText } from "./reader.js";
import { areListsNumbered, voteOnBase, voteOnSize } from "./votes.js";

export interface Reading {
  n: number;
  /** The entries that are boards, right or wrong. The others are headers and totals. */
  boards: Uint32Array;
  /** What numbered columns count from. Null where no board shows it. */
  base: 0 | 1 | null;
}

export function decideReading({ entries, unread }: ReadText, givenN: number | null): Reading {
  const all = new Uint32Array(entries.count).map((_, entry) => entry);
  let voters = select(all, (entry) => isPlainlyABoard(entries, entry));
  if (voters.length === 0) voters = select(all, (entry) => mayBeABoard(entries, entry, givenN));
  if (voters.length === 0 && (givenN === null || (unread && entries.count === 0))) {
    throw badInput(whyNoBoards({ entries, unread }), "text");
  }
  entries.areListsNumbered = areListsNumbered(entries, voters);
  const n = givenN ?? voteOnSize(entries, voters);
  checkSize(n);
  const boards = withoutHeadersAndTotals(entries, all, voters, n);
  if (boards.length === 0 && givenN === null)
    throw badInput(whyNoBoards({ entries, unread }), "text");
  return { n, boards, base: voteOnBase(entries, boards, n) };
}

export function checkSize(n: number): void {
  if (!Number.isInteger(n) || n < 1) {
    throw badInput(`n must be a whole number of at least 1, not ${n}.`, "n");
  }
  if (n > MAX_PLAIN_N) {
    throw overLimit(`n is ${withCommas(n)}, and the limit is ${withCommas(MAX_PLAIN_N)}.`, "n");
  }
}

/** `filter`, without the list of boxed numbers that it builds on the way. */
function select(entries: Uint32Array, isWanted: (entry: number) => boolean): Uint32Array {
  const selected = new Uint32Array(entries.length);
  let count = 0;
  for (let i = 0; i < entries.length; i++) if (isWanted(entries[i])) selected[count++] = entries[i];
  return selected.subarray(0, count);
}

function isPlainlyABoard(entries: Entries, entry: number): boolean {
  const leastSize = entries.notation(entry) === Notation.Digits ? 4 : 1;
  return entries.size(entry) >= leastSize && !entries.has(entry, HEADER_LIKE);
}

function mayBeABoard(entries: Entries, entry: number, givenN: number | null): boolean {
  if (entries.notation(entry) !== Notation.Digits) return entries.size(entry) > 0;
  return entries.size(entry) === (givenN ?? 1) && valueOf(entries, entry) < 2;
}

const valueOf = (entries: Entries, entry: number): number =>
  Number(entries.numbersOf(entry).join(""));

function withoutHeadersAndTotals(
  entries: Entries,
  all: Uint32Array,
  voters: Uint32Array,
  n: number,
): Uint32Array {
  const isUsed: boolean[] = [];
  voters.forEach((entry) => (isUsed[entries.notation(entry)] = true));
  // "0,1,2,3" above lists of four columns is a wrong board, for all that anyone can tell.
  const lacksNumber = (entry: number): boolean =>
    entries.areListsNumbered && entries.size(entry) === n - 1;
  const isOffBoard = (entry: number): boolean =>
    entries.notation(entry) === Notation.Algebraic && entries.numbers[entries.end(entry) - 1] >= n;
  const isHeader = (entry: number): boolean =>
    entries.has(entry, HEADER_LIKE) &&
    (!isUsed[entries.notation(entry)] || lacksNumber(entry) || isOffBoard(entry));
  const isFigure = (entry: number): boolean =>
    entries.notation(entry) === Notation.Digits &&
    (!isUsed[Notation.Digits] || entries.size(entry) < n - 1);

  const total = select(all, (entry) => !isHeader(entry) && !isFigure(entry)).length;
  let before = 0;
  return select(all, (entry) => {
    if (isHeader(entry)) return false;
    // A number by itself is no board where it is n, the total, or the next board's number.
    if (isFigure(entry)) return ![n, total, before, before + 1].includes(valueOf(entries, entry));
    before++;
    return true;
  });
}

function whyNoBoards({ entries, unread }: ReadText): string {
  const fix =
    'Write boards as rows of "Q" and ".", as columns such as "1,3,0,2", as FEN, or as squares such as "b4 d3 a2 c1".';
  if (entries.count > 0) {
    const flaw = entries.flaw(0) ?? "It holds a header, or a number by itself.";
    return `No board shows what n is. Line ${entries.line(0)}: ${flaw} Mend it, or give n.`;
  }
  if (unread)
    return `The text holds no board: line ${unread.line} is ${quote(unread.text)}. ${fix}`;
  return "The text holds no board, so it does not show n. Give n, if that is the whole answer.";
}
