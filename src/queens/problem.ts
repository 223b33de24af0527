import type { Square } from "./board.js";
import { badInput, overLimit } from "./refusal.js";
import { parseRegions } from "./regions.js";

export type Rules = "CLASSIC" | "NO_TOUCH";

/** The largest plain board, for which one solution can be built directly. */
export const MAX_PLAIN_N = 1000;
/** The largest board with constraints, on which one solution can be searched for. */
export const MAX_CONSTRAINED_N = 64;
/** The largest board whose solutions can be listed or counted: a row is a 32-bit mask. */
export const MAX_ENUMERATED_N = 32;

/** A checked problem in canonical form: equal problems are deeply equal. */
export interface Problem {
  readonly n: number;
  /** In reading order, without repeats, as is `blocked`. */
  readonly queens: readonly Square[];
  readonly blocked: readonly Square[];
  /** A string for each row, labelled from REGION_LABELS in order of first appearance. */
  readonly regions: readonly string[] | null;
  readonly rules: Rules;
  readonly fundamental: boolean;
}

export type ProblemInput = Pick<Problem, "n"> & {
  readonly [Field in Exclude<keyof Problem, "n">]?: Problem[Field] | null;
};

export function parseProblem(input: ProblemInput): Problem {
  const { n } = input;
  if (!Number.isInteger(n) || n < 1) {
    throw badInput(`n must be a whole number of at least 1, not ${n}.`, "problem", "n");
  }
  const rules = input.rules ?? "CLASSIC";
  const isConstrained = Boolean(
    input.queens?.length || input.blocked?.length || input.regions || rules !== "CLASSIC",
  );
  const [maxN, sort] = isConstrained ? [MAX_CONSTRAINED_N, "constrained"] : [MAX_PLAIN_N, "plain"];
  if (n > maxN) {
    throw overLimit(`n is ${n}, and the limit for a ${sort} board is ${maxN}.`, "problem", "n");
  }
  if (input.fundamental && isConstrained) {
    throw badInput(
      "fundamental is for a plain board only: constraints break the board's symmetry.",
      "problem",
      "fundamental",
    );
  }
  return {
    n,
    queens: parseSquares(input.queens ?? [], n, "problem", "queens"),
    blocked: parseSquares(input.blocked ?? [], n, "problem", "blocked"),
    regions: input.regions ? parseRegions(input.regions, n) : null,
    rules,
    fundamental: input.fundamental ?? false,
  };
}

export function plainProblem(n: number): Problem {
  return parseProblem({ n });
}

/** True when the problem has classic rules and an empty board. It may be fundamental. */
export function isUnconstrained({ queens, blocked, regions, rules }: Problem): boolean {
  return queens.length === 0 && blocked.length === 0 && !regions && rules === "CLASSIC";
}

export function isPlain(problem: Problem): boolean {
  return isUnconstrained(problem) && !problem.fundamental;
}

/** Checks that the squares are on the board, and puts them in reading order without repeats. */
export function parseSquares(squares: readonly Square[], n: number, ...field: string[]): Square[] {
  const isOnBoard = (line: number): boolean => Number.isInteger(line) && line >= 0 && line < n;
  const positions = squares.map(({ row, column }, index) => {
    if (isOnBoard(row) && isOnBoard(column)) return row * n + column;
    throw badInput(
      `Row ${row}, column ${column} is off the board: with n=${n} both run from 0 to ${n - 1}.`,
      ...field,
      String(index),
    );
  });
  return [...new Set(positions)]
    .sort((a, b) => a - b)
    .map((position) => ({ row: Math.floor(position / n), column: position % n }));
}
