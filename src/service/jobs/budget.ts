// Weighs a problem against a caller's budget.

import type { Budget } from "../callers/caller.js";
import { JOB_KINDS, type JobKind } from "../../engine/queens/goals.js";
import { isPlain, plainProblem, type Problem } from "../../engine/queens/problem.js";
import type { Estimate } from "../../engine/solver/shard.js";
import type * as solverTasks from "../../engine/solver/tasks.js";
import type { Remote } from "../threads/pool.js";

export type Solver = Remote<typeof solverTasks>;

/** Few constrained problems are mirrored, so all of one is searched, not half. Estimates also err. */
const MARGIN = 2.5;
/** However low the limits are set, a job this small is not worth refusing. */
export const NEGLIGIBLE: Estimate = { seconds: 0.05, bytes: 100_000 };

/** The most that a problem with constraints may be estimated at. */
export async function limitOf(solver: Solver, budget: Budget, kind: JobKind): Promise<Estimate> {
  const largest = await solver.estimate(plainProblem(budget.maxN[kind]), kind);
  return {
    seconds: Math.max(MARGIN * largest.seconds, NEGLIGIBLE.seconds),
    bytes: Math.max(MARGIN * largest.bytes, NEGLIGIBLE.bytes),
  };
}

/** Weighs one problem against budgets, and estimates each kind of job for it once at most. */
export class BudgetCheck {
  readonly #estimates: Partial<Record<JobKind, Promise<Estimate>>> = {};

  constructor(
    readonly solver: Solver,
    readonly problem: Problem,
  ) {}

  estimate(kind: JobKind): Promise<Estimate> {
    return (this.#estimates[kind] ??= this.solver.estimate(this.problem, kind));
  }

  /** The first of `kinds` that the budget allows, if any. */
  async firstAllowed(budget: Budget, kinds: JobKind[]): Promise<JobKind | null> {
    for (const kind of kinds) if (await this.#isAllowed(budget, kind)) return kind;
    return null;
  }

  async #isAllowed(budget: Budget, kind: JobKind): Promise<boolean> {
    if (!JOB_KINDS[kind].isExhaustive) return true;
    if (isPlain(this.problem)) return this.problem.n <= budget.maxN[kind];
    const { seconds, bytes } = await this.estimate(kind);
    const limit = await limitOf(this.solver, budget, kind);
    return seconds <= limit.seconds && bytes <= limit.bytes;
  }
}
