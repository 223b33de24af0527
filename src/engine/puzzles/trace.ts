// The textbook search, one step at a time. Each step follows from the one before it alone, so a
// cursor holds a step, and a page deep in the search costs what the first page does.

import { createHash } from "node:crypto";
import { checkPageSize, type PageInfo } from "../queens/relay.js";
import { queensOf, type Square } from "../queens/board.js";
import { badInput, overLimit, quote } from "../queens/errors.js";
import { problemToText } from "../queens/problem-text.js";
import type { Problem } from "../queens/problem.js";
import { attackBetween, type Conflict } from "../queens/rules.js";
import { includesSquare, isSameSquare } from "./squares.js";

export const MAX_TRACE_N = 12;

export type TraceStepKind = "PLACE" | "REJECT" | "BACKTRACK" | "SOLUTION";

export interface TraceStep {
  kind: TraceStepKind;
  /** Null for SOLUTION. */
  square: Square | null;
  /** The queens that the search has placed, after this step. */
  columns: readonly number[];
  conflict: Conflict | null;
}

export interface TracePage {
  nodes: TraceStep[];
  pageInfo: PageInfo;
}

export function tracePage(problem: Problem, first: number, after: string | null = null): TracePage {
  checkTraceable(problem);
  checkPageSize(first, "first");
  const nodes: TraceStep[] = [];
  let next =
    after === null ? trySquare(problem, [], 0) : stepAfter(problem, parseCursor(problem, after));
  for (; next && nodes.length < first; next = stepAfter(problem, next)) nodes.push(next);
  const [startCursor, endCursor] = [nodes.at(0), nodes.at(-1)].map((step) =>
    step ? cursorOf(problem, step) : null,
  );
  return {
    nodes,
    pageInfo: { hasPreviousPage: after !== null, hasNextPage: !!next, startCursor, endCursor },
  };
}

function checkTraceable(problem: Problem): void {
  const { n } = problem;
  if (n > MAX_TRACE_N) {
    throw overLimit(`n is ${n}, and the limit for trace is ${MAX_TRACE_N}.`, "problem", "n");
  }
  const filter = (["fundamental", "symmetry"] as const).find((name) => problem[name]);
  if (filter) {
    throw badInput(
      `trace does not take ${filter}: the textbook search finds every solution. Leave it out.`,
      "problem",
      filter,
    );
  }
}

/** Null after the last step. */
function stepAfter(problem: Problem, { kind, square, columns }: TraceStep): TraceStep | null {
  if (!square) return backtrack(columns);
  if (kind === "PLACE") {
    return columns.length === problem.n ? solution(columns) : trySquare(problem, columns, 0);
  }
  if (square.column + 1 < problem.n) return trySquare(problem, columns, square.column + 1);
  return columns.length > 0 ? backtrack(columns) : null;
}

function trySquare(problem: Problem, columns: readonly number[], column: number): TraceStep {
  const square = { row: columns.length, column };
  const conflict = conflictAt(problem, columns, square);
  return conflict
    ? { kind: "REJECT", square, columns, conflict }
    : { kind: "PLACE", square, columns: [...columns, column], conflict };
}

function backtrack(columns: readonly number[]): TraceStep {
  const row = columns.length - 1;
  const square = { row, column: columns[row] };
  return { kind: "BACKTRACK", square, columns: columns.slice(0, row), conflict: null };
}

function solution(columns: readonly number[]): TraceStep {
  return { kind: "SOLUTION", square: null, columns, conflict: null };
}

/** The problem's own queens attack from the start, also from rows that the search has not reached. */
function conflictAt(problem: Problem, columns: readonly number[], square: Square): Conflict | null {
  if (includesSquare(problem.blocked, square)) return { kind: "BLOCKED", squares: [square] };
  for (const queen of [...queensOf(columns), ...problem.queens]) {
    const kind = isSameSquare(queen, square) ? null : attackBetween(problem, queen, square);
    if (kind) return { kind, squares: [queen, square] };
  }
  return null;
}

/** The kind's initial, a digit for each row down to the step's square, and a hash with the problem. */
function cursorOf(problem: Problem, { kind, square, columns }: TraceStep): string {
  const path = square ? [...columns.slice(0, square.row), square.column] : columns;
  const place = kind[0] + path.map((column) => column.toString(36)).join("");
  const hash = createHash("sha256").update(`${place} ${problemToText(problem)}`);
  return `${place}.${hash.digest("hex").slice(0, 12)}`;
}

/** Replays the cursor's path, so that only a step which the search really takes is accepted. */
function parseCursor(problem: Problem, cursor: string): TraceStep {
  const digits = /^[A-Z]([0-9a-z]+)\./.exec(cursor)?.[1].slice(0, problem.n) ?? "";
  let step: TraceStep | undefined;
  for (const digit of digits) {
    const column = parseInt(digit, 36);
    if (column >= problem.n || step?.kind === "REJECT") break;
    step = trySquare(problem, step?.columns ?? [], column);
  }
  const steps = step ? [step] : [];
  if (step?.kind === "PLACE") steps.push(backtrack(step.columns));
  if (step?.columns.length === problem.n) steps.push(solution(step.columns));
  const match = steps.find((candidate) => cursorOf(problem, candidate) === cursor);
  if (match) return match;
  throw badInput(
    `after is ${quote(cursor)}, which is not a cursor of this problem's trace. Pass a page's endCursor with the same problem, or leave it out to start again.`,
    "after",
  );
}
