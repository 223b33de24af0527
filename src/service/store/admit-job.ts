// The ways in which a caller gets a job: by making, joining or resuming it.

import { randomUUID } from "node:crypto";
import { type Caller, GUEST_PREFIX } from "../callers/caller.js";
import { digest } from "../callers/tokens.js";
import { JOB_KINDS, type JobKind } from "../../engine/queens/goals.js";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { type Plan, PLAN_VERSION } from "../../engine/solver/shard.js";
import { saveTraceContext } from "../tracing/trace-context.js";
import { type JobContent, jobChecksum, shardsChecksum } from "./checksum.js";
import type { Client, Database } from "./database.js";
import { completeCount } from "./end-job.js";
import type { Job as JobRow } from "./generated/client.js";
import { addRequest, forgetOldGuests } from "./job-requests.js";
import { isLive, isSolved, type Job, lockJob, NOTHING_FOUND, problemKey, toJob } from "./job.js";
import { findBytes, lockAdmission, makeRoom } from "./make-room.js";
import { notify } from "./notifications.js";
import type { Quotas } from "./quota.js";
import { insertShards } from "./shards.js";
import { secondsFor } from "./solver-time.js";

export interface NewJob {
  caller: Caller;
  problem: Problem;
  kind: JobKind;
  plan: Plan;
  estimatedBytes: number;
  /** Left out for a job that needs no work. */
  estimatedSeconds?: number;
  /** For a COUNT whose answer is known. The job is complete from the start, and never live. */
  total?: bigint;
}

/** What a job's own row counts against the quotas, so that empty jobs cannot pile up for free. */
export const emptyJobBytes = (problemText: string): number => 4096 + problemText.length;

/** Queens, blocked squares or regions may be a puzzle that its maker has not published. */
const isListed = ({ queens, blocked, regions }: Problem): boolean =>
  queens.length === 0 && blocked.length === 0 && !regions;

/** The columns of a job that has all of this plan still to do. */
export function freshResults(
  {
    id,
    kind,
    problem,
    problemKey,
    n,
  }: Pick<JobRow, "id" | "kind" | "problem" | "problemKey" | "n">,
  { mirrored, countScale, shards }: Plan,
): JobContent & Pick<JobRow, "planVersion" | "rowChecksum" | "shardsChecksum"> {
  const content = { id, kind, problem, problemKey, n, mirrored, countScale, ...NOTHING_FOUND };
  const checksums = { rowChecksum: jobChecksum(content), shardsChecksum: shardsChecksum(shards) };
  return { ...content, ...checksums, planVersion: PLAN_VERSION };
}

/** The columns that say on whose behalf a job runs. `sponsor` is the public caller whose share it uses. */
function columnsFor(
  { key, budget }: Caller,
  kind: JobKind,
): Pick<JobRow, "isPublic" | "sponsor" | "secondsLeft"> {
  const { isPublic } = budget;
  const sponsor = isPublic ? digest(key).slice(0, 8) : "";
  return { isPublic, sponsor, secondsLeft: secondsFor(budget, kind) };
}

/** Null if another request has made the same job first. */
export function createJob(database: Database, draft: NewJob, quotas: Quotas): Promise<Job | null> {
  const { caller, problem, kind, plan, total } = draft;
  const columns = columnsFor(caller, kind);
  const id = randomUUID();
  const identity = { problemKey: problemKey(problem), kind };
  const text = problemToText(problem);
  const storedBytes = emptyJobBytes(text);
  const reservedBytes = storedBytes + Math.ceil(draft.estimatedBytes);
  const traceContext = saveTraceContext();

  return database.transaction(async (client) => {
    await lockAdmission(client);
    if (await client.job.findFirst({ where: identity, select: { id: true } })) return null;
    const claim = { ...columns, id, reservedBytes };
    if (total === undefined) await makeRoom(client, quotas, claim);
    else {
      const refusal = await findBytes(client, quotas, claim);
      if (refusal) throw refusal;
    }
    const row = await client.job.create({
      data: {
        ...freshResults({ ...identity, id, problem: text, n: problem.n }, plan),
        ...columns,
        isListed: isListed(problem),
        storedBytes,
        reservedBytes,
        estimatedSeconds: draft.estimatedSeconds,
        traceContext,
      },
    });
    await insertShards(client, id, plan.shards);
    await recordRequest(client, id, caller);
    return total === undefined ? toJob(row) : completeCount(client, id, total);
  });
}

/**
 * Adds the caller to those who want a job that is live or solved. A job that has stopped is returned
 * as it is, and one that has been deleted as null.
 */
export function joinJob(database: Database, id: string, caller: Caller): Promise<Job | null> {
  return database.transaction(async (client) => {
    const row = await lockJob(client, id);
    if (!row) return null;
    return isStopped(row) ? toJob(row) : join(client, row, caller);
  });
}

/**
 * Queues a stopped job again, with fresh attempts. Null if it has been deleted. A refusal, by `check`
 * or by the quotas, leaves the job as it was.
 */
export function resumeJob(
  database: Database,
  id: string,
  caller: Caller,
  quotas: Quotas,
  check?: (stopped: Job) => void,
): Promise<Job | null> {
  const traceContext = saveTraceContext();
  return database.transaction(async (client) => {
    await lockAdmission(client);
    const row = await lockJob(client, id);
    if (!row) return null;
    if (!isStopped(row)) return join(client, row, caller);
    check?.(toJob(row));

    const columns = columnsFor(caller, row.kind);
    // Asking again buys the public no more solver time, except for a new search for one board.
    const keepsTime = columns.isPublic && (row.isAbandoned || JOB_KINDS[row.kind].isExhaustive);
    const { secondsLeft } = keepsTime ? row : columns;
    const newRun = { runStartedAt: new Date(), runStartProgress: row.progress };
    const fresh = { ...newRun, error: null, finishedAt: null, isAbandoned: false };
    const resumed = await client.job.update({
      where: { id },
      data: { ...fresh, ...columns, status: "QUEUED", secondsLeft, traceContext },
    });
    // It is live by now, so it cannot be evicted to make room for itself.
    await makeRoom(client, quotas, resumed);
    await client.shard.updateMany({ where: { jobId: id }, data: { attempts: 0, notBefore: null } });
    return join(client, resumed, caller);
  });
}

/** The admin's request takes a job out of the public's quota and past the reach of eviction. */
async function join(client: Client, row: JobRow, caller: Caller): Promise<Job> {
  const { id } = row;
  await recordRequest(client, id, caller);
  if (caller.requester.startsWith(GUEST_PREFIX)) await forgetOldGuests(client, id);
  if (caller.budget.isPublic || !row.isPublic) return toJob(row);
  return toJob(await client.job.update({ where: { id }, data: columnsFor(caller, row.kind) }));
}

async function recordRequest(client: Client, jobId: string, { requester }: Caller): Promise<void> {
  await addRequest(client, { jobId, requester });
  await notify(client, "requested", jobId);
}

/** True for a job that has work left, and will do none until it is resumed. */
export function isStopped(job: Pick<Job, "status" | "progress">): boolean {
  return !isLive(job) && !isSolved(job);
}
