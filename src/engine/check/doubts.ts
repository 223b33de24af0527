// A verdict needs a reading that is beyond doubt. Otherwise the text is refused, with a line of it
// and what to change.

import { badInput, quote } from "../queens/errors.js";
import { counted } from "../queens/wording.js";
import { isSolution } from "./board-set.js";
import { COLUMNS_AT, type Group } from "./entries.js";
import { EMPTY, HEADER, MAX_NUMBER } from "./entry.js";
import { faultOf } from "./faults.js";
import { FORMATS, HOW_TO_WRITE } from "../queens/check-formats.js";
import { numbersIn } from "./numbers.js";
import type { Reading } from "./reading.js";
import type { Line } from "./segments.js";
import { isRowLike } from "./styles.js";
import type { Verdict } from "./verdict.js";

/** So many boards show what kind of text it is. */
const SAMPLE = 100;
const CANNOT_READ =
  "Boards side by side or end to end, bit masks and tables of counts cannot be read.";
const TIDY = "Give each board or row a line of its own, with nothing beside it.";
const NAME_IT = "name the answer's notation with the format option (--format)";

const shown = ({ line, text }: Line): string => `Line ${line}, ${quote(text.trim())},`;

/** Throws where the verdict is in doubt. With `validOnly`, only invalid boards are faults. */
export function checkVerdictIsSure(verdict: Verdict, validOnly = false): void {
  const { reading } = verdict;
  const passes = verdict.passes(validOnly);
  const mismatch = sizeMismatch(reading);
  if (mismatch && reading.boards.length > 1 && reading.groups.every((group) => group.isSolution))
    throw badInput(mismatch, "n");
  const cause =
    brokenOff(reading) ??
    (passes ? null : misreading(reading)) ??
    otherNotation(verdict, validOnly) ??
    (passes ? muchIgnored(reading) : unsureFaults(verdict, validOnly));
  if (cause) throw badInput(cause, "text");
}

export function sizeMismatch({ n, groups }: Reading): string | null {
  const size = groups[0]?.size;
  if (!size || size === n || groups.some((group) => group.size !== size)) return null;
  return `The size is given as n=${n}, but every board has size ${size}. Give n=${size}, or leave it out.`;
}

/** Other text may cut a list in two. Only at the very end is that the solver's fault. */
function brokenOff({ entries: { rest, isRead }, groups }: Reading): string | null {
  const last = Math.max(isRead.length - 1, rest.at(-1)?.line ?? 0);
  const faulty = groups.flatMap(({ isSolution, segments }) => (isSolution ? [] : segments));
  const cut = [...rest.filter(({ isInList }) => isInList), ...faulty].find(
    ({ enclosed, line, text }) => enclosed === "open" && line + text.split("\n").length <= last,
  );
  return cut
    ? `${shown(cut)} is in a list that breaks off. Remove what is not a part of the list.`
    : null;
}

/** Another notation may give the same boards again, and nothing that would change the verdict. */
function otherNotation(verdict: Verdict, validOnly: boolean): string | null {
  const { n, entries, boards, others, given } = verdict.reading;
  const passes = verdict.passes(validOnly);
  for (const { all, groupOf, lineOf, numbers, format } of given.format ? [] : others) {
    const whole = all.filter((at) => !groupOf(at).isUnsure && groupOf(at).size === n);
    const isRight = (at: number): boolean => groupOf(at).isSolution;
    const isNew = (at: number): boolean => !verdict.solutions.has(numbers, at + COLUMNS_AT);
    const isComplete = whole.length === verdict.total && whole.every(isRight);
    const signs = {
      "a solution that they lack": !validOnly && whole.find((at) => isRight(at) && isNew(at)),
      "a board that is no solution": passes && whole.find((at) => !isRight(at)),
      "the first of a complete set": !passes && isComplete && whole[0],
    };
    for (const [what, at] of Object.entries(signs)) {
      if (typeof at !== "number") continue;
      const own = `The text has ${counted(boards.length, "board")} in ${FORMATS[entries.format].name}`;
      const other = `line ${lineOf(at)} has ${what}, in ${format === entries.format ? "other symbols" : FORMATS[format].name}`;
      return `${own}, and ${other}. Notations are never added together. Keep one, or ${NAME_IT}.`;
    }
  }
  return null;
}

/** An answer that seems correct may have more boards among the lines that were not read. */
function muchIgnored(reading: Reading): string | null {
  const [{ n, boards, entries, given }, unexplained] = [reading, unexplainedLines(reading)];
  // Room for a banner, statistics and headings. One queen, or none, is easily lost among them.
  const usual = n < 4 ? 10 : 30 + 4 * boards.length;
  const isMost = unexplained.length > Math.max(usual, entries.isRead.filter(Boolean).length);
  const rows = unexplained.filter(({ text }) => !/\d/.test(text) && isRowLike(text));
  if (given.format || (!isMost && new Set(rows.map(({ text }) => text)).size < 4)) return null;
  const lines = `${counted(unexplained.length, "line")} that could not be read`;
  return `${shown(rows[0] ?? unexplained[0])} is one of ${lines}, and they may hold more boards. Remove them, or ${NAME_IT}.`;
}

const unexplainedLines = ({ ignored, others }: Reading): Line[] =>
  ignored.filter(({ line }) => !others.some(({ isRead }) => isRead[line]));

