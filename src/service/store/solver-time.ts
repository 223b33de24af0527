// An estimate can be far out, so a public job also answers for the solver time that it really takes.

import type { Budget } from "../callers/caller.js";
import { JOB_KINDS, type JobKind } from "../../engine/queens/goals.js";
import { duration } from "../../engine/queens/wording.js";
import type { Job } from "./job.js";

/** For a job that lists or counts boards, over all its runs. */
const PUBLIC_JOB_SECONDS = 120;

const LIMIT = `the ${PUBLIC_JOB_SECONDS} s of solver time that a job may have without the admin token`;
const ADVICE = "Add constraints, page forward with no job, or ask again with the admin token.";

export type TimedJob = Pick<Job, "kind" | "progress" | "secondsLeft">;

/** The solver time that a job starts with, or null for no limit. */
export function secondsFor({ isPublic, searchSeconds }: Budget, kind: JobKind): number | null {
  if (!JOB_KINDS[kind].isExhaustive) return searchSeconds;
  return isPublic ? PUBLIC_JOB_SECONDS : null;
}

export function isOutOfTime({ secondsLeft }: TimedJob): boolean {
  return secondsLeft !== null && secondsLeft <= 0;
}

/** Why a job that lists or counts boards should get no more time, or null if it should. */
export function whyNoMoreTime(job: TimedJob): string | null {
  const { kind, progress, secondsLeft } = job;
  if (secondsLeft === null || !JOB_KINDS[kind].isExhaustive) return null;
  if (secondsLeft <= 0) return `The job used up ${LIMIT}. ${ADVICE}`;

  const spent = PUBLIC_JOB_SECONDS - secondsLeft;
  const needed = (spent * (1 - progress)) / progress;
  // Early progress says little, so the doubt is large at first: 14,400 times after one second,
  // 100 times after twelve.
  const doubt = (PUBLIC_JOB_SECONDS / spent) ** 2;
  if (progress <= 0 || spent <= 0 || needed <= doubt * secondsLeft) return null;
  return (
    `The job was stopped early. At the pace of its first ${spent.toFixed(1)} s it would need ` +
    `${duration(needed)}, far beyond ${LIMIT}. ${ADVICE}`
  );
}
