// A read that finds damage only marks the job, whose sound chunks stay readable. The next request
// for the job solves it again, under the same id.

import { QueensideError } from "../../engine/queens/errors.js";
import { type Plan, PLAN_VERSION } from "../../engine/solver/shard.js";
import { saveTraceContext } from "../tracing/trace-context.js";
import { emptyJobBytes } from "./admit-job.js";
import type { Database } from "./database.js";
import { isLive, isSolved, type Job, toJob } from "./job.js";
import { lockAdmission, makeRoom } from "./make-room.js";
import { notify } from "./notifications.js";
import type { Quotas } from "./quota.js";
import { insertShards } from "./shards.js";

export class DamagedJob extends QueensideError {
  constructor(
    readonly jobId: string,
    fault: string,
    options?: ErrorOptions,
  ) {
    const message =
      `The stored boards of job ${jobId} are damaged: ${fault}. ` +
      "Ask for the job again with the mutation solve, which repairs it.";
    super("INTERNAL_SERVER_ERROR", message, undefined, options);
  }
}

/** Returns the error for the reader, also if the database takes no writes just now. */
export async function markDamaged(
  database: Database,
  id: string,
  fault: string,
): Promise<DamagedJob> {
  try {
    await database.query((client) =>
      client.job.updateMany({ where: { id, isDamaged: false }, data: { isDamaged: true } }),
    );
    return new DamagedJob(id, fault);
  } catch (cause) {
    return new DamagedJob(id, fault, { cause });
  }
}

/** What a job has found so far, at its start. */
const NOTHING_FOUND = { scaledCount: 0, progress: 0, readable: 0, tallies: [] };

/**
 * Throws away a damaged job's results, and queues all its shards. A job that has been stopped must
 * be resumed first. Null if the job has been deleted.
 */
export function repairJob(
  database: Database,
  id: string,
  { plan, secondsLeft }: { plan: Plan; secondsLeft: number | null },
  quotas: Quotas,
): Promise<Job | null> {
  const traceContext = saveTraceContext();
  return database.transaction(async (client) => {
    await lockAdmission(client);
    // Stronger than `lockJob`: it also waits for commits that are still writing their chunks.
    await client.$executeRaw`SELECT FROM "Job" WHERE id = ${id}::uuid FOR UPDATE`;
    const row = await client.job.findUnique({ where: { id } });
    if (!row) return null;
    if (!row.isDamaged || !(isLive(row) || isSolved(row))) return toJob(row);

    await client.chunk.deleteMany({ where: { jobId: id } });
    await client.shard.deleteMany({ where: { jobId: id } });
    await insertShards(client, id, plan.shards);
    const repaired = await client.job.update({
      where: { id },
      data: {
        ...NOTHING_FOUND,
        status: "QUEUED",
        isDamaged: false,
        revision: { increment: 1 },
        planVersion: PLAN_VERSION,
        mirrored: plan.mirrored,
        storedBytes: emptyJobBytes(row.problem),
        secondsLeft,
        runStartedAt: new Date(),
        finishedAt: null,
        traceContext,
      },
    });
    await makeRoom(client, quotas, repaired);
    // Whoever has cached the job's boards must forget them, as after a deletion.
    await notify(client, "deleted", id);
    return toJob(repaired);
  });
}
