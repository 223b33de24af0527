import type { Database } from "./database.js";
import { BYTES } from "./eviction.js";
import type { JobStatus } from "./job.js";

export interface Totals {
  status: JobStatus;
  jobs: number;
  damagedJobs: number;
  storedBytes: number;
  /** What the jobs count against the server's quota, and against the public's. */
  quotaBytes: number;
  publicQuotaBytes: number;
  /** The longest that a live job has gone without a commit, in its present run. */
  stalledSeconds: number;
  /** The estimated solver time that live jobs still need, within their time limits. */
  pendingSeconds: number;
}

/** Even a job that takes no time needs a worker, so a fleet that has scaled to none must see it. */
const LEAST_PENDING_SECONDS = 0.01;

/** A row for each status that some job has. */
export function totalsByStatus(database: Database): Promise<Totals[]> {
  return database.sql<Totals>`
    SELECT status::text, count(*)::int AS jobs,
      count(*) FILTER (WHERE "isDamaged" OR "repairedAt" > now() - interval '1 hour')::int
        AS "damagedJobs",
      sum("storedBytes")::float8 AS "storedBytes",
      sum(${BYTES})::float8 AS "quotaBytes",
      coalesce(sum(${BYTES}) FILTER (WHERE "isPublic"), 0)::float8 AS "publicQuotaBytes",
      greatest(0, extract(epoch FROM now() - min(
        greatest("createdAt", "runStartedAt", "lastCommitAt")
      ) FILTER (WHERE "finishedAt" IS NULL)))::float8 AS "stalledSeconds",
      coalesce(sum(greatest(
        least("estimatedSeconds" * (1 - progress), "secondsLeft"), ${LEAST_PENDING_SECONDS}::float8
      )) FILTER (WHERE "finishedAt" IS NULL), 0) AS "pendingSeconds"
    FROM "Job" GROUP BY status`;
}
