// A repair throws away all that a damaged job has found, and solves it again under the same id.

import type { Plan } from "../../engine/solver/shard.js";
import { emptyJobBytes, freshResults } from "./admit-job.js";
import { type DamageSighting, markDamaged } from "./damage.js";
import type { Database } from "./database.js";
import type { Job as JobRow } from "./generated/client.js";
import { isLive, type Job, toJob } from "./job.js";
import { notify } from "./notifications.js";
import { insertShards } from "./shards.js";

export const MAX_REPAIRS = 3;
/** Damage to a job that ended longer ago than this is new, and has not come back. */
const SOUND_MS = 24 * 3_600_000;

const KEEPS_COMING_BACK =
  `Its stored results were damaged again after ${MAX_REPAIRS} repairs in a row. ` +
  "Check the database's disk. The mutation solve then starts the job afresh.";

/** The ids of the jobs that wait for a repair. No read would find one that has lost its last shard. */
export async function findDamagedJobs(database: Database): Promise<string[]> {
  const found = await database.sql<DamageSighting & Pick<Job, "isDamaged">>`
    SELECT id, repairs, "isDamaged" FROM "Job" WHERE "isDamaged" OR (
      status IN ('QUEUED', 'RUNNING') AND NOT EXISTS (SELECT FROM "Shard" WHERE "jobId" = id)
    )`;
  for (const job of found) {
    if (!job.isDamaged) await markDamaged(database, job, "its shards are lost");
  }
  return found.map(({ id }) => id);
}

/** A job that was cancelled or had failed stays so, and starts from nothing when it is resumed. */
function nextState(job: Job, { finishedAt }: JobRow): Partial<JobRow> {
  if (!isLive(job)) return { repairs: job.repairs + 1 };
  const hasBeenSound = finishedAt !== null && Date.now() - finishedAt.getTime() > SOUND_MS;
  const repairs = hasBeenSound ? 1 : job.repairs + 1;
  return repairs > MAX_REPAIRS
    ? { status: "FAILED", error: KEEPS_COMING_BACK, finishedAt: new Date(), repairs: 0 }
    : { status: "QUEUED", finishedAt: null, repairs };
}

/**
 * Null if the job has been repaired or deleted meanwhile. No quota applies: the job needs only the
 * room that it had.
 */
export function repairJob(
  database: Database,
  id: string,
  { plan, secondsLeft }: { plan: Plan; secondsLeft: number | null },
): Promise<Job | null> {
  return database.transaction(async (client) => {
    // Stronger than `lockJob`: it also waits for commits that are still writing their chunks.
    await client.$executeRaw`SELECT FROM "Job" WHERE id = ${id}::uuid FOR UPDATE`;
    const row = await client.job.findUnique({ where: { id, isDamaged: true } });
    if (!row) return null;
    const damaged = toJob(row);

    await client.chunk.deleteMany({ where: { jobId: id } });
    await client.shard.deleteMany({ where: { jobId: id } });
    await insertShards(client, id, plan.shards);
    const now = new Date();
    const repaired = await client.job.update({
      where: { id },
      data: {
        ...freshResults({ ...row, n: damaged.problem.n }, plan),
        ...nextState(damaged, row),
        isDamaged: false,
        repairedAt: now,
        revision: { increment: 1 },
        storedBytes: emptyJobBytes(row.problem),
        secondsLeft,
        runStartedAt: now,
        runStartProgress: 0,
        traceContext: null,
      },
    });
    // Whoever has cached the job's boards must forget them, as after a deletion.
    await notify(client, "deleted", id);
    if (isLive(damaged) && !isLive(repaired)) await notify(client, "ended", id);
    return toJob(repaired);
  });
}
