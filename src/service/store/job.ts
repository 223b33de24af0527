import { hash } from "node:crypto";
import { QueensideError, quote } from "../../engine/queens/errors.js";
import { JOB_KINDS, type Storage } from "../../engine/queens/goals.js";
import { problemFromText, problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { Outcome } from "../../engine/queens/rules.js";
import { jobChecksum } from "./checksum.js";
import type { Client } from "./database.js";
import type { Job as JobRow, JobStatus } from "./generated/client.js";

export { JobStatus } from "./generated/enums.js";

/** A row of the Job table. Its problem can be large, and is parsed when it is first needed. */
export type Job = Omit<JobRow, "problem"> & { readonly problem: Problem; problemText: string };

export const LIVE_STATUSES: JobStatus[] = ["QUEUED", "RUNNING"];

/** What a job has found at its start. */
export const NOTHING_FOUND = { scaledCount: 0n, progress: 0, readable: 0n, tallies: [], board: [] };

function isSound(row: JobRow): boolean {
  const hasEndedEarly = row.status === "COMPLETED" && !isSolved(row);
  if (row.isDamaged || (hasEndedEarly && JOB_KINDS[row.kind].isExhaustive)) return false;
  return row.rowChecksum === jobChecksum(row);
}

/** A damaged job as its repair will leave it, so that no answer is made from what it had found. */
function withoutResults(row: JobRow): JobRow {
  const emptied = { ...row, ...NOTHING_FOUND, countScale: 1, isDamaged: true };
  return row.status === "COMPLETED" ? { ...emptied, status: "QUEUED", finishedAt: null } : emptied;
}

export function toJob(stored: JobRow): Job {
  const { problem: problemText, ...row } = isSound(stored) ? stored : withoutResults(stored);
  let problem: Problem | null = null;
  return {
    ...row,
    problemText,
    get problem() {
      problem ??= problemFromText(problemText);
      if (!problem) throw new Error(`Job ${row.id} has a problem that this release cannot read.`);
      return problem;
    },
  };
}

/** A short name for a problem, the same on every server and in every release. */
export function problemKey(problem: Problem): string {
  return keyOfText(problemToText(problem));
}

export const keyOfText = (text: string): string => hash("sha256", text, "base64url").slice(0, 22);

const PROBLEM_ID_PREFIX = "problem_";
/** Longer than the id of any problem. */
const MAX_ID_LENGTH = 100_000;

/** The id by which callers know a problem. Unlike its key, it can be read back. */
export function problemId(problem: Problem): string {
  return PROBLEM_ID_PREFIX + Buffer.from(problemToText(problem)).toString("base64url");
}

export function problemFromId(id: string): Problem | null {
  if (id.length > MAX_ID_LENGTH) return null;
  const problem = problemFromText(
    Buffer.from(id.slice(PROBLEM_ID_PREFIX.length), "base64url").toString(),
  );
  return problem && problemId(problem) === id ? problem : null;
}

/** Keeps text that is no UUID away from the database, which would answer it with an error. */
export function isJobId(id: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(id);
}

export function isLive({ status }: Pick<Job, "status">): boolean {
  return LIVE_STATUSES.includes(status);
}

/** True once no work is left. A search that ran out of time is COMPLETED, but not solved. */
export function isSolved({ progress }: Pick<Job, "progress">): boolean {
  return progress === 1;
}

export function solutionCount(job: Job): bigint {
  return job.scaledCount / BigInt(job.countScale);
}

/** The number of solutions, if one of a problem's jobs has shown it. The goal ONE can show only 0. */
export function knownTotal(jobs: Job[]): bigint | null {
  const witness = jobs.find(
    (job) => isSolved(job) && (JOB_KINDS[job.kind].isExhaustive || job.scaledCount === 0n),
  );
  return witness ? solutionCount(witness) : null;
}

/** True for the goal ALL. */
export function hasBoards<Some extends Pick<Job, "kind">>(
  job: Some,
): job is Some & { kind: Storage } {
  return JOB_KINDS[job.kind].storage !== null;
}

export function hasAllBoards(job: Job): boolean {
  return hasBoards(job) && isSolved(job);
}

export function jobNotFound(id: string): QueensideError {
  const message = `There is no job with the id ${quote(id)}. It may have been deleted.`;
  return new QueensideError("NOT_FOUND", message, ["id"]);
}

export function outcomeOf(job: Job): Outcome {
  if (solutionCount(job) > 0n) return "SOLVABLE";
  return isSolved(job) ? "UNSOLVABLE" : "UNKNOWN";
}

/** From the pace of the present run. A search that luck can end has no pace to go by. */
export function etaSeconds(job: Job): number | null {
  if (isSolved(job)) return 0;
  const gained = job.progress - job.runStartProgress;
  if (!isLive(job) || !JOB_KINDS[job.kind].isExhaustive || !job.runStartedAt || gained <= 0)
    return null;
  const elapsed = Math.max(Date.now() - job.runStartedAt.getTime(), 0) / 1000;
  return (elapsed * (1 - job.progress)) / gained;
}

/**
 * Locks a job's row until the transaction ends, and counts a change. A transaction does this before
 * it touches the job's shards or chunks, so that no two can deadlock.
 */
export async function lockJob(client: Client, id: string): Promise<JobRow | undefined> {
  const data = { revision: { increment: 1 } };
  return (await client.job.updateManyAndReturn({ where: { id }, data })).at(0);
}
