import {
  ADMIN,
  ANONYMOUS,
  type Budget,
  type Caller,
  OWNER,
  type Shared,
} from "../callers/caller.js";
import { overLimit, QueensideError } from "../../engine/queens/errors.js";
import type { JobKind } from "../../engine/queens/goals.js";
import type { Problem } from "../../engine/queens/problem.js";
import { largeTableMb } from "../../engine/solver/counter/tables.js";
import { createJob, isStopped, joinJob, resumeJob } from "../store/admit-job.js";
import type { Database } from "../store/database.js";
import { cancelJob, completeCount, deleteJob, withdrawFromJob } from "../store/end-job.js";
import {
  hasBoards,
  isLive,
  isSolved,
  type Job,
  jobNotFound,
  knownTotal,
  problemKey,
} from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { NoSpace, type Quotas } from "../store/quota.js";
import { findJob, findJobsOfProblem } from "../store/read-jobs.js";
import { mayHaveRoom } from "../store/workers.js";
import { traceAccept } from "./accept-trace.js";
import type { Solver } from "./budget.js";
import type { Dispatcher } from "./dispatcher.js";
import {
  firstAffordable,
  listingAdvice,
  resumeRestriction,
  SEARCH_INSTEAD,
  sizeRestriction,
} from "./refusals.js";
import type { RequestLookup } from "./request-lookup.js";
import type { TableRoom } from "./shard-processor.js";

export interface JobServiceDeps {
  database: Database;
  notifications: JobNotifications;
  dispatcher: Dispatcher;
  solver: Solver;
  quotas: Quotas;
  requests: RequestLookup;
  memory: TableRoom;
}

/** Where callers start, resume, cancel and delete jobs. */
export class JobService implements Shared<JobService> {
  constructor(
    private readonly deps: JobServiceDeps,
    private readonly caller = OWNER,
  ) {}

  forCaller(caller: Caller): JobService {
    const { database, solver } = this.deps;
    const own = { database: database.forCaller(caller), solver: solver.forCaller(caller) };
    return new JobService({ ...this.deps, ...own }, caller);
  }

  /** The problem's job of one of `kinds`, the earlier the better: found, resumed or made. */
  solve(problem: Problem, kinds: JobKind[]): Promise<Job> {
    return traceAccept(problem, () => this.#accept(problem, kinds));
  }

  async #accept(problem: Problem, kinds: JobKind[]): Promise<Job> {
    for (;;) {
      const jobs = await findJobsOfProblem(this.deps.database, problemKey(problem));
      const existing = jobs.find(({ kind }) => kinds.includes(kind));
      const total = kinds.includes("COUNT") ? knownTotal(jobs) : null;
      let job: Job | null;
      if (total !== null) job = await this.#countAtOnce(problem, total, existing);
      else if (existing) job = await this.#carryOn(existing);
      else job = await this.#create(problem, kinds);
      // Null means that another request made or deleted the job meanwhile.
      if (job) return job;
    }
  }

  /** Whether this caller can have a job list the problem's boards, as a sentence. */
  async listingAdvice(problem: Problem): Promise<string> {
    const jobs = await findJobsOfProblem(this.deps.database, problemKey(problem));
    return listingAdvice(this.deps.solver, this.caller.budget, problem, jobs.find(hasBoards));
  }

  /** Why this caller cannot have a job count the problem's solutions, as a sentence. Null if it can. */
  countRestriction(problem: Problem): Promise<string | null> {
    return sizeRestriction(this.deps.solver, this.caller.budget, problem, ["COUNT"]);
  }

  /** The admin stops the job. A user withdraws from it, and it stops if nobody else wants it. */
  async cancel(id: string): Promise<Job> {
    const { requester, budget } = this.caller;
    const { database } = this.deps;
    if (requester === ANONYMOUS) {
      throw forbidden(
        "Cancelling a job needs the admin token, or the token with which the job was asked for. " +
          "createGuestToken gives a visitor one.",
      );
    }
    const hasWithdrawn =
      requester !== ADMIN && (await withdrawFromJob(database, { jobId: id, requester }));
    if (!budget.isPublic) await cancelJob(database, id);
    const job = await findJob(database, id);
    if (!job) throw jobNotFound(id);
    if (hasWithdrawn || !budget.isPublic) return job;
    throw forbidden(
      "This job is not yours: you have not asked for it with this token, or have withdrawn already.",
    );
  }

