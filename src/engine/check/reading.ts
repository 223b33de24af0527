// Decides from the whole text which entries are boards, what n is, and what columns count from.

import { badInput, overLimit, quote } from "../queens/errors.js";
import { MAX_PLAIN_N } from "../queens/problem.js";
import { withCommas } from "../queens/wording.js";
import { type Entries, type Group, isGrid, Notation, tally, unreadable } from "./entries.js";
import { type IgnoredLine, isHeader } from "./lines.js";
import { checkAnswerIsEmpty, refusal } from "./refusals.js";

export interface Reading {
  entries: Entries;
  n: number;
  isSizeGiven: boolean;
  /** The records that are boards, right or wrong, and their groups. */
  boards: number[];
  groups: Group[];
  /** What numbered columns count from. Null where no board shows it. */
  base: number | null;
  ignored: IgnoredLine[];
}

export function decideReading(entries: Entries, givenN: number | null): Reading {
  const { all, lines, groupOf, lineOf } = entries;
  const clear = clearestBoards(entries.groups, givenN);
  const n = givenN ?? commonSize(clear);
  const isBoard = boardTest(clear, n, entries.areListsNumbered);
  const dropped = new Set(entries.groups.filter((group) => group.doubt && !isBoard(group)));
  for (const group of entries.groups)
    if (group.doubt && !dropped.has(group))
      group.segments.forEach((segment) => lines.read(segment));
  for (const { line, text } of lines.ignored().filter((line) => lines.isBrokenBoard(line, n))) {
    const flaw = `${quote(text)} is not a whole board.`;
    entries.add(unreadable(flaw), [{ line, head: text, text }]);
  }
  const ignored = lines.ignored();
  const groups = entries.groups.filter((group) => !dropped.has(group));
  if (n === 0 || groups.length === 0) checkAnswerIsEmpty(groups, ignored, n);
  checkSize(n);
  const base = commonBase(groups.filter(({ size }) => size === n));
  const kept = dropped.size ? all.filter((record) => !dropped.has(groupOf(record))) : all;
  // Broken lines were added last, and a grid only once its end was known.
  if (groups.some(({ flaw }) => flaw)) kept.sort((a, b) => lineOf(a) - lineOf(b));
  const isMixed = groups.some(isGrid) && !groups.every(isGrid);
  const boards = isMixed ? withoutRestatements(entries, kept, base) : kept;
  return { entries, n, isSizeGiven: givenN !== null, boards, groups, base, ignored };
}

export function checkSize(n: number): void {
  if (!Number.isInteger(n) || n < 1)
    throw badInput(`n must be a whole number of at least 1, not ${n}.`, "n");
  if (n > MAX_PLAIN_N)
    throw overLimit(`n is ${withCommas(n)}, and the limit is ${withCommas(MAX_PLAIN_N)}.`, "n");
}

/** The groups that show n and the answer's notation: those in no doubt, or else the likeliest. */
function clearestBoards(groups: Group[], givenN: number | null): Group[] {
  const likely = groups.filter((group) => group.size > 3 && fits(group, group.size));
  // The board of n=1 counts only if nothing else could be one, and a bare digit last of all.
  const mayBeOne = ({ label = "" }: Group): boolean => (givenN ?? 1) === 1 && !/\p{L}/u.test(label);
  const single = groups.filter((group) => group.size === 1 && group.isSolution && mayBeOne(group));
  const choices = [
    groups.filter(({ doubt, size }) => !doubt && size > 0),
    likely.filter(({ notation }) => notation === Notation.Pairs),
    likely.filter(({ doubt }) => doubt !== "header"),
    likely,
    single.filter(({ segments }) => !/^\s*\d\s*$/.test(segments[0].text)),
    single,
  ];
  return choices.find((choice) => choice.length > 0) ?? [];
}

/** True where most of a group's numbers could be on a board of size n. */
function fits({ squares, columns = [] }: Group, n: number): boolean {
  const numbers = squares?.map(({ row, column }) => Math.max(row, column)) ?? columns;
  return 4 * numbers.filter((value) => value > n).length <= numbers.length && numbers.length > 0;
}

