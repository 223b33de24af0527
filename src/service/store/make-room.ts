// Counts what jobs use, and carries out what quota.ts decides.

import type { QueensideError } from "../../engine/queens/errors.js";
import type { Client } from "./database.js";
import { BYTES, evictPublicJobs } from "./eviction.js";
import { type Applicant, decideRoom, type Quotas, type Usage } from "./quota.js";

const ADMISSION_LOCK = 51_000_001;

/** Makes admissions take turns until the transaction ends, so that two cannot share one place. */
export async function lockAdmission(client: Client): Promise<void> {
  await client.$executeRaw`SELECT pg_advisory_xact_lock(${ADMISSION_LOCK})`;
}

/** What all jobs but one use. */
async function usageBeside(client: Client, job: Applicant): Promise<Usage> {
  const [usage] = await client.$queryRaw<Usage[]>`
    SELECT count(*) FILTER (WHERE live)::int AS "liveJobs",
           count(*) FILTER (WHERE live AND "isPublic")::int AS "publicLiveJobs",
           count(*) FILTER (WHERE live AND own)::int AS "ownLiveJobs",
           count(DISTINCT sponsor) FILTER (WHERE live AND "isPublic" AND NOT own)::int
             AS "otherSponsors",
           coalesce(sum(bytes), 0)::float8 AS "bytes",
           coalesce(sum(bytes) FILTER (WHERE "isPublic"), 0)::float8 AS "publicBytes",
           coalesce(sum(bytes) FILTER (WHERE live AND own), 0)::float8 AS "ownLiveBytes"
    FROM (
      SELECT "isPublic", sponsor, "finishedAt" IS NULL AS live, ${BYTES} AS bytes,
             "isPublic" = ${job.isPublic} AND sponsor = ${job.sponsor ?? ""} AS own
      FROM "Job" WHERE id <> ${job.id}::uuid
    ) AS job`;
  return usage;
}

/** Finds room for a job to be live, or throws the refusal. Call `lockAdmission` first. */
export async function makeRoom(client: Client, quotas: Quotas, job: Applicant): Promise<void> {
  const refusal = await findBytes(client, quotas, job, { becomesLive: true });
  if (refusal) throw refusal;
}

/** Finds room for a job's bytes, at the cost of old public jobs if need be, or says why not. */
export async function findBytes(
  client: Client,
  quotas: Quotas,
  job: Applicant,
  { becomesLive = false } = {},
): Promise<QueensideError | null> {
  const { eviction, refusal } = decideRoom(
    quotas,
    await usageBeside(client, job),
    job,
    becomesLive,
  );
  // A job may be claimed or resumed just before its eviction, so only a new count shows the room.
  if (eviction && (await evictPublicJobs(client, eviction))) return findBytes(client, quotas, job);
  return refusal;
}
