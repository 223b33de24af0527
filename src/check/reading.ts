// Decides from the whole text which entries are boards, what n is, and what columns count from.

import { withCommas } from "../queens/wording.js";
import { MAX_PLAIN_N } from "../queens/problem.js";
import { badInput, overLimit, quote } from "../queens/errors.js";
import { SolutionTest } from "./board-set.js";
import { type Entries, isNumeric, MAX_NUMBER, Notation, tally } from "./entries.js";
import type { IgnoredLine } from "./lines.js";
import type { Reader } from "./reader.js";
import { checkAnswerIsEmpty, refusal } from "./refusals.js";

export interface Reading {
  n: number;
  /** The entries that are boards, right or wrong. */
  boards: number[];
  /** What numbered columns count from. Null where no board shows it. */
  base: number | null;
  ignored: IgnoredLine[];
  readLineCount: number;
}

export function decideReading({ entries, lines }: Reader, givenN: number | null): Reading {
  const { count } = entries;
  const all: number[] = [];
  for (let entry = 0; entry < count; entry++) all.push(entry);
  const clear = clearestBoards(entries, all, givenN);
  entries.areListsNumbered = areListsNumbered(entries, clear);
  const n = givenN ?? commonSize(entries, clear);
  const isBoard = boardTest(entries, clear, n);
  const dropped = new Set<number>();
  for (const [entry, { doubt, segments }] of entries.irregular) {
    if (doubt && !isBoard(entry)) dropped.add(entry);
    segments.forEach((segment) => (dropped.has(entry) ? lines.skip(segment) : lines.read(segment)));
  }
  const boards = dropped.size === 0 ? all : all.filter((entry) => !dropped.has(entry));
  const ignored = lines.ignored().filter((unread) => {
    if (!lines.resemblesBoard(unread, n)) return true;
    const flaw = `${quote(unread.text)} is not a whole board.`;
    boards.push(entries.count);
    entries.add({ notation: Notation.Unknown, size: 0, flaw }, unread.line);
    return false;
  });
  if (entries.count > count) boards.sort((a, b) => entries.line(a) - entries.line(b));
  if (n === 0 || boards.length === 0) checkAnswerIsEmpty(entries, ignored, givenN);
  checkSize(n);
  const base = commonBase(entries, boards, n);
  const distinct = withoutRestatements(entries, boards, base);
  return { n, boards: distinct, base, ignored, readLineCount: lines.readCount };
}

export function checkSize(n: number): void {
  if (!Number.isInteger(n) || n < 1)
    throw badInput(`n must be a whole number of at least 1, not ${n}.`, "n");
  if (n > MAX_PLAIN_N)
    throw overLimit(`n is ${withCommas(n)}, and the limit is ${withCommas(MAX_PLAIN_N)}.`, "n");
}

/** The entries that show n and the answer's notation: those in no doubt, or else the likeliest. */
function clearestBoards(entries: Entries, all: number[], givenN: number | null): number[] {
  if (entries.irregular.size === 0) return all;
  const doubt = (entry: number): string | undefined => entries.irregular.get(entry)?.doubt;
  const isLikely = (entry: number): boolean =>
    entries.size(entry) > 3 && fits(entries, entry, entries.size(entry));
  for (const test of [
    (entry: number) => !doubt(entry) && entries.size(entry) > 0,
    (entry: number) => isLikely(entry) && entries.notation(entry) === Notation.Pairs,
    (entry: number) => isLikely(entry) && doubt(entry) !== "header",
    (entry: number) =>
      isLikely(entry) || (entries.size(entry) === givenN && doubt(entry) === "remark"),
  ]) {
    const found = all.filter(test);
    if (found.length > 0) return found;
  }
  // One queen or one digit is the board of n=1 only if nothing else could be.
  const single = all.filter(
    (entry) => entries.size(entry) === 1 && !entries.irregular.get(entry)?.label,
  );
  const isSole = single.length === 1 && (givenN ?? 1) === 1 && fits(entries, single[0], 1);
  return isSole || givenN === 1 ? single : [];
}

/** True where most of an entry's numbers could be on a board of size n. */
function fits(entries: Entries, entry: number, n: number): boolean {
  const numbers =
    entries.irregular.get(entry)?.squares?.map(({ row, column }) => Math.max(row, column)) ??
    entries.columns(entry);
  return 4 * numbers.filter((value) => value > n).length <= numbers.length && numbers.length > 0;
}

/** Settles an entry that is in doubt, by how the clear boards are written. */
function boardTest(entries: Entries, clear: number[], n: number): (entry: number) => boolean {
  const used: number[] = [];
  for (const entry of clear) used[entries.notation(entry)] = entry;
  const labels = new Map(
    tally(clear.slice(0, 1000).map((entry) => entries.irregular.get(entry)?.label)),
  );
  return (entry) => {
    const { doubt, label, notation, flaw } = entries.irregular.get(entry)!;
    const size = entries.size(entry);
    const isOwn = notation in used;
    const isUsualLabel = (labels.get(label) ?? 0) > Math.min(1, clear.length - 1);
    if (doubt === "empty") return clear.length > 0;
    if (n === 1) return clear.includes(entry);
    if (doubt === "header") {
      const labelsGrid = Notation.Grid in used || Notation.BinaryGrid in used;
      return (
        isOwn && !labelsGrid && !(entries.areListsNumbered && size < n) && fits(entries, entry, n)
      );
    }
    if (doubt === "remark") {
      if (label !== undefined)
        return isOwn && (isUsualLabel || (size === n && fits(entries, entry, n)));
      return isOwn && (flaw ? size === n || notation === Notation.Pairs : fits(entries, entry, n));
    }
    if (notation !== Notation.Digits) return false;
    if (label === undefined) return isOwn ? size >= n - 1 : size === n && fits(entries, entry, n);
    if (isOwn && isUsualLabel) return size >= n - 1;
    return size === n && (isOwn || label.includes("#")) && solutionsAmong(entries, [entry]) > 0;
  };
}

