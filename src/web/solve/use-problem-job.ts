// The job that Solve shows: the one that the address names, or else the one behind the problem's
// list, count or board.

import type { ErrorLike } from "@apollo/client";
import { useEffect } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { type Job, problemTextOf, useExistingJobId, useJob } from "../client/job.js";
import type { List } from "../client/list.js";
import type { Goal } from "../generated/graphql.js";
import { amend, currentAddress } from "../state/address.js";
import { useStateFor } from "../state/keyed.js";

interface ProblemJob {
  /** Null for one that is gone. */
  job?: Job | null;
  isLoading: boolean;
  error?: ErrorLike;
  /** The job that the address names, if it is for another problem or goal. */
  strayJob?: Job;
  /** It is gone because this visitor deleted it. */
  isDeleted: boolean;
  onDeleted: () => void;
}

/** `given` is what the address says, without defaults. */
export function useProblemJob(
  problem: Problem,
  goal: Goal,
  given: { job?: string; problem?: Problem; goal?: Goal },
  list: List | undefined,
): ProblemJob {
  const text = problemToText(problem);
  const isOurs = (job: Job): boolean => problemTextOf(job) === text && job.goal === goal;
  const named = useJob(given.job);
  const other = named.job && !isOurs(named.job) ? named.job : undefined;

  // A job's id says what the rest of the address leaves out.
  const fillsIn =
    other &&
    (!given.problem || problemTextOf(other) === text) &&
    (given.goal ?? other.goal) === other.goal;
  useEffect(() => {
    if (fillsIn) amend({ problem: problemTextOf(other), goal: other.goal });
  }, [fillsIn]);

  const existingId = useExistingJobId(problem, goal, goal === "ALL");
  const id = goal === "ALL" ? list?.jobId : existingId;
  const found = useJob((id !== given.job && id) || undefined);
  const [deletedId, setDeletedId] = useStateFor<string | null>(`${text} ${goal}`, null);
  // A wider job is of no interest once the list is complete.
  const job = [other ? undefined : named.job, found.job].find(
    (job) => job && job.id !== deletedId && (isOurs(job) || list?.isComplete === false),
  );
  const error = named.error ?? found.error;
  const isAwaited = given.job ? named.job === undefined : id !== null && found.job === undefined;

  return {
    job:
      job ??
      (deletedId || named.job === null || (existingId && found.job === null) ? null : undefined),
    isLoading: isAwaited && !error && !deletedId,
    error,
    strayJob: fillsIn ? undefined : other,
    isDeleted: !!deletedId && !given.job,
    onDeleted() {
      setDeletedId(job!.id);
      if (currentAddress().job === job!.id) amend({ job: undefined });
    },
  };
}
