import {
  CONSTRAINT_LIST,
  type ConstraintName,
  constraintsOf,
  type ConstraintValues,
} from "./constraints.js";
import { badInput, overLimit, quote } from "./errors.js";
import { RULE_SETS } from "./rule-sets.js";
import { counted } from "./wording.js";

/** The largest empty board, where one solution can be built directly. */
export const MAX_PLAIN_N = 1000;
/** The largest board with constraints, on which one solution can be searched for. */
export const MAX_CONSTRAINED_N = 64;
/** The largest board whose solutions can be listed or counted: a row is a 32-bit mask. */
export const MAX_ENUMERATED_N = 32;

/** A checked problem in canonical form: equal problems are deeply equal. */
export interface Problem extends ConstraintValues {
  readonly n: number;
}

export type ProblemInput = { readonly n: number } & {
  readonly [Name in ConstraintName]?: ConstraintValues[Name] | null;
};

const NO_CONSTRAINTS = Object.fromEntries(CONSTRAINT_LIST.map(({ name, none }) => [name, none]));

const REGIONS_NEED_RULES =
  "regions needs rules. Choose NO_TOUCH if queens may share a diagonal when they do not touch, as in the Queens game, or CLASSIC if they attack along whole diagonals.";

export function parseProblem(input: ProblemInput): Problem {
  const { n } = input;
  if (!Number.isInteger(n) || n < 1) {
    const shown = typeof n === "string" ? `the text ${quote(n)}` : n;
    throw badInput(`n must be a whole number of at least 1, not ${shown}.`, "problem", "n");
  }
  const isConstrained = !hasConstruction(input);
  const [maxN, sort] = isConstrained ? [MAX_CONSTRAINED_N, "constrained"] : [MAX_PLAIN_N, "plain"];
  if (n > maxN) {
    const advice =
      isConstrained && n <= MAX_PLAIN_N
        ? "Choose a smaller n, or ask for one board with classic rules and no constraints."
        : "Choose a smaller n.";
    const message = `n is ${n}, and the limit for a ${sort} board is ${maxN}. ${advice}`;
    throw overLimit(message, "problem", "n");
  }
  const values = constraintsOf(input).map(({ name, value, parse }) => [
    name,
    parse(value, n, ["problem", name]),
  ]);
  // Most region puzzles are NO_TOUCH, and under a default of CLASSIC would seem to have no solution.
  if (input.regions && !input.rules) throw badInput(REGIONS_NEED_RULES, "problem", "rules");
  return { n, ...NO_CONSTRAINTS, ...Object.fromEntries(values) } as Problem;
}

export function plainProblem(n: number): Problem {
  return parseProblem({ n });
}

/** True when the problem has classic rules and an empty board. It may be fundamental. */
export function isUnconstrained(problem: ProblemInput): boolean {
  return constraintsOf(problem).every(({ isFilter }) => isFilter);
}

/** True for an empty board whose rules have a direct way to one solution, up to MAX_PLAIN_N. */
export function hasConstruction({ rules, ...problem }: ProblemInput): boolean {
  // Unknown rules pass, to be refused by their name.
  return isUnconstrained(problem) && RULE_SETS[rules ?? "CLASSIC"]?.construction !== null;
}

export function isPlain(problem: ProblemInput): boolean {
  return constraintsOf(problem).length === 0;
}

/** Such as "8 queens, 2 placed, no-touch rules". */
export function describeProblem(problem: ProblemInput): string {
  const constraints = constraintsOf(problem).map(({ value, describe }) => describe(value));
  return [counted(problem.n, "queen"), ...constraints].join(", ");
}

/** For work that goes through every board, which `activity` names. `advice` is the next step. */
export function checkEnumerable({ n }: Problem, activity: string, advice: string): void {
  if (n <= MAX_ENUMERATED_N) return;
  const message = `n is ${n}, and the limit for ${activity} is ${MAX_ENUMERATED_N}. ${advice}`;
  throw overLimit(message, "problem", "n");
}