  async delete(id: string): Promise<void> {
    if (this.caller.budget.isPublic) throw forbidden("Deleting a job needs the admin token.");
    if (!(await deleteJob(this.deps.database, id))) throw jobNotFound(id);
    await this.deps.notifications.spreadDeletion(id);
  }

  /** Callers with no token cannot be told apart, so no job is theirs. */
  async isMine(job: Job): Promise<boolean> {
    const { requester } = this.caller;
    return requester !== ANONYMOUS && this.deps.requests.has(job.id, requester);
  }

  /** Whether the job may be in this caller's lists and feeds. `JobFilter.viewer` is the same in SQL. */
  async maySee(job: Job): Promise<boolean> {
    return job.isListed || !this.caller.budget.isPublic || this.isMine(job);
  }

  async visible(jobs: Job[]): Promise<Job[]> {
    const shown = await Promise.all(jobs.map((job) => this.maySee(job)));
    return jobs.filter((_, place) => shown[place]);
  }

  async canCancel(job: Job): Promise<boolean> {
    return isLive(job) && (!this.caller.budget.isPublic || this.isMine(job));
  }

  /** The job's size and the quotas may still stand in the way. */
  canResume(job: Job): boolean {
    return isStopped(job) && !(this.caller.budget.isPublic && resumeRestriction(job));
  }

  async #create(problem: Problem, kinds: JobKind[]): Promise<Job | null> {
    const { database, solver, quotas } = this.deps;
    const { kind, estimate } = await firstAffordable(solver, this.caller.budget, problem, kinds);
    await this.#requireRoom(problem, kind);
    const plan = await solver.planJob(problem, kind);
    const { bytes: estimatedBytes, seconds: estimatedSeconds } = estimate;
    const draft = { caller: this.caller, problem, kind, plan, estimatedBytes, estimatedSeconds };
    try {
      return this.#dispatch(await createJob(database, draft, quotas));
    } catch (error) {
      if (!(error instanceof NoSpace)) throw error;
      const smaller = kinds.slice(kinds.indexOf(kind) + 1);
      if (smaller.length > 0) return this.#create(problem, smaller);
      const advice = kind === "ONE" ? "The query randomBoard needs no job." : SEARCH_INSTEAD;
      throw new NoSpace(error.code, `${error.message} ${advice}`);
    }
  }

  /** It takes no work, so no budget applies. */
  async #countAtOnce(problem: Problem, total: bigint, found: Job | undefined): Promise<Job | null> {
    const { database, quotas } = this.deps;
    if (found) {
      const job = isSolved(found)
        ? found
        : await database.transaction((client) => completeCount(client, found.id, total));
      return job && this.#carryOn(job);
    }
    const plan = { mirrored: false, countScale: 1, shards: [] };
    const draft = { caller: this.caller, problem, plan, total, estimatedBytes: 0 };
    return createJob(database, { ...draft, kind: "COUNT" }, quotas);
  }

  async #carryOn(found: Job): Promise<Job | null> {
    const { database, solver, quotas, requests } = this.deps;
    const { budget, requester } = this.caller;
    const isClaim = found.isPublic && !budget.isPublic;
    const mustJoin = !isStopped(found) && (isClaim || !(await requests.has(found.id, requester)));
    const job = mustJoin ? await joinJob(database, found.id, this.caller) : found;
    if (!job || !isStopped(job)) return job;

    const check = (stopped: Job): void => checkMayResume(stopped, budget);
    check(job);
    await firstAffordable(solver, budget, job.problem, [job.kind]);
    await this.#requireRoom(job.problem, job.kind);
    return this.#dispatch(await resumeJob(database, job.id, this.caller, quotas, check));
  }

  async #requireRoom(problem: Problem, kind: JobKind): Promise<void> {
    const { database, memory } = this.deps;
    const tableMb = largeTableMb(problem, kind);
    if (tableMb > 0 && !(await mayHaveRoom(database, tableMb)))
      throw overLimit(memory.adviceFor(tableMb), "problem");
  }

  #dispatch(job: Job | null): Job | null {
    if (job) this.deps.dispatcher.dispatch(job.id);
    return job;
  }
}

function checkMayResume(job: Job, budget: Budget): void {
  const reason = budget.isPublic && resumeRestriction(job);
  if (reason) throw forbidden(reason);
}

const forbidden = (message: string): QueensideError => new QueensideError("FORBIDDEN", message);
