import { QueensideError } from "../queens/errors.js";
import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import { claimJob, createJob, resumeJob } from "../store/admit-job.js";
import type { Database } from "../store/database.js";
import { cancelJob, deleteJob } from "../store/end-job.js";
import { isLive, isSolved, type Job, jobNotFound, problemKey } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { NoSpace, type Quotas } from "../store/quota.js";
import { findJob, findJobsOfProblem } from "../store/read-jobs.js";
import { type Budget, firstAffordable, type Solver, termsOf } from "./budget.js";
import type { Dispatcher } from "./dispatcher.js";

export interface JobServiceDeps {
  database: Database;
  notifications: JobNotifications;
  dispatcher: Dispatcher;
  solver: Solver;
  quotas: Quotas;
}

/** Where callers start, resume, cancel and delete jobs. */
export class JobService {
  constructor(private readonly deps: JobServiceDeps) {}

  /** The problem's job of one of `kinds`, the earlier the better: found, resumed or made. */
  async solve(problem: Problem, kinds: JobKind[], budget: Budget): Promise<Job> {
    for (;;) {
      const jobs = await findJobsOfProblem(this.deps.database, problemKey(problem));
      const existing = jobs.find(({ kind }) => kinds.includes(kind));
      const job = await (existing
        ? this.#carryOn(existing, budget)
        : this.#create(problem, kinds, budget));
      // Null means that another request made or deleted the job meanwhile.
      if (job) return job;
    }
  }

  async cancel(id: string, budget: Budget): Promise<Job> {
    requireToken(budget, "Cancelling a job");
    await cancelJob(this.deps.database, id);
    const job = await findJob(this.deps.database, id);
    if (!job) throw jobNotFound(id);
    return job;
  }

  async delete(id: string, budget: Budget): Promise<void> {
    requireToken(budget, "Deleting a job");
    if (!(await deleteJob(this.deps.database, id))) throw jobNotFound(id);
    // The caller's next request could arrive before the database's own notification does.
    this.deps.notifications.emit("change", "deleted", id);
  }

  async #create(problem: Problem, kinds: JobKind[], budget: Budget): Promise<Job | null> {
    const { database, solver, quotas } = this.deps;
    const { kind, estimate } = await firstAffordable(solver, budget, problem, kinds);
    const plan = await solver.planJob(problem, kind);
    const draft = { problem, kind, plan, estimatedBytes: estimate.bytes, ...termsOf(budget, kind) };
    try {
      return this.#dispatch(await createJob(database, draft, quotas));
    } catch (error) {
      const smaller = kinds.slice(kinds.indexOf(kind) + 1);
      if (error instanceof NoSpace && smaller.length > 0)
        return this.#create(problem, smaller, budget);
      throw error;
    }
  }

  async #carryOn(found: Job, budget: Budget): Promise<Job | null> {
    const { database, solver, quotas } = this.deps;
    const terms = termsOf(budget, found.kind);
    const job =
      found.isPublic && !budget.isPublic ? await claimJob(database, found.id, terms) : found;
    if (!job || isLive(job) || isSolved(job)) return job;

    if (job.status === "CANCELLED") requireToken(budget, "Resuming a cancelled job");
    // It would run outside the public's quota.
    if (!job.isPublic) requireToken(budget, "Resuming a job that the token's holder asked for");
    await firstAffordable(solver, budget, job.problem, [job.kind]);
    return this.#dispatch(await resumeJob(database, job.id, terms, quotas));
  }

  #dispatch(job: Job | null): Job | null {
    if (job) this.deps.dispatcher.dispatch(job.id);
    return job;
  }
}

function requireToken({ isPublic }: Budget, action: string): void {
  if (isPublic) throw new QueensideError("FORBIDDEN", `${action} needs the admin token.`);
}
