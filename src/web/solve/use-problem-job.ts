// The job that Solve shows: the one that the address names, or else the problem's own.

import type { ErrorLike } from "@apollo/client";
import { useEffect, useState } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import { type Job, problemTextOf, useExistingJobId, useJob } from "../client/job.js";
import type { Goal } from "../generated/graphql.js";
import { amend, currentAddress } from "../state/address.js";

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
): ProblemJob {
  const text = problemToText(problem);
  const isOurs = (job: Job): boolean => problemTextOf(job) === text && job.goal === goal;
  const existingId = useExistingJobId(problem, goal);
  const id = given.job ?? existingId;
  const { job: found, error } = useJob(id ?? undefined);
  const other = found && !isOurs(found) ? found : undefined;

  // A job's id says what the rest of the address leaves out.
  const fillsIn =
    other &&
    (!given.problem || problemTextOf(other) === text) &&
    (given.goal ?? other.goal) === other.goal;
  useEffect(() => {
    if (fillsIn) amend({ problem: problemTextOf(other), goal: other.goal });
  }, [fillsIn]);

  const [deleted, setDeleted] = useState<Job | null>();
  const isDeleted = !!deleted && isOurs(deleted) && (!id || id === deleted.id);

  return {
    job: isDeleted ? null : other ? undefined : found,
    isLoading: id !== null && found === undefined && !error && !isDeleted,
    error,
    strayJob: given.job && !fillsIn ? other : undefined,
    isDeleted,
    onDeleted() {
      setDeleted(found);
      if (currentAddress().job === id) amend({ job: undefined });
    },
  };
}