/** Where most boards are faulty in the same odd way, the notation is not one that can be read. */
function misreading(reading: Reading): string | null {
  const { n, entries, boards, groups, given } = reading;
  const sample = boards.filter((_, at) => at % Math.ceil(boards.length / SAMPLE) === 0);
  const hasSolution = groups.some(({ isSolution }) => isSolution);
  const isRight = groups.every(({ isSolution }) => isSolution);
  const odd = sample.filter((board) => {
    const { size, flaw, isUnsure, symbols, squares, mayBe } = entries.groupOf(board);
    if (size < 4 || flaw === EMPTY) return false;
    if (symbols) return !!flaw || (isUnsure && !hasSolution);
    const columns = squares?.map(({ column }) => column) ?? entries.columns(board, 0);
    const distinct = new Set(columns).size;
    const isEndToEnd =
      distinct > 3 && size >= 2 * distinct && columns.every((at) => at <= distinct);
    const isOff = columns.some((column) => column > size && column < MAX_NUMBER);
    return isEndToEnd || (!hasSolution && (isOff || (!!mayBe && reading.ignored.length > 0)));
  });
  if (odd.length > (hasSolution ? sample.length / 2 : sample.length / 4)) {
    const { line, text, reason } = faultOf(reading, boards.indexOf(odd[0]));
    return `${shown({ line, text })} is no board as it was read. ${reason} ${CANNOT_READ} ${HOW_TO_WRITE}`;
  }
  // With a 0 before each, the two solutions of n=4 and the four of n=6 are solutions of the next size.
  const mayBePadded = isRight ? !given.n && boards.length === n - 3 : boards.length > 1;
  const isPadded = (size: number): boolean =>
    [...sample, ...groups.map(({ start }) => start)].every((board) =>
      holdsSolution(entries.columns(board, 0), size),
    );
  if (!FORMATS[entries.format].isNumeric || !mayBePadded || ![n - 1, n - 2].some(isPadded))
    return null;
  return `${shown(groups[0].segments[0])} seems to hold a number beside the columns. Remove it, or give n.`;
}

/** A line that may hold what the reading lacks. */
function unreadBoard(reading: Reading, invalid: Group[]): Line | undefined {
  const { n, groups } = reading;
  const symbols = groups[0]?.symbols ?? ["Q"];
  const misshapen = invalid.filter((at) => !at.symbols && (at.flaw ?? at.size !== n));
  const looksLikeBoard = ({ text }: Line): boolean =>
    (symbols.every((symbol) => text.includes(symbol)) && isRowLike(text)) ||
    holdsSolution(numbersIn(n < 10 ? text.replace(/\d(?=\d)/g, "$& ") : text), n);
  const overlong = invalid.find(({ symbols, mayBe }) => symbols && mayBe)?.segments[0];
  const lines = [...misshapen.map(({ segments }) => segments[0]), ...unexplainedLines(reading)];
  return overlong ?? lines.find(looksLikeBoard);
}

/** "Wrong" needs one fault that is the solver's for sure. */
function unsureFaults(verdict: Verdict, validOnly: boolean): string | null {
  const { reading, summary, repeats, total } = verdict;
  const { n, entries, boards, groups } = reading;
  const groupAt = (index: number): Group => entries.groupOf(boards[index]);
  const labels = new Set(groups.filter(({ isSolution }) => isSolution).map(({ label }) => label));
  const invalid = [...new Set(verdict.invalidIndexes.map(groupAt))];
  const unread = unreadBoard(reading, invalid);
  // A header stands first, and an unread line may belong to a grid or to a broken board.
  const isSure = ({ mayBe, label, symbols, flaw, size }: Group): boolean =>
    (mayBe === HEADER ? groups[0].mayBe !== HEADER : !mayBe) &&
    (labels.size === 0 || labels.has(label)) &&
    !(unread && (symbols ?? flaw ?? size !== n));
  if (total === 0 || invalid.some(isSure)) return null;
  if (validOnly ? boards.length === 0 : summary.missingCount !== 0n)
    return unread
      ? `${shown(unread)} may be a board or a part of one, and cannot be read for sure. ${TIDY}`
      : null;

  const isWholeSetAgain =
    new Set(repeats.map(({ firstIndex }) => firstIndex)).size === total &&
    (reading.ignored.length > 0 || (n > 1 && repeats[0].index === total));
  const isAlike = (a: Group, b: Group): boolean => a.label === b.label && !a.mayBe;
  const hasRepeat = repeats.some((at) => isAlike(groupAt(at.index), groupAt(at.firstIndex)));
  if (hasRepeat && !isWholeSetAgain && !validOnly) return null;
  if (invalid.length > 0)
    return `${shown(invalid[0].segments[0])} may be a wrong board, or ${invalid[0].mayBe ?? "other text"}. If it is no board, remove it.`;
  return `Every solution is there, and line ${repeats[0].line} gives one again, as in a log and its summary. Check one copy by itself. If there should be only one, the solver repeats its boards.`;
}

/** True where some n of the numbers, one after another, are a solution. */
const holdsSolution = (numbers: number[], n: number): boolean =>
  n > 3 &&
  numbers
    .slice(n - 1, 4 * n)
    .some((_, at) => [0, 1].some((base) => isSolution(numbers.slice(at, at + n), base)));
