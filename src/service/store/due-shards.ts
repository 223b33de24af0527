// Which shards should be in the queue. Only as many are chosen as the workers can soon take, so
// the cost of dispatching follows the fleet, and not the number of jobs that wait.

import { JOB_KINDS, type JobKind } from "../../engine/queens/goals.js";
import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import { IS_DUE, type ShardId } from "./shards.js";

export interface DueShard extends ShardId {
  /** True for the first shard of a job that has not started, unless its caller has many. */
  opensJob: boolean;
  /** True if the job is so small that this shard is all of it, on the same condition. */
  isWholeJob: boolean;
}

export interface ShardChoice {
  /** How many shards to give at most. */
  limit: number;
  /** Only so many of a job's first shards are looked at, running ones included. */
  window: number;
  /** Jobs that have just become live, and go first this once. */
  newJobIds: string[];
}

/** With more live jobs than this, a public caller's new ones wait behind others' shards. */
const FEW_JOBS = 2;

interface DueRow extends ShardId {
  kind: JobKind;
  weight: number;
  isFirst: boolean;
  mayGoAhead: boolean;
}

/**
 * Shards that may start now. Callers take turns, and each caller's jobs take turns within that. In
 * both, the one that has waited longest goes first.
 */
export async function dueShards(database: Database, choice: ShardChoice): Promise<DueShard[]> {
  const { limit, window, newJobIds } = choice;
  const dueOfJob = Prisma.sql`
    SELECT start, weight FROM (
      SELECT start, weight, "notBefore" FROM "Shard"
      WHERE "jobId" = job.id ORDER BY start LIMIT ${window}
    ) AS shard WHERE ${IS_DUE} ORDER BY start`;
  const rows = await database.sql<DueRow>`
    WITH live AS (
      SELECT id, kind, status, sponsor, serial, is_new,
        row_number() OVER (own ORDER BY is_new DESC, "lastCommitAt" NULLS FIRST, serial) AS own_turn,
        max("lastCommitAt") OVER own AS last_served,
        NOT "isPublic" OR count(*) OVER own <= ${FEW_JOBS} AS "mayGoAhead"
      FROM "Job", LATERAL (SELECT id = ANY(${newJobIds}::uuid[]) AS is_new) AS news
      WHERE status IN ('QUEUED', 'RUNNING')
      WINDOW own AS (PARTITION BY sponsor)
    ), chosen AS (
      SELECT job.* FROM (
        SELECT *,
          row_number() OVER (ORDER BY own_turn, is_new DESC, last_served NULLS FIRST, serial) AS turn
        FROM live ORDER BY turn
      ) AS job, LATERAL (${dueOfJob} LIMIT 1) AS first_due
      ORDER BY turn LIMIT ${limit}
    )
    SELECT id AS "jobId", start, weight, kind, "mayGoAhead",
      status = 'QUEUED' AND place = 1 AS "isFirst"
    FROM (SELECT *, count(*) OVER (PARTITION BY sponsor) AS own_jobs FROM chosen) AS job, LATERAL (
      SELECT *, row_number() OVER (ORDER BY start) AS place
      FROM (${dueOfJob} LIMIT ceil(${limit}::float8 / own_jobs)) AS share
    ) AS shard
    ORDER BY row_number() OVER (PARTITION BY sponsor ORDER BY place, turn), turn LIMIT ${limit}`;
  return rows.map(({ jobId, start, kind, weight, isFirst, mayGoAhead }) => ({
    jobId,
    start,
    opensJob: mayGoAhead && isFirst,
    // A search for one board starts as one shard, however long it will take.
    isWholeJob: mayGoAhead && weight === 1 && JOB_KINDS[kind].isExhaustive,
  }));
}
