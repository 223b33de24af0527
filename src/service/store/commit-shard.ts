// A job's commits take turns at its row, so the time that each holds it limits how many threads one
// job can feed. A commit is therefore one call of the database function commit_shard, which is in
// commit-shard.sql: it writes the chunks before it locks the row, and no round trip falls inside
// the lock. A plain statement would not do, since it cannot see what committed while it waited.

import type { Shard, ShardResult } from "../../engine/solver/shard.js";
import { checksumOf } from "./checksum.js";
import type { Database } from "./database.js";
import { type Ending, stopJob } from "./end-job.js";
import { type Job as JobRow, Prisma } from "./generated/client.js";
import { isLive, type JobStatus } from "./job.js";
import { findBytes } from "./make-room.js";
import { notification } from "./notifications.js";
import type { Quotas } from "./quota.js";
import { isOutOfTime, type TimedJob, whyNoMoreTime } from "./solver-time.js";

export interface FinishedShard {
  jobId: string;
  shard: Shard;
  result: ShardResult;
  seconds: number;
}

/** A job as a commit has left it. */
type CommittedJob = TimedJob &
  Pick<JobRow, "id" | "status" | "isPublic" | "sponsor" | "storedBytes" | "reservedBytes">;

type CommittedRow = {
  [Name in keyof CommittedJob]: CommittedJob[Name] extends bigint ? string : CommittedJob[Name];
};

/**
 * Stores a shard's result and everything that follows from it, or nothing. A shard may run twice,
 * but counts once: only the commit that deletes its row goes on. Returns the job's new status, or
 * null if the result was not wanted.
 */
export async function commitShard(
  database: Database,
  finished: FinishedShard,
  quotas: Quotas,
): Promise<JobStatus | null> {
  const [row] = await database.queryPrepared<CommittedRow>("commit", commitStatement(finished));
  if (!row) return null;
  const storedBytes = BigInt(row.storedBytes);
  const job = { ...row, storedBytes, reservedBytes: BigInt(row.reservedBytes) };
  // If the process dies before this, the job's next commit comes to the same verdict.
  const ending = isLive(job) && (await reasonToStop(database, job, finished, quotas));
  if (!ending) return job.status;
  // The verdict may come late: the job has ended, or been given more time, since its commit.
  const noMoreTime = job.secondsLeft === null ? {} : { secondsLeft: { lte: job.secondsLeft } };
  const hasStopped = await database.transaction((client) =>
    stopJob(client, job.id, ending, noMoreTime),
  );
  return hasStopped ? ending.status : job.status;
}

function commitStatement({ jobId, shard, result, seconds }: FinishedShard): Prisma.Sql {
  const { rest, chunks } = result;
  const weightDone = rest.reduce((done, { weight }) => done - weight, shard.weight);
  const change = Prisma.sql`
    CASE WHEN "isDamaged" THEN 'deleted' WHEN status = 'COMPLETED' THEN 'ended' ELSE 'progressed' END`;
  // The chunks' data travels as one value, which Postgres cuts up: an array would travel as text.
  return Prisma.sql`
    SELECT id, kind, status, progress, "isPublic", sponsor, "storedBytes", "reservedBytes",
      "secondsLeft", ${notification(Prisma.sql`${change} || ' ' || id`)}::text
    FROM commit_shard(
      job_id => ${jobId}::uuid,
      shard_start => ${shard.start}::bytea,
      shard_scope => ${shard.scope}::bytea,
      weight_done => ${Math.max(weightDone, 0)}::float8,
      seconds => ${seconds}::float8,
      scaled_count => ${result.scaledCount}::bigint,
      new_tallies => ${result.tallies}::bigint[],
      new_board => ${result.board ?? []}::int[],
      rest_starts => ${rest.map(({ start }) => start)}::bytea[],
      rest_scopes => ${rest.map(({ scope }) => scope)}::bytea[],
      rest_weights => ${rest.map(({ weight }) => weight)}::float8[],
      chunk_starts => ${chunks.map(({ start }) => start)}::bytea[],
      chunk_counts => ${chunks.map(({ boardCount }) => boardCount)}::bigint[],
      chunk_encodings => ${chunks.map(({ encoding }) => encoding)}::smallint[],
      chunk_checksums => ${chunks.map((chunk) => checksumOf(jobId, chunk))}::bigint[],
      chunk_sizes => ${chunks.map(({ data }) => data.length)}::int[],
      chunk_data => ${Buffer.concat(chunks.map(({ data }) => data))}::bytea,
      chunk_tallies => ${Buffer.concat(chunks.flatMap(({ tally }) => tally ?? []))}::bytea
    )`;
}

/** An estimate can be far out, so an unfinished job answers for its real time and size. */
async function reasonToStop(
  database: Database,
  job: CommittedJob,
  { result }: FinishedShard,
  quotas: Quotas,
): Promise<Ending | null> {
  const error = whyNoMoreTime(job);
  if (error) return { status: "FAILED", error };
  // That leaves a search for one board, to which "not found in time" is an answer.
  if (isOutOfTime(job)) return { status: "COMPLETED" };
  const hasOutgrownEstimate = result.chunks.length > 0 && job.storedBytes === job.reservedBytes;
  if (!hasOutgrownEstimate) return null;
  const refusal = await database.transaction((client) => findBytes(client, quotas, job));
  return refusal && { status: "FAILED", error: refusal.message };
}
