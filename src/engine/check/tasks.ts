// What a request thread runs for the API.

import { withCommas } from "../queens/wording.js";
import type { Conflict } from "../queens/rules.js";
import { diagnose } from "./diagnosis.js";
import { checkVerdictIsSure } from "./doubts.js";
import type { InvalidBoard } from "./faults.js";
import type { Format } from "../queens/check-formats.js";
import { Reader } from "./reader.js";
import type { Line } from "./segments.js";
import { type DuplicateBoard, MAX_N_AT_HAND, type Summary, Verdict } from "./verdict.js";

export const moduleUrl = import.meta.url;

/** The most findings of each kind in a report. The counts are never cut. */
export const MAX_FINDINGS = 1000;
/** Enough for every pair of 32 queens. */
const MAX_CONFLICTS_PER_BOARD = 500;
const MAX_CONFLICTS = 20_000;
/** For one invalid board: enough to fill a board of n=32. */
export const MAX_QUEENS = 1024;

export interface CheckReport extends Summary {
  invalid: (InvalidBoard & { conflicts: Conflict[] })[];
  duplicates: DuplicateBoard[];
  /** The columns of each board. Null, as is the count, where the solutions are not at hand. */
  missing: number[][] | null;
  ignoredLines: Line[];
  /** What the faults have in common, where they show a pattern. */
  diagnosis: string | null;
}

/** Each list of findings leaves out its first `offset`. */
export function checkText(
  text: string,
  n: number | null,
  offset = 0,
  format: Format | null = null,
): CheckReport {
  const reader = new Reader({ n, format });
  reader.write(text);
  const verdict = new Verdict(reader.end());
  checkVerdictIsSure(verdict);
  return {
    ...verdict.summary,
    ignoredLines: verdict.reading.ignored.slice(offset, offset + MAX_FINDINGS),
    diagnosis: diagnose(verdict),
    invalid: withBoundedConflicts(take(verdict.invalid(offset), MAX_FINDINGS)),
    duplicates: take(verdict.duplicates(offset), MAX_FINDINGS),
    missing: verdict.summary.n > MAX_N_AT_HAND ? null : take(verdict.missing(offset), MAX_FINDINGS),
  };
}

function withBoundedConflicts(boards: InvalidBoard[]): CheckReport["invalid"] {
  let room = MAX_CONFLICTS;
  const note = ` Not all its conflicts are listed: a report holds ${MAX_CONFLICTS_PER_BOARD} for a board and ${withCommas(MAX_CONFLICTS)} in all.`;
  return boards.map((board) => {
    const limit = Math.min(room, MAX_CONFLICTS_PER_BOARD);
    const conflicts = take(board.conflicts, limit + 1);
    const reason = board.reason + (conflicts.splice(limit).length > 0 ? note : "");
    room -= conflicts.length;
    return { ...board, reason, queens: board.queens.slice(0, MAX_QUEENS), conflicts };
  });
}

function take<Item>(items: Iterable<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === count) break;
  return taken;
}
