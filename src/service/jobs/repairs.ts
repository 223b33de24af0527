import type { Logger } from "pino";
import type { Budget } from "../callers/caller.js";
import type { Database } from "../store/database.js";
import { deleteJob } from "../store/end-job.js";
import { type Job, keyOfText } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobs } from "../store/read-jobs.js";
import { findDamagedJobs, repairJob } from "../store/repair-job.js";
import { secondsFor } from "../store/solver-time.js";
import { Loop } from "../threads/loop.js";
import type { Solver } from "./budget.js";
import type { Dispatcher } from "./dispatcher.js";

export interface RepairDeps {
  database: Database;
  notifications: JobNotifications;
  dispatcher: Dispatcher;
  solver: Solver;
  budgets: { full: Budget; public: Budget };
  log: Logger;
  onError: (error: unknown) => void;
}

/** For damage whose notification was lost. */
const SWEEP_MS = 5_000;

async function repair(job: Job, deps: RepairDeps): Promise<void> {
  const { database, dispatcher, solver, budgets, log } = deps;
  const { id: jobId, kind } = job;
  // Solving it would store one problem's boards under another's key.
  if (keyOfText(job.problemText) !== job.problemKey) {
    if (!(await deleteJob(database, jobId))) return;
    return log.error({ jobId }, "A job was deleted, because its stored problem is damaged");
  }
  const plan = await solver.planJob(job.problem, kind);
  const secondsLeft = secondsFor(job.isPublic ? budgets.public : budgets.full, kind);
  const repaired = await repairJob(database, jobId, { plan, secondsLeft });
  if (!repaired) return;
  const { status, repairs } = repaired;
  log.error({ jobId, status, repairs }, "A job was damaged, and its results were thrown away");
  dispatcher.dispatch(jobId);
}

/** Starts the repair of every job that is marked as damaged, until the returned function is called. */
export function startRepairs(deps: RepairDeps): () => void {
  const { database, notifications, onError } = deps;
  async function repairAll(): Promise<void> {
    const jobs = await findJobs(database, await findDamagedJobs(database));
    for (const job of jobs) await repair(job, deps).catch(onError);
  }
  const loop = new Loop(repairAll, { everyMs: SWEEP_MS, onError });
  notifications.on("change", (change) => change === "deleted" && loop.wake());
  loop.wake();
  return () => void loop.stop();
}
