// The ways in which a job ends before its last commit, or goes away.

import { jobChecksum } from "./checksum.js";
import type { Client, Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import { isWanted, type JobRequest, removeRequest } from "./job-requests.js";
import { isJobId, isSolved, type Job, LIVE_STATUSES, lockJob, toJob } from "./job.js";
import { notify } from "./notifications.js";
import { asBytes, type ShardId } from "./shards.js";

export type Ending =
  | { status: "CANCELLED"; isAbandoned: boolean }
  | { status: "FAILED"; error: string }
  | { status: "COMPLETED" };

/** Stops a live job that meets `condition`, and keeps what it has finished. False for any other. */
export async function stopJob(
  client: Client,
  id: string,
  ending: Ending,
  condition?: Prisma.JobWhereInput,
): Promise<boolean> {
  const { count } = await client.job.updateMany({
    where: { id, status: { in: LIVE_STATUSES }, ...condition },
    data: { ...ending, finishedAt: new Date(), revision: { increment: 1 } },
  });
  if (count > 0) await notify(client, "ended", id);
  return count > 0;
}

/** Cancels the job for all who asked for it. The public cannot resume it. */
export async function cancelJob(database: Database, id: string): Promise<void> {
  if (!isJobId(id)) return;
  const isAbandoned = false;
  await database.transaction(async (client) => {
    if (await stopJob(client, id, { status: "CANCELLED", isAbandoned })) return;
    await client.job.updateMany({ where: { id, isAbandoned: true }, data: { isAbandoned } });
  });
}

/** Takes a request back, and stops the job if that was the last. False if there was none. */
export async function withdrawFromJob(database: Database, request: JobRequest): Promise<boolean> {
  const { jobId } = request;
  if (!isJobId(jobId)) return false;
  return database.transaction(async (client) => {
    const job = await lockJob(client, jobId);
    if (!job || !(await removeRequest(client, request))) return false;
    await notify(client, "requested", jobId);
    if (job.isPublic && !(await isWanted(client, jobId))) {
      await stopJob(client, jobId, { status: "CANCELLED", isAbandoned: true });
    }
    return true;
  });
}

/** Completes a COUNT with a total that another job has found. Null if it has been deleted. */
export async function completeCount(
  client: Client,
  id: string,
  total: bigint,
): Promise<Job | null> {
  const row = await lockJob(client, id);
  if (!row) return null;
  const job = toJob(row);
  if (isSolved(job) || job.isDamaged) return job;
  await client.shard.deleteMany({ where: { jobId: id } });
  const now = new Date();
  const found = { progress: 1, scaledCount: total * BigInt(row.countScale) };
  const completed = await client.job.update({
    where: { id },
    data: {
      status: "COMPLETED",
      ...found,
      rowChecksum: jobChecksum({ ...row, ...found }),
      shardsChecksum: 0,
      error: null,
      isAbandoned: false,
      startedAt: row.startedAt ?? now,
      finishedAt: now,
    },
  });
  await notify(client, "ended", id);
  return toJob(completed);
}

/** False if the failure came late: the shard has been finished, or given fresh attempts, since. */
export function failJob(
  database: Database,
  { jobId, start }: ShardId,
  maxAttempts: number,
  error: string,
): Promise<boolean> {
  return database.transaction(async (client) => {
    await lockJob(client, jobId);
    const where = { jobId, start: asBytes(start), attempts: { gte: maxAttempts } };
    const isSpent = (await client.shard.count({ where })) > 0;
    return isSpent && stopJob(client, jobId, { status: "FAILED", error });
  });
}

/** False if there is no such job. */
export async function deleteJob(database: Database, id: string): Promise<boolean> {
  if (!isJobId(id)) return false;
  const condition = Prisma.sql`id = ${id}::uuid`;
  return (await database.transaction((client) => deleteJobsWhere(client, condition))) > 0;
}

/** Deletes up to 1,000 jobs that ended before `cutoff`, and returns how many. */
export function deleteJobsEndedBefore(database: Database, cutoff: Date): Promise<number> {
  const condition = Prisma.sql`id IN (
    SELECT id FROM "Job" WHERE "finishedAt" < ${cutoff} LIMIT 1000 FOR UPDATE SKIP LOCKED
  )`;
  return database.transaction((client) => deleteJobsWhere(client, condition));
}

/** Their shards and chunks go with them. */
export async function deleteJobsWhere(client: Client, condition: Prisma.Sql): Promise<number> {
  const rows = await client.$queryRaw<{ id: string }[]>`
    DELETE FROM "Job" WHERE ${condition} RETURNING id`;
  await notify(client, "deleted", ...rows.map(({ id }) => id));
  return rows.length;
}
