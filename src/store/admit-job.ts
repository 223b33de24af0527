// The two ways in which a job becomes live.

import { randomUUID } from "node:crypto";
import type { JobKind } from "../queens/goals.js";
import { problemToText } from "../queens/problem-text.js";
import type { Problem } from "../queens/problem.js";
import { type Plan, PLAN_VERSION } from "../solver/shard.js";
import type { Database } from "./database.js";
import { isLive, isSolved, type Job, lockJob, problemKey, toJob } from "./job.js";
import { lockAdmission, makeRoom, type Quotas } from "./quota.js";
import { insertShards } from "./shards.js";

/** On whose behalf a job runs. */
export interface Terms {
  isPublic: boolean;
  secondsLeft: number | null;
}

export interface NewJob extends Terms {
  problem: Problem;
  kind: JobKind;
  plan: Plan;
  estimatedBytes: number;
}

/** What a job's own row counts against the quotas, so that empty jobs cannot pile up for free. */
const JOB_ROW_BYTES = 4096;

/** Null if another request has made the same job first. */
export function createJob(database: Database, draft: NewJob, quotas: Quotas): Promise<Job | null> {
  const { problem, kind, plan, isPublic, secondsLeft } = draft;
  const id = randomUUID();
  const identity = { problemKey: problemKey(problem), kind };
  const text = problemToText(problem);
  const storedBytes = JOB_ROW_BYTES + text.length;
  const reservedBytes = storedBytes + Math.ceil(draft.estimatedBytes);

  return database.transaction(async (client) => {
    await lockAdmission(client);
    if (await client.job.findFirst({ where: identity, select: { id: true } })) return null;
    await makeRoom(client, quotas, { id, isPublic, reservedBytes });
    const row = await client.job.create({
      data: {
        ...identity,
        id,
        problem: text,
        n: problem.n,
        planVersion: PLAN_VERSION,
        mirrored: plan.mirrored,
        countScale: plan.countScale,
        isPublic,
        secondsLeft,
        storedBytes,
        reservedBytes,
      },
    });
    await insertShards(client, id, plan.shards);
    return toJob(row);
  });
}

/** Queues a stopped job again, with fresh attempts. Null if it has been deleted. */
export function resumeJob(
  database: Database,
  id: string,
  { isPublic, secondsLeft }: Terms,
  quotas: Quotas,
): Promise<Job | null> {
  return database.transaction(async (client) => {
    await lockAdmission(client);
    const row = await lockJob(client, id);
    if (!row) return null;
    if (isLive(row) || isSolved(row)) return toJob(row);

    const resumed = await client.job.update({
      where: { id },
      data: { status: "QUEUED", error: null, finishedAt: null, runStartedAt: null, secondsLeft },
    });
    // It is live by now, so it cannot be evicted to make room for itself.
    await makeRoom(client, quotas, { ...row, isPublic });
    await client.shard.updateMany({ where: { jobId: id }, data: { attempts: 0, notBefore: null } });
    return toJob(resumed);
  });
}

/** Takes a public job out of the public's quota and past the reach of eviction. */
export async function claimJob(database: Database, id: string, terms: Terms): Promise<Job | null> {
  const [row] = await database.query((client) =>
    client.job.updateManyAndReturn({ where: { id }, data: terms }),
  );
  return row ? toJob(row) : null;
}
