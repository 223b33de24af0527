// Which shards should be in the queue. Only as many are chosen as the workers can soon take, so
// the cost of dispatching follows the fleet, and not the number of jobs that wait.

import { JOB_KINDS, type JobKind } from "../queens/goals.js";
import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import { IS_DUE, type ShardId } from "./shards.js";

export interface DueShard extends ShardId {
  /** True for the first shard of a job that has not started. */
  opensJob: boolean;
  /** True if the job is so small that this shard is all of it. */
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

type DueRow = Omit<DueShard, "isWholeJob"> & { kind: JobKind; weight: number };

/** Shards that may start now. Jobs take turns: the one that has waited longest goes first. */
export async function dueShards(database: Database, choice: ShardChoice): Promise<DueShard[]> {
  const { limit, window, newJobIds } = choice;
  const dueOfJob = Prisma.sql`
    SELECT start, weight FROM (
      SELECT start, weight, "notBefore" FROM "Shard"
      WHERE "jobId" = job.id ORDER BY start LIMIT ${window}
    ) AS shard WHERE ${IS_DUE} ORDER BY start`;
  const rows = await database.query(
    (client) => client.$queryRaw<DueRow[]>`
      WITH chosen AS (
        SELECT job.* FROM (
          SELECT id, kind, status, row_number() OVER (
            ORDER BY id = ANY(${newJobIds}::uuid[]) DESC, "lastCommitAt" NULLS FIRST, serial
          ) AS turn
          FROM "Job" WHERE status IN ('QUEUED', 'RUNNING') ORDER BY turn
        ) AS job, LATERAL (${dueOfJob} LIMIT 1) AS first_due
        ORDER BY turn LIMIT ${limit}
      )
      SELECT id AS "jobId", start, weight, kind, status = 'QUEUED' AND place = 1 AS "opensJob"
      FROM chosen AS job, LATERAL (
        SELECT *, row_number() OVER (ORDER BY start) AS place FROM (
          ${dueOfJob} LIMIT (SELECT ceil(${limit}::float8 / greatest(count(*), 1)) FROM chosen)
        ) AS share
      ) AS shard
      ORDER BY place, turn LIMIT ${limit}`,
  );
  // A search for one board starts as one shard, however long it will take.
  return rows.map(({ kind, weight, ...shard }) => ({
    ...shard,
    isWholeJob: weight === 1 && JOB_KINDS[kind].isExhaustive,
  }));
}
