import { repairJob } from "../store/damage.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import type { Quotas } from "../store/quota.js";
import { type Budget, type Solver, termsOf } from "./budget.js";
import type { Dispatcher } from "./dispatcher.js";
import { firstAffordable } from "./refusals.js";

export interface RepairDeps {
  database: Database;
  notifications: JobNotifications;
  dispatcher: Dispatcher;
  solver: Solver;
  quotas: Quotas;
}

/**
 * Solves a damaged job again, for any caller who could have started it. Callers cannot cause damage,
 * so the public may repair a job of the admin's too, which stays the admin's. Null if it is deleted.
 */
export async function repair(deps: RepairDeps, job: Job, budget: Budget): Promise<Job | null> {
  const { database, notifications, dispatcher, solver, quotas } = deps;
  await firstAffordable(solver, budget, job.problem, [job.kind]);
  const plan = await solver.planJob(job.problem, job.kind);
  const { secondsLeft } = termsOf({ ...budget, isPublic: job.isPublic }, job.kind);
  const repaired = await repairJob(database, job.id, { plan, secondsLeft }, quotas);
  dispatcher.dispatch(job.id);
  await notifications.spreadDeletion(job.id);
  return repaired;
}
