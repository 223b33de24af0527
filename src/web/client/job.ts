// Every reply that holds a job updates the cache by the job's id, and so each part of the page.

import type { ErrorLike } from "@apollo/client";
import { skipToken, useQuery, useSubscription } from "@apollo/client/react";
import { useEffect } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import { parseProblem, type Problem } from "../../engine/queens/problem.js";
import { graphql } from "../generated/gql.js";
import type { Goal, JobStateFragment, JobSummaryFragment, JobQuery } from "../generated/graphql.js";

graphql(`
  fragment JobState on Job {
    id
    status
    progress
    etaSeconds
    solutionCount
    outcome
    error
    finishedAt
    isMine
    viewerCanCancel
    viewerCanResume
    viewerCanDelete
  }

  fragment JobSummary on Job {
    ...JobState
    goal
    storage
    createdAt
    problem {
      id
      n
      rules
      regions
      fundamental
      symmetry
      queens {
        row
        column
      }
      blocked {
        row
        column
      }
    }
  }
`);

const JOB = graphql(`
  query Job($id: ID!) {
    job(id: $id) {
      ...JobSummary
      board {
        columns
      }
    }
  }
`);

const JOBS_OF_PROBLEM = graphql(`
  query JobsOfProblem($problem: ProblemInput!, $goal: Goal!) {
    jobs(filter: { problem: $problem, goal: $goal }, first: 1) {
      nodes {
        ...JobSummary
      }
    }
  }
`);

const PROGRESS = graphql(`
  subscription Progress($id: ID!) {
    jobProgress(id: $id) {
      ...JobState
      board {
        columns
      }
    }
  }
`);

export const SOLVE = graphql(`
  mutation Solve($input: SolveInput!) {
    solve(input: $input) {
      job {
        ...JobSummary
        board {
          columns
        }
      }
      userErrors {
        code
        reason
        field
        message
      }
    }
  }
`);

export type Job = NonNullable<JobQuery["job"]>;

/** Polls rest while the tab is hidden. */
export const POLLING = { pollInterval: 2000, skipPollAttempt: (): boolean => document.hidden };

export function isLive(job: Pick<JobStateFragment, "status"> | null | undefined): boolean {
  return job?.status === "QUEUED" || job?.status === "RUNNING";
}

export function problemTextOf(job: JobSummaryFragment): string {
  return problemToText(parseProblem(job.problem));
}

/**
 * The id of the job that this problem already has for this goal, whoever started it. Undefined
 * until that is known, and null if there is none.
 */
export function useExistingJobId(
  problem: Problem,
  goal: Goal,
  skip: boolean,
): string | null | undefined {
  const { data, loading } = useQuery(JOBS_OF_PROBLEM, {
    variables: { problem, goal },
    fetchPolicy: "network-only",
    skip,
  });
  return loading ? undefined : (!skip && data?.jobs.nodes.at(0)?.id) || null;
}

/** A job, kept up to date. Undefined until it has loaded, and null if there is none. */
export function useJob(id: string | undefined): { job?: Job | null; error?: ErrorLike } {
  const { data, error, startPolling, stopPolling } = useQuery(
    JOB,
    id
      ? {
          variables: { id },
          fetchPolicy: "cache-and-network",
          skipPollAttempt: POLLING.skipPollAttempt,
        }
      : skipToken,
  );
  const job = id ? data?.job : undefined;
  const progress = useSubscription(PROGRESS, { variables: { id: id ?? "" }, skip: !isLive(job) });

  // The subscription ends when the job does, or is deleted. A poll shows what happens after that.
  const isFollowed = isLive(job) && !progress.error;
  const isPolled = !!id && job !== null && !isFollowed;
  useEffect(() => {
    if (!isPolled) return undefined;
    startPolling(POLLING.pollInterval);
    return stopPolling;
  }, [id, isPolled]);

  return { job, error };
}
