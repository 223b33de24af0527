import { overLimit, QueensideError } from "../queens/errors.js";
import { withCommas } from "../queens/wording.js";
import type { Client } from "./database.js";
import { deleteJobsWhere } from "./end-job.js";
import { Prisma } from "./generated/client.js";

export interface Quota {
  liveJobs: number;
  bytes: number;
}

/** `total` covers every job, and `public` those that only callers without the token asked for. */
export interface Quotas {
  total: Quota;
  public: Quota;
}

interface Claimant {
  id: string;
  isPublic: boolean;
  reservedBytes: number | bigint;
}

interface Usage {
  liveJobs: number;
  bytes: number;
  publicLiveJobs: number;
  publicBytes: number;
}

export class NoSpace extends QueensideError {}

const ADMISSION_LOCK = 51_000_001;

/** Makes admissions take turns until the transaction ends, so that two cannot share one place. */
export async function lockAdmission(client: Client): Promise<void> {
  await client.$executeRaw`SELECT pg_advisory_xact_lock(${ADMISSION_LOCK})`;
}

/** What all jobs but one use. */
async function usageBeside(client: Client, jobId: string): Promise<Usage> {
  const [usage] = await client.$queryRaw<Usage[]>`
    SELECT count(*) FILTER (WHERE live)::int AS "liveJobs",
           count(*) FILTER (WHERE live AND "isPublic")::int AS "publicLiveJobs",
           coalesce(sum(bytes), 0)::float8 AS "bytes",
           coalesce(sum(bytes) FILTER (WHERE "isPublic"), 0)::float8 AS "publicBytes"
    FROM (
      SELECT "isPublic", "finishedAt" IS NULL AS live,
             CASE WHEN "finishedAt" IS NULL THEN "reservedBytes" ELSE "storedBytes" END AS bytes
      FROM "Job" WHERE id <> ${jobId}::uuid
    ) AS job`;
  return usage;
}

/** Finds room for a job to be live, or throws the refusal. Call `lockAdmission` first. */
export async function makeRoom(client: Client, quotas: Quotas, job: Claimant): Promise<void> {
  const usage = await usageBeside(client, job.id);
  if (usage.liveJobs >= quotas.total.liveJobs) throw tooManyJobs("server's", quotas.total);
  if (job.isPublic && usage.publicLiveJobs >= quotas.public.liveJobs) {
    throw tooManyJobs("public's", quotas.public);
  }
  const refusal = await findBytes(client, quotas, job, usage);
  if (refusal) throw refusal;
}

/** Finds room for a job's bytes, at the cost of old public jobs if need be, or says why not. */
export async function findBytes(
  client: Client,
  quotas: Quotas,
  job: Claimant,
  knownUsage?: Usage,
): Promise<QueensideError | null> {
  const usage = knownUsage ?? (await usageBeside(client, job.id));
  const bytes = Number(job.reservedBytes);
  const overTotal = usage.bytes + bytes - quotas.total.bytes;
  const overPublic = job.isPublic ? usage.publicBytes + bytes - quotas.public.bytes : 0;
  const excess = Math.max(overTotal, overPublic);
  if (excess <= 0) return null;
  // A job may be claimed or resumed just before its eviction, so only a new count shows the room.
  if (await evictPublicJobs(client, excess)) return findBytes(client, quotas, job);
  const [whose, quota] = overTotal > 0 ? ["server's", quotas.total] : ["public's", quotas.public];
  return new NoSpace(
    "LIMIT_EXCEEDED",
    `This job needs about ${withCommas(bytes)} bytes, which passes the ${whose} limit of ` +
      `${withCommas(quota.bytes)} stored bytes by ${withCommas(excess)}.`,
  );
}

function tooManyJobs(whose: string, { liveJobs }: Quota): QueensideError {
  return overLimit(`The ${whose} limit of ${liveJobs} live jobs is reached. Wait for one to end.`);
}

/** Tries to delete the oldest finished public jobs that free `bytes`. False if they cannot. */
async function evictPublicJobs(client: Client, bytes: number): Promise<boolean> {
  const oldest = await client.$queryRaw<{ id: string; freed: number }[]>`
    SELECT id, freed FROM (
      SELECT id, "storedBytes", sum("storedBytes") OVER (ORDER BY serial)::float8 AS freed
      FROM "Job" WHERE "isPublic" AND "finishedAt" IS NOT NULL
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
