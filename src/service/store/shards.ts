// A shard may start once its `notBefore` has passed. That one time serves both as the delay before
// a retry and as the lease of the worker that runs it. It is always by the database's clock.

import type { Shard } from "../../engine/solver/shard.js";
import type { Client, Database } from "./database.js";
import { type Job as JobRow, Prisma } from "./generated/client.js";
import { notify } from "./notifications.js";

export interface ShardId {
  jobId: string;
  start: Uint8Array;
}

export interface StartedShard {
  /** Its problem is still text. */
  job: Pick<JobRow, "id" | "kind" | "planVersion" | "problem" | "status" | "traceContext"> & {
    /** Since it was started or resumed. Nearly all changes are commits. */
    changesInRun: number;
  };
  shard: Shard;
  /** This attempt included. */
  attempts: number;
}

type StartedRow = StartedShard["job"] & Shard & { attempts: number };

/** How long a shard waits for a worker that has gone silent. */
export const LEASE_MS = 5_000;

export const IS_DUE = Prisma.sql`("notBefore" IS NULL OR "notBefore" <= now())`;

export const fromNow = (ms: number): Prisma.Sql =>
  Prisma.sql`now() + make_interval(secs => ${ms / 1000})`;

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

/**
 * Leases a shard, and counts an attempt before it runs, so that one which kills its process counts
 * too. Null if the shard is finished, is running or must wait, or if its job is not live.
 */
export async function startShard(database: Database, id: ShardId): Promise<StartedShard | null> {
  const [row] = await database.sql<StartedRow>`
    UPDATE "Shard" SET attempts = attempts + 1, "notBefore" = ${fromNow(LEASE_MS)}
    FROM "Job"
    WHERE "jobId" = ${id.jobId}::uuid AND start = ${id.start} AND ${IS_DUE}
      AND id = "jobId" AND status IN ('QUEUED', 'RUNNING')
    RETURNING start, scope, weight, attempts, mirrored, id, kind, "planVersion", problem, status,
      "traceContext",
      CASE status WHEN 'RUNNING' THEN revision - "runStartRevision" ELSE 0 END AS "changesInRun"`;
  if (!row) return null;
  const { start, scope, weight, attempts, mirrored, ...job } = row;
  if (job.status === "QUEUED") await markRunning(database, job.id);
  return { job, shard: { start, scope, weight, mirrored }, attempts };
}

export function renewLeases(database: Database, ids: ShardId[]): Promise<void> {
  const change = Prisma.sql`"notBefore" = greatest("notBefore", ${fromNow(LEASE_MS)})`;
  return updateShards(database, ids, change);
}

/** Hands back shards that a worker will not finish, and the attempts that they were charged. */
export function releaseShards(database: Database, ids: ShardId[], delayMs = 0): Promise<void> {
  const notBefore = delayMs > 0 ? fromNow(delayMs) : Prisma.sql`NULL`;
  const change = Prisma.sql`"notBefore" = ${notBefore}, attempts = greatest(attempts - 1, 0)`;
  return updateShards(database, ids, change);
}

export function postponeShard(database: Database, id: ShardId, ms: number): Promise<void> {
  return updateShards(database, [id], Prisma.sql`"notBefore" = ${fromNow(ms)}`);
}

/** Passes over a locked row, which is being committed, deleted or given a fresh start. */
async function updateShards(database: Database, ids: ShardId[], change: Prisma.Sql): Promise<void> {
  if (ids.length === 0) return;
  await database.sql`
    UPDATE "Shard" SET ${change} WHERE ("jobId", start) IN (
      SELECT "jobId", start FROM "Shard" JOIN unnest(
        ${ids.map(({ jobId }) => jobId)}::uuid[], ${ids.map(({ start }) => start)}::bytea[]
      ) AS wanted ("jobId", start) USING ("jobId", start)
      FOR UPDATE OF "Shard" SKIP LOCKED
    )`;
}

function markRunning(database: Database, id: string): Promise<void> {
  return database.query(async (client) => {
    await client.$executeRaw`
      UPDATE "Job"
      SET status = 'RUNNING', revision = revision + 1, "startedAt" = coalesce("startedAt", now()),
          "runStartedAt" = now(), "runStartProgress" = progress, "runStartRevision" = revision + 1
      WHERE id = ${id}::uuid AND status = 'QUEUED'`;
    await notify(client, "progressed", id);
  });
}
