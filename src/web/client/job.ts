import type { ErrorLike } from "@apollo/client";
import { skipToken, useQuery, useSubscription } from "@apollo/client/react";
import { graphql } from "../generated/gql.js";
import type { JobStateFragment } from "../generated/graphql.js";

graphql(`
  fragment JobState on Job {
    id
    goal
    status
    progress
    etaSeconds
    solutionCount
    outcome
    error
    board {
      columns
    }
  }
`);

const JOB = graphql(`
  query Job($id: ID!) {
    job(id: $id) {
      ...JobState
    }
  }
`);

const PROGRESS = graphql(`
  subscription Progress($id: ID!) {
    jobProgress(id: $id) {
      ...JobState
    }
  }
`);

export const SOLVE = graphql(`
  mutation Solve($input: SolveInput!) {
    solve(input: $input) {
      job {
        ...JobState
      }
      userErrors {
        message
      }
    }
  }
`);

export const CANCEL = graphql(`
  mutation Cancel($id: ID!) {
    cancelJob(id: $id) {
      job {
        ...JobState
      }
      userErrors {
        message
      }
    }
  }
`);

export function isLive(job: Pick<JobStateFragment, "status"> | null | undefined): boolean {
  return job?.status === "QUEUED" || job?.status === "RUNNING";
}

/** Events update the cache by the job's id, and so every query that shows the job. */
export function useProgress(
  job?: Pick<JobStateFragment, "id" | "status"> | null,
): ErrorLike | undefined {
  return useSubscription(PROGRESS, { variables: { id: job?.id ?? "" }, skip: !isLive(job) }).error;
}

/** A job, kept up to date. Undefined until it has loaded, and null if there is none. */
export function useJob(id: string | undefined): {
  job?: JobStateFragment | null;
  error?: ErrorLike;
} {
  const { data, error } = useQuery(
    JOB,
    id ? { variables: { id }, fetchPolicy: "cache-and-network" } : skipToken,
  );
  const job = id ? data?.job : undefined;
  const progressError = useProgress(job);
  return { job, error: error ?? progressError };
}
