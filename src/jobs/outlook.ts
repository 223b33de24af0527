// What a job's stored numbers say about its result and its end.

import type { Outcome } from "../queens/rules.js";
import { isLive, isSolved, type Job, solutionCount } from "../store/job.js";

export function outcomeOf(job: Job): Outcome {
  if (solutionCount(job) > 0n) return "SOLVABLE";
  return isSolved(job) ? "UNSOLVABLE" : "UNKNOWN";
}

/** From the pace of the present run. A search for one board has no pace to go by. */
export function etaSeconds(job: Job): number | null {
  if (isSolved(job)) return 0;
  const gained = job.progress - job.runStartProgress;
  if (!isLive(job) || job.kind === "ONE" || !job.runStartedAt || gained <= 0) return null;
  const elapsed = Math.max(Date.now() - job.runStartedAt.getTime(), 0) / 1000;
  return (elapsed * (1 - job.progress)) / gained;
}
