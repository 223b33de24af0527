// The two reports of `queenside check`. Both come in pieces, as they may name every finding.

import { diagnose } from "../engine/check/diagnosis.js";
import { conflictText, type InvalidBoard, underAttack } from "../engine/check/faults.js";
import { MAX_N_AT_HAND, type Verdict } from "../engine/check/verdict.js";
import { writeBoard } from "../engine/check/writer.js";
import type { Square } from "../engine/queens/board.js";
import { quote } from "../engine/queens/errors.js";
import { counted, withCommas } from "../engine/queens/wording.js";
import { paint } from "./output.js";

export interface ReportOptions {
  all?: boolean;
  validOnly?: boolean;
  json?: boolean;
}

/** The findings of each kind, and the further conflicts of a board, in a short report. */
const SHORT = 3;
/** A larger board does not fit a terminal. */
const MAX_DRAWN_N = 32;

export function* readableReport(verdict: Verdict, options: ReportOptions): Generator<string> {
  const { n, invalidCount, duplicateCount, missingCount } = verdict.summary;
  const { entries, boards, ignored: ignoredLines } = verdict.reading;
  const limit = options.all ? Infinity : SHORT;
  const place = (index: number): string =>
    `Board ${index + 1} (line ${entries.lineOf(boards[index])})`;
  function* section<Item>(
    title: string,
    count: number,
    items: Iterable<Item>,
    write: (item: Item) => string,
  ): Generator<string> {
    if (count === 0) return;
    yield `\n${title}:\n`;
    let shown = 0;
    for (const item of items) {
      yield `${write(item).replace(/^(?=.)/gm, "  ")}\n`;
      if (++shown === limit) break;
    }
    if (count > shown) yield `  And ${withCommas(count - shown)} more. --all lists them.\n`;
  }

  yield `Read ${counted(verdict.summary.boardCount, "board")} for n=${n} as ${verdict.summary.readAs}.\n`;
  const ignored = `Ignored ${counted(ignoredLines.length, "line")}`;
  yield* section(
    ignored,
    ignoredLines.length,
    ignoredLines,
    ({ line, text }) => `Line ${line}: ${quote(text)}`,
  );
  const invalid =
    "Invalid (rows and columns count from 0 at the top left; X is a queen under attack)";
  yield* section(
    invalid,
    invalidCount,
    verdict.invalid(),
    (board) => `${place(board.index)}: ${faultText(board, n, limit)}`,
  );
  if (!options.validOnly) {
    yield* section(
      "Repeated",
      duplicateCount,
      verdict.duplicates(),
      ({ index, firstIndex }) => `${place(index)} repeats ${place(firstIndex).toLowerCase()}.`,
    );
    let count = 0;
    yield* section("Missing", Number(missingCount ?? 0), verdict.missing(), (columns) => {
      const text = writeBoard(columns, verdict.reading);
      return count++ > 0 && text.includes("\n") ? `\n${text}` : text;
    });
  }
  const diagnosis = verdict.passes(options.validOnly) ? null : diagnose(verdict);
  if (diagnosis) yield `\n${diagnosis}\n`;
  yield `\n${conclusion(verdict, options)}\n`;
}

function faultText({ reason, queens, conflicts }: InvalidBoard, n: number, limit: number): string {
  const lines = [];
  for (const conflict of conflicts) {
    const text = conflictText(conflict);
    if (reason.includes(text)) continue;
    if (lines.push(lines.length < limit ? `Also, ${text}.` : "It has more conflicts.") > limit)
      break;
  }
  const drawing = queens.length > 0 && n <= MAX_DRAWN_N ? draw(queens, n) : [];
  return [reason, ...lines, ...drawing].join("\n  ");
}

function draw(queens: Square[], n: number): string[] {
  const cells = Array.from({ length: n }, () => new Array<string>(n).fill("."));
  for (const { row, column } of queens) cells[row][column] = "Q";
  for (const { row, column } of underAttack(queens, n))
    cells[row][column] = paint(process.stdout, "red", "X");
  return cells.map((row) => row.join(" "));
}

export function conclusion(verdict: Verdict, options: ReportOptions): string {
  const { boardCount, invalidCount, duplicateCount, missingCount } = verdict.summary;
  if (verdict.summary.isCompleteSet) {
    return paint(process.stdout, "green", "Correct: every solution is there, exactly once.");
  }
  if (verdict.passes(options.validOnly))
    return paint(process.stdout, "green", "Valid: every board is a solution.");
  if (options.validOnly) {
    const cause = boardCount > 0 ? `${withCommas(invalidCount)} invalid` : "there is no board";
    return paint(process.stdout, "red", `Wrong: ${cause}.`);
  }
  const counts = `${withCommas(invalidCount)} invalid, ${withCommas(duplicateCount)} repeated`;
  const missing =
    missingCount === null
      ? `. Missing boards are sought only up to n=${MAX_N_AT_HAND}.`
      : `, ${withCommas(missingCount)} missing.`;
  if (invalidCount + duplicateCount > 0) {
    return paint(process.stdout, "red", `Wrong: ${counts}${missing}`);
  }
  if (missingCount !== null)
    return paint(process.stdout, "yellow", `Incomplete: ${counts}${missing}`);
  const hint = "--valid-only asks only whether the boards are solutions.";
  return paint(process.stdout, "yellow", `Not known to be complete: ${counts}${missing} ${hint}`);
}

export function* jsonReport(verdict: Verdict): Generator<string> {
  const {
    n,
    readAs,
    countsFrom,
    boardCount,
    isCompleteSet,
    invalidCount,
    duplicateCount,
    missingCount,
  } = verdict.summary;
  yield JSON.stringify({ n, readAs, countsFrom, boardCount, isCompleteSet }).slice(0, -1);
  yield `,"invalidCount":${invalidCount},"invalid":`;
  yield* jsonList(verdict.invalid(), (board) => ({ ...board, conflicts: [...board.conflicts] }));
  yield `,"duplicateCount":${duplicateCount},"duplicates":`;
  yield* jsonList(verdict.duplicates());
  if (missingCount === null) {
    yield ',"missingCount":null,"missing":null';
  } else {
    // The count is a string, as it is in the API.
    yield `,"missingCount":"${missingCount}","missing":`;
    yield* jsonList(verdict.missing());
  }
  yield `,"ignoredLineCount":${verdict.summary.ignoredLineCount},"ignoredLines":`;
  yield* jsonList(verdict.reading.ignored);
  yield `,"diagnosis":${JSON.stringify(diagnose(verdict))}}`;
}

function* jsonList<Item>(
  items: Iterable<Item>,
  toValue = (item: Item): unknown => item,
): Generator<string> {
  let separator = "";
  yield "[";
  for (const item of items) {
    yield separator + JSON.stringify(toValue(item));
    separator = ",";
  }
  yield "]";
}
