// Decides from the whole text which entries are boards, what n is, and what columns count from.

import { badInput, overLimit, quote } from "../queens/errors.js";
import { MAX_PLAIN_N } from "../queens/problem.js";
import { withCommas } from "../queens/wording.js";
import { Entries, type Group } from "./entries.js";
import { EMPTY, HEADER, type ReadOptions } from "./entry.js";
import { FORMAT_NAMES } from "../queens/check-formats.js";
import { brokenBoards, checkNotCutShort, checkSaysNone, readOneSquare } from "./leftovers.js";
import { fit } from "./numbers.js";
import { isFrame, type Line, MAX_QUOTED, type Segment } from "./segments.js";

export interface Reading {
  given: ReadOptions;
  entries: Entries;
  n: number;
  /** The records that are boards, right or wrong, and their groups. */
  boards: number[];
  groups: Group[];
  /** What numbered columns count from. Null where no board shows it. */
  base: number | null;
  /** What the other notations make of the rest of the text. */
  others: Entries[];
  ignored: Line[];
}

export function decideReading(read: Entries, comments: Line[], given: ReadOptions): Reading {
  checkNotCutShort([...read.rest, ...read.groups.map(({ segments }) => segments[0])]);
  // A text may draw its grids in two styles.
  const formats = FORMAT_NAMES.filter((format) => format !== read.format || format === "GRID");
  const others = formats.map((format) => new Entries(format).read(read.rest));
  const rivals = others.filter(({ groups }) => groups.some(({ isSolution }) => isSolution));
  const isFree = ({ line }: Segment): boolean => !rivals.some(({ isRead }) => isRead[line]);

  let [entries, models] = [read, clearestBoards(read.groups, given.n)];
  if (models.length === 0 && (given.n ?? 1) === 1) {
    entries = readOneSquare(read.rest, given.n === 1);
    models = [...entries.groups];
  }
  const n = given.n ?? commonSize(models);
  const isBoard = boardTest(entries, models, n);
  const kept = entries.groups.filter(
    (at) => !at.isUnsure || (isFree(at.segments[0]) && isBoard(at)),
  );
  const taken = new Set(kept.flatMap(({ segments }) => segments));
  const unread = read.rest.filter((segment) => !taken.has(segment));
  const broken = brokenBoards(unread.filter(isFree), models, n);
  for (const entry of broken) entries.add(entry);
  const groups = kept.concat(entries.groups.slice(entries.groups.length - broken.length));
  if (n === 0 || groups.length === 0) checkSaysNone(groups, unread, given);
  checkSize(n);

  const { all, groupOf, lineOf, isRead } = entries;
  for (const { segments } of groups) for (const { line } of segments) isRead[line] = true;
  const isKept = new Set(groups);
  const boards =
    isKept.size < entries.groups.length ? all.filter((at) => isKept.has(groupOf(at))) : all;
  if (broken.length > 0) boards.sort((a, b) => lineOf(a) - lineOf(b));
  const base = commonBase(groups.filter(({ size }) => size === n));
  const ignored = [...comments, ...unread.flatMap(linesOf)].filter(
    ({ line, text }) => !isRead[line] && !isFrame(text),
  );
  return { given, entries, n, boards, groups, base, others, ignored: inOrder(ignored) };
}

export function checkSize(n: number): void {
  if (!Number.isInteger(n) || n < 1)
    throw badInput(`n must be a whole number of at least 1, not ${n}.`, "n");
  if (n > MAX_PLAIN_N)
    throw overLimit(`n is ${withCommas(n)}, and the limit is ${withCommas(MAX_PLAIN_N)}.`, "n");
}

/** The groups that show n, and how a board is written: the sure ones, or else the likeliest. */
function clearestBoards(groups: Group[], givenN?: number | null): Group[] {
  const sure = groups.filter(({ isUnsure }) => !isUnsure);
  if (sure.length > 0) return sure;
  return groups.filter((group) => {
    const { size, label, separator, symbols, flaw, segments } = group;
    if (size > 3 && separator !== undefined && (!label || fitsOn(group, size))) return true;
    const isApart = symbols ? segments.length > 1 || !flaw : !label || !!segments[0].enclosed;
    return isApart && size >= (givenN === 2 ? 2 : 3) && (fitsOn(group, size) || flaw === EMPTY);
  });
}

const fitsOn = ({ squares, columns = [] }: Group, n: number): boolean =>
  fit(squares?.map(({ row, column }) => Math.max(row, column)) ?? columns, n);

/** An unsure entry is a board if it is written as the clearest ones are, or has their size. */
function boardTest(entries: Entries, models: Group[], n: number): (group: Group) => boolean {
  const formOf = ({ label, separator }: Group): string => `${label} ${separator}`;
  const [isModel, forms] = [new Set(models), new Set(models.map(formOf))];
  const count = models.reduce((sum, { count }) => sum + count, 0);
  const headers = entries.groups.filter(({ mayBe }) => mayBe === HEADER).length;
  return (group) => {
    const { size, columns, segments, mayBe, symbols } = group;
    if (isModel.has(group) || (symbols && count > 0)) return true;
    // The number of the boards is none of them, and nor is a labelled header above each.
    if (entries.format === "DIGITS" && columns?.join("") === String(count)) return false;
    if (!forms.has(formOf(group)))
      return size === n && fitsOn(group, n) && !(mayBe === HEADER && headers > 1);
    return size === n || fitsOn(group, n) || segments[0].enclosed === "whole";
  };
}

function linesOf({ line, head, text }: Segment): Line[] {
  const parts = text.split("\n").with(0, head.split("\n", 1)[0]);
  return parts.map((text, at) => ({ line: line + at, text }));
}

/** Each line once, and short. A cut may end in half a character. */
function inOrder(lines: Line[]): Line[] {
  for (const at of lines)
    at.text = at.text
      .trim()
      .slice(0, MAX_QUOTED)
      .replace(/\p{Cs}/gu, "");
  return lines
    .sort((a, b) => a.line - b.line)
    .filter(({ line }, at) => line !== lines[at - 1]?.line);
}

type Vote = { first: Group; boards: number; solutions: number };
const isTie = (a: Vote, b: Vote): boolean => a.boards === b.boards && a.solutions === b.solutions;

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

/** 0 where there are no boards. */
function commonSize(groups: Group[]): number {
  const [best, ...others] = votesOn("size", groups);
  const isSet = ({ boards, solutions }: Vote): boolean => solutions > 1 && 2 * solutions > boards;
  const rival = others.find((other) => isTie(best, other) || (isSet(other) && best.solutions > 0));
  if (!rival) return best?.first.size ?? 0;
  const [a, b] = [best.first, rival.first].map(
    ({ size, segments: [{ line, text }] }) => `n=${size} (line ${line}, ${quote(text.trim())})`,
  );
  const fix = "Check one size at a time.";
  throw badInput(`The text has boards of several sizes: ${a} and ${b}. ${fix}`, "text");
}

function commonBase(groups: Group[]): number | null {
  const [best, rival] = votesOn("base", groups);
  if (!rival || !isTie(best, rival)) return best?.first.base ?? null;
  const [a, b] = [best, rival].map(({ first }) => `${first.base} (line ${first.segments[0].line})`);
  const fix = "Write them all from 0 or all from 1.";
  throw badInput(`As many boards count their columns from ${a} as from ${b}. ${fix}`, "text");
}
