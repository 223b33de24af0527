// What a caller may ask for. A limit is given as the largest plain board; any other problem is
// allowed if it is estimated to be about as cheap.

import { overLimit, type QueensideError } from "../queens/errors.js";
import { JOB_KINDS, type JobKind } from "../queens/goals.js";
import { isPlain, MAX_ENUMERATED_N, plainProblem, type Problem } from "../queens/problem.js";
import { withCommas } from "../queens/wording.js";
import type { Estimate } from "../solver/shard.js";
import type * as solverTasks from "../solver/tasks.js";
import type { Terms } from "../store/admit-job.js";
import type { Remote } from "../threads/pool.js";

export type Solver = Remote<typeof solverTasks>;

export interface Budget {
  isPublic: boolean;
  maxN: Record<JobKind, number>;
  /** The time limit of the goal ONE. */
  searchSeconds: number;
}

/** A constrained problem is not symmetric, so all of it is searched, not half. Estimates also err. */
const MARGIN = 2.5;
/** However low the limits are set, a job this small is not worth refusing. */
const NEGLIGIBLE: Estimate = { seconds: 0.05, bytes: 100_000 };
/** Stops a public job whose estimate was far too low. */
const PUBLIC_JOB_SECONDS = 120;

export function termsOf({ isPublic, searchSeconds }: Budget, kind: JobKind): Terms {
  if (!JOB_KINDS[kind].isExhaustive) return { isPublic, secondsLeft: searchSeconds };
  return { isPublic, secondsLeft: isPublic ? PUBLIC_JOB_SECONDS : null };
}

/** The first of `kinds` that the budget allows. Throws the refusal of the last if none is. */
export async function firstAffordable(
  solver: Solver,
  budget: Budget,
  problem: Problem,
  [kind, ...others]: JobKind[],
): Promise<{ kind: JobKind; estimate: Estimate }> {
  const { isExhaustive } = JOB_KINDS[kind];
  if (isExhaustive && problem.n > MAX_ENUMERATED_N) {
    throw overLimit(
      `n is ${problem.n}, and the limit for the goals ALL and COUNT is ${MAX_ENUMERATED_N}. ` +
        "The goal ONE takes larger boards.",
      "problem",
      "n",
    );
  }
  const estimate = await solver.estimate(problem, kind);
  const maxN = budget.maxN[kind];
  if (!isExhaustive || (isPlain(problem) && problem.n <= maxN)) return { kind, estimate };

  const largest = await solver.estimate(plainProblem(maxN), kind);
  const limit = {
    seconds: Math.max(MARGIN * largest.seconds, NEGLIGIBLE.seconds),
    bytes: Math.max(MARGIN * largest.bytes, NEGLIGIBLE.bytes),
  };
  if (!isPlain(problem) && estimate.seconds <= limit.seconds && estimate.bytes <= limit.bytes) {
    return { kind, estimate };
  }
  if (others.length > 0) return firstAffordable(solver, budget, problem, others);
  throw tooLarge(budget, kind, estimate, limit);
}

function tooLarge(
  budget: Budget,
  kind: JobKind,
  estimate: Estimate,
  limit: Estimate,
): QueensideError {
  const { goal, storage } = JOB_KINDS[kind];
  const subject = storage ? `${storage} storage` : `the goal ${goal}`;
  return overLimit(
    `This job is estimated at ${inWords(estimate)}. The limit for ${subject} is a plain ` +
      `n=${budget.maxN[kind]}, or another problem of up to ${inWords(limit)}.` +
      (budget.isPublic ? " Larger jobs need the admin token." : ""),
    "problem",
  );
}

function inWords({ seconds, bytes }: Estimate): string {
  const rounded = (value: number): string =>
    value < 10 ? value.toPrecision(2) : withCommas(BigInt(Number(value.toPrecision(2))));
  const work = `${rounded(seconds)} CPU seconds`;
  return bytes > NEGLIGIBLE.bytes ? `${work} and ${rounded(bytes / 1e6)} MB` : work;
}
