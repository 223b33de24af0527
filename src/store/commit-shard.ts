import { JOB_KINDS } from "../queens/goals.js";
import type { Shard, ShardResult } from "../solver/shard.js";
import { appendChunks } from "./chunks.js";
import type { Client, Database } from "./database.js";
import type { Job as JobRow } from "./generated/client.js";
import { hasBoards, isLive, type JobStatus, lockJob } from "./job.js";
import { notify } from "./notifications.js";
import { findBytes, type Quotas } from "./quota.js";
import { asBytes, insertShards } from "./shards.js";

export interface FinishedShard {
  jobId: string;
  shard: Shard;
  result: ShardResult;
  seconds: number;
}

/** Weights are estimates, and their sum is inexact: only the last commit may bring progress to 1. */
const ALMOST_DONE = 0.9999;

/**
 * Stores a shard's result and everything that follows from it, or nothing. A shard may run twice,
 * but counts once: only the commit that deletes its row goes on. Returns the job's new status, or
 * null if the result was not wanted.
 */
export function commitShard(
  database: Database,
  finished: FinishedShard,
  quotas: Quotas,
): Promise<JobStatus | null> {
  const { jobId, shard, result } = finished;
  return database.transaction(async (client) => {
    const job = await lockJob(client, jobId);
    if (!job || !isLive(job)) return null;
    const { count } = await client.shard.deleteMany({
      where: { jobId, start: asBytes(shard.start) },
    });
    if (count === 0) return null;

    if (result.board) await client.shard.deleteMany({ where: { jobId } });
    else await insertShards(client, jobId, result.rest);
    const next = await client.shard.findFirst({
      where: { jobId },
      orderBy: { start: "asc" },
      select: { start: true },
    });
    const readable = hasBoards(job)
      ? await appendChunks(client, job, { start: shard.start, chunks: result.chunks }, next?.start)
      : job.readable;

    const totals = totalsAfter(job, finished);
    const ending = next
      ? await reasonToStop(client, job, totals, quotas)
      : ({ status: "COMPLETED", progress: 1 } as const);
    await client.job.updateMany({
      where: { id: jobId },
      data: { ...totals, readable, ...(ending && { ...ending, finishedAt: new Date() }) },
    });
    await notify(client, ending ? "ended" : "progressed", jobId);
    return ending?.status ?? job.status;
  });
}

type Totals = Pick<
  JobRow,
  "scaledCount" | "progress" | "tallies" | "board" | "storedBytes" | "reservedBytes" | "secondsLeft"
>;

function totalsAfter(job: JobRow, { shard, result, seconds }: FinishedShard): Totals {
  const weightDone = result.rest.reduce((rest, { weight }) => rest - weight, shard.weight);
  const storedBytes = result.chunks.reduce(
    (bytes, { data }) => bytes + BigInt(data.length),
    job.storedBytes,
  );
  return {
    scaledCount: job.scaledCount + result.scaledCount,
    progress: Math.min(job.progress + Math.max(weightDone, 0), ALMOST_DONE),
    tallies: Array.from(
      { length: Math.max(job.tallies.length, result.tallies.length) },
      (_, i) => (job.tallies[i] ?? 0n) + BigInt(result.tallies[i] ?? 0),
    ),
    board: result.board ?? [],
    storedBytes,
    reservedBytes: storedBytes > job.reservedBytes ? storedBytes : job.reservedBytes,
    secondsLeft: job.secondsLeft === null ? null : job.secondsLeft - seconds,
  };
}

/** An estimate can be far out, so an unfinished job answers for its real time and size. */
async function reasonToStop(
  client: Client,
  job: JobRow,
  totals: Totals,
  quotas: Quotas,
): Promise<{ status: JobStatus; error?: string } | null> {
  if (totals.secondsLeft !== null && totals.secondsLeft <= 0) {
    if (!JOB_KINDS[job.kind].isExhaustive) return { status: "COMPLETED" };
    return {
      status: "FAILED",
      error: "The job used up the solver time allowed without the token.",
    };
  }
  if (totals.reservedBytes === job.reservedBytes) return null;
  const refusal = await findBytes(client, quotas, { ...job, ...totals });
  return refusal && { status: "FAILED", error: refusal.message };
}
