import { createHash } from "node:crypto";
import { problemFromText, problemToText } from "../queens/problem-text.js";
import type { Problem } from "../queens/problem.js";
import type { Job as JobRow, JobStatus } from "./generated/client.js";

export { JobStatus } from "./generated/enums.js";

/** A row of the Job table. Its problem can be large, and is parsed when it is first needed. */
export type Job = Omit<JobRow, "problem"> & { readonly problem: Problem; problemText: string };

export const LIVE_STATUSES: JobStatus[] = ["QUEUED", "RUNNING"];

export function toJob({ problem: problemText, ...row }: JobRow): Job {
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
  return createHash("sha256").update(problemToText(problem)).digest("base64url").slice(0, 22);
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
  return job.parts / BigInt(job.partsPerSolution);
}

/** True for the goal ALL. */
export function hasBoards<Some extends Pick<Job, "kind">>(
  job: Some,
): job is Some & { kind: "BOARDS" | "INDEX" } {
  return job.kind === "BOARDS" || job.kind === "INDEX";
}

export function hasAllBoards(job: Job): boolean {
  return hasBoards(job) && isSolved(job);
}
