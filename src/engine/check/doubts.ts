// "Wrong" needs a reading that is beyond doubt. Each test here looks for a sign that the faults are
// the reader's own, and the text is then refused.

import { quote } from "../queens/errors.js";
import { plainProblem } from "../queens/problem.js";
import { counted } from "../queens/wording.js";
import { countBoards } from "../solver/enumerate.js";
import { isSolution } from "./board-set.js";
import { EMPTY, type Group, isGrid, isNumeric, MAX_NUMBER, Notation, tally } from "./entries.js";
import { countsUp, type IgnoredLine } from "./lines.js";
import type { Reading } from "./reading.js";
import { FIX, likeliest, likeness, refusal, seemsToHold, SIDE_BY_SIDE } from "./refusals.js";
import { MAX_N_AT_HAND, type Verdict } from "./verdict.js";

/** So many boards show what kind of text it is. */
const SAMPLE = 100;
/** Room for a banner and statistics, and for a heading and rules around each board. */
const USUAL_CHATTER = { lines: 30, perBoard: 4 };
const TIDY = "Remove what is not a board, and give each board or row a line of its own.";

/** Throws where the verdict is in doubt. With `validOnly`, only invalid boards are faults. */
export function checkVerdictIsSure(verdict: Verdict, validOnly = false): void {
  const { reading, summary } = verdict;
  const { n, entries, groups, boards, isSizeGiven } = reading;
  const passes = verdict.passes(validOnly);
  if (passes || n === 1 || (validOnly && boards.length === 0)) checkLittleIsIgnored(reading);
  if (passes) return;
  const mismatch = sizeMismatch(reading);
  if (mismatch && boards.length > 1 && groups.every((group) => group.isSolution))
    throw refusal(mismatch, "n");
  if (groups.length > 0) checkNumbersAreColumns(verdict);
  const [repeat] = 2 * summary.duplicateCount >= boards.length - 1 ? verdict.duplicates() : [];
  const [first, again] = [repeat?.firstIndex, repeat?.index].map((at) =>
    entries.groupOf(boards[at]),
  );
  if (repeat && (first.notation !== again.notation || first.symbols?.[0] !== again.symbols?.[0]))
    throw seemsToHold(again.segments[0], "an earlier board in a second notation");
  const doubted = n === 1 && !isSizeGiven ? groups[0] : misreadGroup(verdict);
  const unread = doubted?.segments[0] ?? (summary.missingCount !== 0n && unreadBoard(reading));
  if (!unread) return;
  const shown = `Line ${unread.line}, ${quote(unread.text.trim())},`;
  throw refusal(`${shown} cannot be read for sure, so there is no verdict. ${TIDY}`);
}

/** Throws if an answer that seems correct may have more boards among the lines that were not read. */
function checkLittleIsIgnored({ ignored, entries, boards, n }: Reading): void {
  // One queen, or none, is so little that a title could pass for it.
  const usual = n < 4 ? 4 : USUAL_CHATTER.lines + USUAL_CHATTER.perBoard * boards.length;
  const isMost = ignored.length > Math.max(entries.lines.readCount, usual);
  const texts = [...new Set(ignored.map(({ text }) => text))];
  if (!isMost && texts.filter((text) => !/\d/.test(text) && likeness(text) > 1).length < 4) return;
  const { line, text } = likeliest(ignored);
  const cause = `${counted(ignored.length, "line")} of the text could not be read, and may hold more boards: line ${line} is ${quote(text)}.`;
  throw refusal(`${cause} Remove the lines that are not boards. ${FIX}`);
}

export function sizeMismatch({ n, groups }: Reading): string | null {
  const size = groups[0]?.size;
  if (!size || size === n || groups.some((group) => group.size !== size)) return null;
  return `The size is given as n=${n}, but every board has size ${size}. Give n=${size}, or leave it out.`;
}

