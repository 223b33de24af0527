// The ways in which a job ends before its last commit, or goes away.

import type { Client, Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import { isJobId, LIVE_STATUSES } from "./job.js";
import { notify } from "./notices.js";

type Verdict = { status: "CANCELLED" } | { status: "FAILED"; error: string };

/** Stops a live job and keeps what it has finished. Any other job stays as it is. */
export async function stopJob(database: Database, id: string, verdict: Verdict): Promise<void> {
  if (!isJobId(id)) return;
  await database.transaction(async (client) => {
    const { count } = await client.job.updateMany({
      where: { id, status: { in: LIVE_STATUSES } },
      data: { ...verdict, finishedAt: new Date(), revision: { increment: 1 } },
    });
    if (count > 0) await notify(client, "ended", id);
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
