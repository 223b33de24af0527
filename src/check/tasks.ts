// What a request thread runs for the API.

import { withCommas } from "../queens/wording.js";
import type { Conflict } from "../queens/rules.js";
import { diagnose } from "./diagnosis.js";
import type { IgnoredLine } from "./lines.js";
import { Reader } from "./reader.js";
import { checkSize } from "./reading.js";
import { type DuplicateBoard, type InvalidBoard, Verdict } from "./verdict.js";

export const moduleUrl = import.meta.url;

/** The most findings of each kind in a report. The counts are never cut. */
export const MAX_FINDINGS = 1000;
/** Enough for every pair of 32 queens. */
const MAX_CONFLICTS_PER_BOARD = 500;
const MAX_CONFLICTS = 20_000;
/** For one invalid board: enough to fill a board of n=32. */
export const MAX_QUEENS = 1024;

export interface CheckReport {
  n: number;
  readAs: string;
  boardCount: number;
  isCompleteSet: boolean;
  invalid: (InvalidBoard & { conflicts: Conflict[] })[];
  invalidCount: number;
  duplicates: DuplicateBoard[];
  duplicateCount: number;
  /** The columns of each board. Null, as is the count, where the solutions are not at hand. */
  missing: number[][] | null;
  missingCount: bigint | null;
  ignoredLines: IgnoredLine[];
  ignoredLineCount: number;
  /** What the faults have in common, where they show a pattern. */
  diagnosis: string | null;
}

/** Each list of findings leaves out its first `offset`. */
export function checkText(text: string, n: number | null, offset = 0): CheckReport {
  if (n !== null) checkSize(n);
  const reader = new Reader();
  reader.write(text);
  const verdict = new Verdict(reader.end(), n);
  return {
    ...verdict,
    ignoredLines: verdict.ignoredLines.slice(offset, offset + MAX_FINDINGS),
    ignoredLineCount: verdict.ignoredLines.length,
    diagnosis: diagnose(verdict),
    invalid: withBoundedConflicts(take(verdict.invalid(offset), MAX_FINDINGS)),
    duplicates: take(verdict.duplicates(offset), MAX_FINDINGS),
    missing: verdict.missingCount === null ? null : take(verdict.missing(offset), MAX_FINDINGS),
  };
}

function withBoundedConflicts(boards: InvalidBoard[]): CheckReport["invalid"] {
  let room = MAX_CONFLICTS;
  return boards.map((whole) => {
    const board = { ...whole, queens: whole.queens.slice(0, MAX_QUEENS) };
    const limit = Math.min(room, MAX_CONFLICTS_PER_BOARD);
    const found = take(board.conflicts, limit + 1);
    const conflicts = found.slice(0, limit);
    room -= conflicts.length;
    if (found.length === conflicts.length) return { ...board, conflicts };
    const note = `Not all its conflicts are listed: a report holds ${MAX_CONFLICTS_PER_BOARD} for a board and ${withCommas(MAX_CONFLICTS)} in all.`;
    return { ...board, reason: `${board.reason} ${note}`, conflicts };
  });
}

function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}