const linesOf = ({ segments }: Group): string[] =>
  segments.flatMap(({ text }) => text.trim().split("\n"));

/** True where a line begins with a word that no line of a solution has. */
function hasOwnLabel({ count, segments: [{ head, isOpened }] }: Group, right: Group[]): boolean {
  const word = /(?<=^ *)(?:[a-z]{3}(?![a-z]*[,;])|\p{Lo})/iu.exec(head)?.[0];
  const lacks = ({ segments }: Group): boolean =>
    !segments[0].head.split("\n")[0].includes(word ?? "");
  return count === 1 && !isOpened && right.length > 0 && right.every(lacks);
}

/** A header or a blank board above the solutions, or something that is not written as they are. */
function standsApart(group: Group, right: Group[], first: Group): boolean {
  const { doubt, notation, squares } = group;
  if (doubt === "header" ? first.doubt === doubt : group === first && squares?.length === 0)
    return true;
  const isForeign =
    notation !== Notation.Unknown && right.every((other) => other.notation !== notation);
  return isForeign || hasOwnLabel(group, right);
}

/** True where a line ends inside a board's brackets, as a remark or a narrow terminal makes it. */
const isWrapped = ({ segments }: Group, lastLine: number): boolean =>
  segments.some(
    ({ text, line, end, depth, isOpened }) =>
      end === "line" && line < lastLine && (isOpened || (depth && !/,\s*$/.test(text))),
  );

/** A group of faulty boards that may be no boards, parts of one, or one with something beside it. */
function misreadGroup({ reading, summary }: Verdict): Group | undefined {
  const { n, entries, groups, isSizeGiven } = reading;
  const [right, wrong] = [true, false].map((isRight) =>
    groups.filter((group) => isRight === (group.isSolution && group.size === n)),
  );
  const missing = Number(summary.missingCount ?? NaN);
  if (missing === 0 && right.length > 0 && wrong.every((one) => standsApart(one, right, groups[0])))
    return wrong[0];
  // Where nearly all is unread, a figure such as "Time: 4312" passes for the only board.
  const isMostUnread = reading.ignored.length > 3 * entries.lines.readCount;
  if (isMostUnread && right.length === 0 && wrong.every(({ doubt }) => doubt)) return wrong[0];
  const isLarge = n > 3 || !isSizeGiven;
  const isMost = isLarge && 2 * summary.invalidCount > summary.boardCount;
  const hasBrokenGrid = wrong.some((group) => isGrid(group) && group.flaw);
  // The missing boards have just as many rows as the faulty ones would, without the odd lines.
  const rows = wrong.reduce((sum, group) => sum + (group.cleanRows ?? group.count * group.size), 0);
  return wrong.find((group) => {
    const { notation, flaw, size, squares, segments, symbols, cleanRows = n } = group;
    const isMisshapen = flaw || size !== n;
    if (isMisshapen && (hasOwnLabel(group, right) || isWrapped(group, entries.lines.last)))
      return true;
    if (isMisshapen && notation === Notation.Pairs && linesOf(group).length > 1) return true;
    if (notation === Notation.Unknown)
      return (
        isLarge && right.length === 0 && flaw !== EMPTY && segments[0].line < entries.lines.last
      );
    // A row of 0 and 1 with something beside it passes for a list.
    if (!isGrid(group)) return isNumeric(group) && hasBrokenGrid;
    const sharesLines = segments[0].line === segments[1]?.line && entries.lines.readCount % n === 0;
    if (isMost && !flaw && sharesLines) throw seemsToHold(segments[0], SIDE_BY_SIDE);
    if (!squares) return false;
    const hasFigures = /\d\W*$/.test(segments[0].text) && !/\d/.test(String(symbols));
    const isOblong = flaw && Math.abs((squares.at(-1)?.row ?? 0) + 1 - size) > 1;
    if (isMost && right.length === 0 && (group.isGarbled || hasFigures || isOblong)) return true;
    // A number after a row of 0 and 1 passes for one more queen.
    const endsInOne = symbols?.[0] === "1" && squares.some(({ column }) => column >= n);
    if (endsInOne && squares.length > n && /\d\s\d/.test(segments[0].text)) return true;
    if (segments.length > n && (group.isGarbled || squares.length === n)) return true;
    return (
      rows === missing * n && squares.length > 0 && (missing > 0 ? size === n : cleanRows === 0)
    );
  });
}