/** Settles a group that is in doubt, by how the clear boards are written. */
function boardTest(clear: Group[], n: number, isNumbered: boolean): (group: Group) => boolean {
  const [isClear, hasGrids] = [new Set(clear), clear.some(isGrid)];
  const notations = new Set(clear.map(({ notation }) => notation));
  const labels = new Map(tally(clear.map(({ label }) => label)));
  return (group) => {
    const { doubt, label, notation, size, flaw, isSolution, columns = [] } = group;
    const isOwn = notations.has(notation);
    const isUsual = isOwn && (labels.get(label) ?? 0) > Math.min(1, clear.length - 1);
    if (doubt === "empty") return clear.length > 0;
    if (n === 1) return isClear.has(group);
    if (doubt === "header")
      return isOwn && !hasGrids && !(isNumbered && size < n) && fits(group, n);
    if (doubt === "remark") {
      if (label) return isUsual || (isOwn && size === n && fits(group, n));
      return isOwn && (flaw ? size === n || notation === Notation.Pairs : fits(group, n));
    }
    if (notation !== Notation.Digits || (hasGrids && isHeader(columns))) return false;
    // A short number may be n, or the count of the boards.
    if (isUsual) return size > 2 && (size === n || Number(columns.join("")) !== clear.length);
    return size === n && (label ? (isOwn || label.includes("#")) && isSolution : fits(group, n));
  };
}

/** What some groups show for their size or base: the most boards first, then the most solutions. */
function votesOn(field: "size" | "base", groups: Group[]): Vote[] {
  const votes = new Map<number | null, Vote>();
  for (const group of groups) {
    const vote = votes.get(group[field]) ?? { first: group, boards: 0, solutions: 0 };
    vote.boards += group.count;
    if (group.isSolution) vote.solutions += group.count;
    if (group[field] !== null) votes.set(group[field], vote);
  }
  return [...votes.values()].sort((a, b) => b.boards - a.boards || b.solutions - a.solutions);
}

type Vote = { first: Group; boards: number; solutions: number };
const isTie = (a: Vote, b: Vote): boolean => a.boards === b.boards && a.solutions === b.solutions;

/** 0 where there are no boards. */
function commonSize(groups: Group[]): number {
  const [best, ...others] = votesOn("size", groups);
  const isSet = ({ boards, solutions }: Vote): boolean => solutions > 1 && 2 * solutions > boards;
  const rival = others.find((other) => isTie(best, other) || (isSet(other) && best.solutions > 0));
  if (!rival) return best?.first.size ?? 0;
  const [a, b] = [best.first, rival.first].map(
    ({ size, segments: [{ line, text }] }) => `n=${size} (line ${line}, ${quote(text.trim())})`,
  );
  throw refusal(`The text has boards of several sizes: ${a} and ${b}. Check one size at a time.`);
}

function commonBase(groups: Group[]): number | null {
  const [best, rival] = votesOn("base", groups);
  if (!rival || !isTie(best, rival)) return best?.first.base ?? null;
  const [a, b] = [best, rival].map(({ first }) => `${first.base} (line ${first.segments[0].line})`);
  const fix = "Write them all from 0 or all from 1.";
  throw refusal(`As many boards count their columns from ${a} as from ${b}. ${fix}`);
}

/** A grid, and the same board in another notation just after or before it, are one board. */
function withoutRestatements(entries: Entries, boards: number[], base: number | null): number[] {
  const isDrawn = (board: number): boolean => isGrid(entries.groupOf(board));
  const [same, transposed] = [false, true].map((isTransposed) => {
    const restated = new Set<number>();
    boards.slice(1).forEach((next, at) => {
      const [grid, other] = isDrawn(next) ? [next, boards[at]] : [boards[at], next];
      if (isDrawn(grid) === isDrawn(other) || restated.has(boards[at])) return;
      const [a, b] = [entries.columns(grid, base), entries.columns(other, base)];
      const agrees = (at: number, row: number) => (isTransposed ? b[at] === row : b[row] === at);
      if (a.length > 0 && a.length === b.length && a.every(agrees)) restated.add(grid).add(other);
    });
    return boards.filter((board) => isDrawn(board) || !restated.has(board));
  });
  // A solver that works column by column lists the row of each queen, for every one of its grids.
  return boards.length > 2 && 2 * transposed.length === boards.length ? transposed : same;
}