/** 0 where there are no boards. */
function commonSize(entries: Entries, boards: number[]): number {
  const groups = grouped(entries, boards, (entry) => entries.size(entry));
  if (groups.length < 2) return groups[0]?.value ?? 0;
  const [first, ...others] = groups;
  const isSet = ({ members, solutions }: Group): boolean =>
    solutions > 1 && 2 * solutions > members.length;
  const rival = others.find(
    (other) => isLevel(first, other) || (isSet(other) && first.solutions > 0),
  );
  if (!rival) return first.value;
  const [a, b] = [first, rival]
    .sort((a, b) => a.members[0] - b.members[0])
    .map(
      ({ value, members }) =>
        `n=${value} (line ${entries.line(members[0])}, "${entries.columns(members[0]).slice(0, 20).join(" ")}")`,
    );
  throw refusal(`The text has boards of several sizes: ${a} and ${b}. Check one size at a time.`);
}

function commonBase(entries: Entries, boards: number[], n: number): number | null {
  const { numbers } = entries;
  const [first, rival] = grouped(entries, boards, (entry) => {
    if (!isNumeric(entries.notation(entry)) || entries.size(entry) !== n) return null;
    const start = entries.start(entry);
    if (start < 0) {
      const squares = entries.irregular.get(entry)?.squares;
      return squares ? Number(squares.every(({ row, column }) => row * column > 0)) : null;
    }
    let [hasZero, hasN] = [false, false];
    for (let at = start; at < start + n; at++) {
      if (numbers[at] === 0) hasZero = true;
      else if (numbers[at] === n) hasN = true;
    }
    return hasZero === hasN ? null : Number(hasN);
  });
  if (!rival || !isLevel(first, rival)) return first?.value ?? null;
  const [a, b] = [first, rival].map(
    ({ value, members }) => `from ${value} (line ${entries.line(members[0])})`,
  );
  const fix = "Write them all from 0 or all from 1.";
  throw refusal(`As many boards count their columns ${a} as ${b}. ${fix}`);
}

interface Group {
  value: number;
  members: number[];
  /** Counted only where there is a choice. */
  solutions: number;
}

const isLevel = (a: Group, b: Group): boolean =>
  a.members.length === b.members.length && a.solutions === b.solutions;

/** The largest group comes first, and between equals the one with more solutions. */
function grouped(
  entries: Entries,
  boards: number[],
  valueOf: (entry: number) => number | null,
): Group[] {
  const groups = new Map<number, Group>();
  for (const entry of boards) {
    const value = valueOf(entry);
    if (value === null) continue;
    const group = groups.get(value);
    if (group) group.members.push(entry);
    else groups.set(value, { value, members: [entry], solutions: 0 });
  }
  if (groups.size > 1)
    for (const group of groups.values()) group.solutions = solutionsAmong(entries, group.members);
  return [...groups.values()].sort(
    (a, b) => b.members.length - a.members.length || b.solutions - a.solutions,
  );
}

/** How many of some entries, all of one size, are solutions from either base. */
function solutionsAmong(entries: Entries, members: number[]): number {
  const test = new SolutionTest(Math.min(entries.size(members[0]), MAX_PLAIN_N));
  const starts = members.map((entry) => entries.start(entry));
  return starts.filter(
    (start) => start >= 0 && [0, 1].some((base) => test.passes(entries.numbers, start, base)),
  ).length;
}

/** True where the lists' first numbers count up, and the lists make more sense without them. */
function areListsNumbered(entries: Entries, boards: number[]): boolean {
  const lists = boards
    .slice(0, 1000)
    .filter((entry) => entries.notation(entry) === Notation.List)
    .map((entry) => entries.columns(entry));
  const inSequence = lists.filter(
    ([first], at) => first === lists[at - 1]?.[0] + 1 || first === MAX_NUMBER,
  );
  const isPermutation = (list: number[]): boolean =>
    list.length > 3 &&
    list
      .toSorted((a, b) => a - b)
      .every((value, at, [least]) => least <= 1 && value === least + at);
  const gain =
    lists.filter((list) => isPermutation(list.slice(1))).length -
    lists.filter(isPermutation).length;
  return inSequence.length > 0 && 2 * inSequence.length >= lists.length && gain > 0;
}

/** A grid, and the same board in another notation just after or before it, are one board. */
function withoutRestatements(entries: Entries, boards: number[], base: number | null): number[] {
  const isGrid = (entry: number): boolean => entries.notation(entry) <= Notation.BinaryGrid;
  if (boards.every(isGrid) || !boards.some(isGrid)) return boards;
  const columnsOf = (entry: number): number[] =>
    entries.columns(entry).map((column) => column - entries.base(entry, base));
  const [same, transposed] = [false, true].map((isTransposed) => {
    const kept: number[] = [];
    for (let at = 0; at < boards.length; at++) {
      const [entry, next = entry] = [boards[at], boards[at + 1]];
      const [a, b] =
        isGrid(entry) === isGrid(next) ? [[], []] : [columnsOf(entry), columnsOf(next)];
      const isRestated =
        a.length > 0 &&
        a.length === b.length &&
        a.every((column, row) => (isTransposed ? b[column] === row : b[row] === column));
      kept.push(isRestated && isGrid(next) ? next : entry);
      if (isRestated) at++;
    }
    return kept;
  });
  // A solver that works column by column lists the row of each queen, for every one of its grids.
  return boards.length > 2 && 2 * transposed.length === boards.length ? transposed : same;
}