/** True where some n of the numbers, one after another, are a solution. */
const holdsSolution = (numbers: number[], n: number): boolean =>
  n > 3 &&
  numbers
    .slice(n - 1)
    .some((_, at) => [0, 1].some((base) => isSolution(numbers.slice(at, at + n), base)));

/** An ignored line with a queen and a row's empty squares, or with the numbers of a solution. */
function unreadBoard({ n, groups, ignored }: Reading): IgnoredLine | undefined {
  const [queen = "Q", empty = "."] = groups.find(isGrid)?.symbols ?? [];
  const shapeOf = (line: string): string => line.replace(/\d+/g, "0").replace(/\s/g, "");
  const shapes = groups.slice(0, 1).filter(isNumeric).flatMap(linesOf).slice(1).map(shapeOf);
  return ignored.find(({ text }) => {
    if (/\d/.test(text) && shapes.includes(shapeOf(text))) return true;
    if (n < 4 || /^(\/\/|# )/.test(text)) return false;
    const isRow =
      text.includes(queen) && (text.split(empty).length >= n || !/\p{L}{2}|\d/u.test(text));
    return isRow || holdsSolution((text.match(n < 10 ? /\d/g : /\d+/g) ?? []).map(Number), n);
  });
}

/** Throws for bit masks, the columns of several boards, lists with a label, and tables of counts. */
function checkNumbersAreColumns({ reading, summary }: Verdict): void {
  const { n, entries, boards, groups, isSizeGiven } = reading;
  const [first] = groups;
  const columns = first.columns ?? first.squares?.map(({ column }) => column) ?? [];
  const counts = tally(columns);
  const times = columns.length / counts.length;
  const lists = boards.slice(0, SAMPLE).map((board) => entries.columns(board, 0));
  const isFar = (value: number): boolean =>
    value > (first.doubt ? 1 : 2) * first.size && value < MAX_NUMBER - 1;
  const signs = {
    "bit masks":
      counts.length > 3 && times === 1 && columns.every((value) => Math.log2(value) % 1 === 0),
    "several boards end to end":
      counts.length > 3 &&
      times > 1 &&
      counts.every(([value, count]) => value <= counts.length && count === times),
    "a number beside the columns":
      boards.length > 1 &&
      [1, 2, columns.filter((value) => value === 0).length || 1].some((extra) =>
        boards.every((board) => holdsSolution(entries.columns(board, 0), first.size - extra)),
      ) &&
      // Any solution may be padded with a corner queen, so solutions must also be a whole set.
      (!groups.every((group) => group.isSolution) ||
        (!isSizeGiven &&
          first.notation === Notation.List &&
          n <= MAX_N_AT_HAND &&
          boards.length === countBoards(plainProblem(n - 1), Infinity))),
    "a row of a grid, with more beside it":
      lists.length > 3 &&
      lists.every((list) => list.includes(1) && 2 * list.filter(Boolean).length < list.length),
    "counts or other figures":
      summary.invalidCount === boards.length &&
      !groups.some((group) => group.isSolution) &&
      (lists.flat().some(isFar) ||
        (first.doubt === "header" && boards.length === 1 && reading.ignored.length > 0) ||
        countsUp(lists.map(([head]) => head))),
  };
  const sign = Object.entries(signs).find(([, isShown]) => isShown);
  if (sign && !isGrid(first) && (isNumeric(first) || times > 1))
    throw seemsToHold(first.segments[0], sign[0]);
}
