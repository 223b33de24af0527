// How much of a problem's list is ready. The server follows the jobs, whoever starts or ends them.

import type { ErrorLike } from "@apollo/client";
import { skipToken, useQuery, useReactiveVar, useSubscription } from "@apollo/client/react";
import type { Problem } from "../../engine/queens/problem.js";
import { graphql } from "../generated/gql.js";
import { isSocketDown } from "./apollo.js";
import { codeOf } from "./errors.js";
import { POLLING } from "./job.js";

const LIST_PROGRESS = graphql(`
  subscription ListProgress($problem: ProblemInput!) {
    listProgress(problem: $problem) {
      isComplete
      readyCount
      job {
        id
      }
    }
  }
`);

const LIST_NOW = graphql(`
  query ListNow($problem: ProblemInput!) {
    solutions(problem: $problem, first: 0) {
      isComplete
      readyCount: totalCount
      job {
        id
      }
    }
  }
`);

export interface List {
  isComplete: boolean;
  /** The boards that an offset reaches at once. */
  readyCount: number;
  /** The problem's own job, or a wider problem's. */
  jobId: string | null;
}

const NOTHING_READY: List = { isComplete: false, readyCount: 0, jobId: null };

/** `list` is undefined until the server has said. */
export function useList(problem: Problem, isWanted: boolean): { list?: List; error?: ErrorLike } {
  const variables = { problem };
  const pushed = useSubscription(LIST_PROGRESS, { variables, skip: !isWanted });
  // Some proxies let no WebSocket through.
  const isPolled = (useReactiveVar(isSocketDown) || !!pushed.error) && isWanted;
  const polled = useQuery(
    LIST_NOW,
    isPolled ? { variables, fetchPolicy: "no-cache", ...POLLING } : skipToken,
  );
  if (isPolled && codeOf(polled.error) === "NOT_SOLVED") return { list: NOTHING_READY };
  const state = isWanted
    ? (isPolled && polled.data?.solutions) || pushed.data?.listProgress
    : undefined;
  if (!state) return { error: polled.error };
  const { isComplete, readyCount, job } = state;
  return { list: { isComplete, readyCount: Number(readyCount), jobId: job?.id ?? null } };
}
