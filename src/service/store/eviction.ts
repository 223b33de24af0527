// When stored bytes run out, finished public jobs make way, since they are cheap to solve again.

import type { Client } from "./database.js";
import { deleteJobsWhere } from "./end-job.js";
import { Prisma } from "./generated/client.js";

/** What a job counts against the quotas. */
export const BYTES = Prisma.sql`
  CASE WHEN "finishedAt" IS NULL THEN "reservedBytes" ELSE "storedBytes" END`;

export interface Eviction {
  /** How many to free. */
  bytes: number;
  /** How many bytes of each sponsor's newest jobs are within its share. */
  share: number;
  /** Who needs the room. Its own jobs may always go. */
  sponsor: string;
  /** Which other sponsors' jobs may go: none, those beyond their share, or any. */
  reach: "own" | "beyond share" | "any";
}

/**
 * Tries to delete finished public jobs that free enough bytes. False if they cannot. Failed jobs go
 * first, then those beyond their sponsor's share, and then the oldest.
 */
export async function evictPublicJobs(client: Client, eviction: Eviction): Promise<boolean> {
  const { bytes, share, sponsor, reach } = eviction;
  const oldest = await client.$queryRaw<{ id: string; freed: number }[]>`
    WITH public_job AS (
      SELECT id, serial, sponsor, status, "finishedAt", "storedBytes",
             sum(${BYTES}) OVER (PARTITION BY sponsor ORDER BY serial DESC) - ${BYTES}
               >= ${share}::float8 AS "isBeyondShare"
      FROM "Job" WHERE "isPublic"
    )
    SELECT id, freed FROM (
      SELECT id, "storedBytes", sum("storedBytes") OVER (
        ORDER BY status = 'FAILED' DESC, "isBeyondShare" DESC, serial
      )::float8 AS freed
      FROM public_job
      WHERE "finishedAt" IS NOT NULL AND (
        sponsor = ${sponsor} OR ${reach === "any"} OR ("isBeyondShare" AND ${reach !== "own"})
      )
    ) AS job
    WHERE freed - "storedBytes" < ${bytes}::float8`;
  if (!oldest.some(({ freed }) => freed >= bytes)) return false;
  // The conditions stand again because a job may have been claimed or resumed since.
  await deleteJobsWhere(
    client,
    Prisma.sql`id = ANY(${oldest.map(({ id }) => id)}::uuid[])
      AND "isPublic" AND "finishedAt" IS NOT NULL`,
  );
  return true;
}
