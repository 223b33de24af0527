import type { Shard } from "../solver/shard.js";
import type { Client, Database } from "./database.js";
import { type Job, LIVE_STATUSES, toJob } from "./job.js";
import { notify } from "./notifications.js";

export interface ShardId {
  jobId: string;
  start: Uint8Array;
}

export interface DueShard extends ShardId {
  /** True for the first shard of a job that has not started. */
  opensJob: boolean;
}

export interface StartedShard {
  job: Job;
  shard: Shard;
  /** This attempt included. */
  attempts: number;
}

/** Prisma's types want bytes on a plain ArrayBuffer, which ours always are. */
export const asBytes = (bytes: Uint8Array): Uint8Array<ArrayBuffer> =>
  bytes as Uint8Array<ArrayBuffer>;

export async function insertShards(client: Client, jobId: string, shards: Shard[]): Promise<void> {
  if (shards.length === 0) return;
  await client.shard.createMany({
    data: shards.map(({ start, scope, weight }) => ({
      jobId,
      start: asBytes(start),
      scope: asBytes(scope),
      weight,
    })),
  });
}

/** Of each live job's first `window` shards, those that may run now. Null stands for every job. */
export function dueShards(
  database: Database,
  window: number,
  jobIds: string[] | null,
): Promise<DueShard[]> {
  return database.query(
    (client) => client.$queryRaw<DueShard[]>`
      SELECT job.id AS "jobId", shard.start, job.status = 'QUEUED' AND place = 1 AS "opensJob"
      FROM "Job" AS job, LATERAL (
        SELECT start, "notBefore", row_number() OVER (ORDER BY start) AS place
        FROM "Shard" WHERE "jobId" = job.id ORDER BY start LIMIT ${window}
      ) AS shard
      WHERE job.status IN ('QUEUED', 'RUNNING')
        AND (${jobIds}::uuid[] IS NULL OR job.id = ANY(${jobIds}::uuid[]))
        AND ("notBefore" IS NULL OR "notBefore" <= ${new Date()})
      ORDER BY place, job.serial`,
  );
}

/**
 * Counts an attempt before it runs, so that one which kills its process counts too. Null if the
 * shard is finished or must wait, or its job is not live.
 */
export async function startShard(database: Database, id: ShardId): Promise<StartedShard | null> {
  const [row] = await database.query((client) =>
    client.shard.updateManyAndReturn({
      where: {
        jobId: id.jobId,
        start: asBytes(id.start),
        job: { status: { in: LIVE_STATUSES } },
        OR: [{ notBefore: null }, { notBefore: { lte: new Date() } }],
      },
      data: { attempts: { increment: 1 } },
    }),
  );
  if (!row) return null;
  const job = await database.query((client) => client.job.findUnique({ where: { id: id.jobId } }));
  if (!job) return null;
  if (job.status === "QUEUED") await markRunning(database, job.id);
  const { start, scope, weight, attempts } = row;
  return { job: toJob(job), shard: { start, scope, weight }, attempts };
}

export async function postponeShard(database: Database, id: ShardId, until: Date): Promise<void> {
  await database.query((client) =>
    client.shard.updateMany({
      where: { jobId: id.jobId, start: asBytes(id.start) },
      data: { notBefore: until },
    }),
  );
}

function markRunning(database: Database, id: string): Promise<void> {
  const now = new Date();
  return database.query(async (client) => {
    await client.$executeRaw`
      UPDATE "Job"
      SET status = 'RUNNING', revision = revision + 1, "startedAt" = coalesce("startedAt", ${now}),
          "runStartedAt" = ${now}, "runStartProgress" = progress
      WHERE id = ${id}::uuid AND status = 'QUEUED'`;
    await notify(client, "progressed", id);
  });
}
