// The board on show. It comes from the problem's list where the server has one, and else from a
// search that needs no job.

import type { ErrorLike } from "@apollo/client";
import { skipToken, useApolloClient, useQuery } from "@apollo/client/react";
import { useEffect } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import { MAX_ENUMERATED_N, type Problem } from "../../engine/queens/problem.js";
import { counted, withCommas } from "../../engine/queens/wording.js";
import { codeOf } from "../client/errors.js";
import { isLive, type Job } from "../client/job.js";
import { useLatest, usePages } from "../client/pages.js";
import { graphql } from "../generated/gql.js";

export const BOARD = graphql(`
  query Board($problem: ProblemInput!, $offset: BigInt!) {
    solutions(problem: $problem, offset: $offset, first: 1) {
      totalCount
      isComplete
      edges {
        index
        node {
          columns
        }
      }
    }
  }
`);

export const SEARCH = graphql(`
  query Search($problem: ProblemInput!, $first: Int!, $after: String) {
    searchSolutions(problem: $problem, first: $first, after: $after) {
      edges {
        index
        cursor
        node {
          columns
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export const RANDOM = graphql(`
  query RandomBoard($problem: ProblemInput!, $seed: String!) {
    randomBoard(problem: $problem, seed: $seed) {
      columns
    }
  }
`);

export interface ShownBoard {
  columns?: readonly number[];
  /** Said over the board, or in its place. */
  message?: string;
  /** The message is of a wait, and any board under it is the one from before. */
  isLoading?: boolean;
  error?: ErrorLike;
  retry?: () => unknown;
  /** The list that the board is in. Its positions count from 1, where the API's index is from 0. */
  list?: { position: number; last: number; caption: string; source: "complete" | "job" | "search" };
}

interface ListedBoard extends ShownBoard {
  /** Whether the server has every board of the list. Undefined until it has said. */
  isComplete?: boolean;
  /** For a board by search: the cursor from which a search gives it first, or null for the start. */
  after?: string | null;
}

const POLL_MS = 500;
/** A search cannot jump: it reads every board before the one that is wanted. */
const MAX_SEARCHED = 10_000;
/** An empty page is about a second of the server's work. */
const MAX_EMPTY_PAGES = 10;

/** Undefined where the problem has no list to read. */
export function useListedBoard(
  problem: Problem,
  position: number,
  job: Job | null | undefined,
  isWanted: boolean,
): ListedBoard | undefined {
  const isListable = isWanted && problem.n <= MAX_ENUMERATED_N;
  const variables = { problem, offset: String(position - 1) };
  const { data, error, refetch, startPolling, stopPolling } = useQuery(
    BOARD,
    isListable ? { variables, fetchPolicy: "no-cache" } : skipToken,
  );
  const retry = () => refetch().catch(() => {});
  const text = problemToText(problem);

  // More boards become readable for as long as the job runs, and go when it is deleted.
  useEffect(() => {
    if (!isListable || job === undefined) return undefined;
    void retry();
    if (isLive(job)) startPolling(POLL_MS);
    return stopPolling;
  }, [isListable, job?.status, job === null]);

  // The last board stays until the next has come, so that its queens slide into place.
  const fresh = codeOf(error) === "NOT_SOLVED" ? null : isListable ? data?.solutions : undefined;
  const page = useLatest(text, fresh);
  // A job only adds to what can be browsed: a search still gives the boards that it has not reached.
  const isPastJob = page?.isComplete === false && position > Number(page.totalCount);
  const isSearched = page === null || (isPastJob && position <= MAX_SEARCHED);
  const searched = useSearchedBoard(problem, position, isListable && isSearched);
  if (!isListable) return undefined;
  if (isSearched) return { after: null, ...searched, isComplete: false };
  if (error) return { error, retry };
  if (!page) return { message: "Loading…", isLoading: true };

  const { totalCount, isComplete } = page;
  const edge = page.edges.at(0);
  const list = {
    position: edge ? Number(edge.index) + 1 : position,
    last: Math.max(Number(totalCount), isComplete ? 0 : MAX_SEARCHED),
    caption: `of ${withCommas(totalCount)}${isComplete ? "" : " ready"}`,
    source: isComplete ? ("complete" as const) : ("job" as const),
  };
  const name = `board ${withCommas(position)}`;
  const columns = edge?.node.columns;
  if (!fresh) return { list, isComplete, columns, message: `Loading ${name}…`, isLoading: true };
  if (edge) return { list, isComplete, columns };
  if (isComplete) return { list, isComplete, message: endOfList(list.last, position) };
  return {
    list,
    isComplete,
    message: isLive(job) ? `Waiting for ${name}…` : `The job stopped before ${name}.`,
  };
}

function useSearchedBoard(problem: Problem, position: number, isWanted: boolean): ListedBoard {
  const client = useApolloClient();
  const text = problemToText(problem);
  const { nodes, hasMore, emptyPages, error, retry } = usePages(
    text,
    async (after, count) => {
      const variables = { problem, after, first: Math.min(position - count + 19, 1000) };
      const { data } = await client.query({ query: SEARCH, variables, fetchPolicy: "no-cache" });
      const { edges, pageInfo } = data!.searchSolutions!;
      const nodes = edges.map(({ node: { columns } }, at) => ({
        columns,
        after: at === 0 ? after : edges[at - 1].cursor,
      }));
      return { nodes, pageInfo };
    },
    ({ nodes, emptyPages }) =>
      isWanted &&
      nodes.length < position &&
      position <= MAX_SEARCHED &&
      emptyPages < MAX_EMPTY_PAGES,
  );
  const shown = useLatest(text, position <= nodes.length ? position : undefined);
  const list = {
    position,
    last: hasMore ? MAX_SEARCHED : nodes.length,
    caption: hasMore ? "by search" : `of ${withCommas(nodes.length)}`,
    source: hasMore ? ("search" as const) : ("complete" as const),
  };
  if (position <= nodes.length) return { list, ...nodes[position - 1] };
  if (!hasMore) return { list, message: endOfList(nodes.length, position) };
  if (error) return { list, error, retry };
  if (position > MAX_SEARCHED) {
    return { list, message: `With no job, the list goes to board ${withCommas(MAX_SEARCHED)}.` };
  }
  const name = `board ${withCommas(position)}`;
  if (emptyPages >= MAX_EMPTY_PAGES) {
    return { list, message: `The search has not come to ${name} yet.`, retry };
  }
  return {
    list: { ...list, position: shown ?? position },
    columns: shown ? nodes[shown - 1].columns : undefined,
    message: `Searching for ${name}…`,
    isLoading: true,
  };
}

function endOfList(length: number, position: number): string {
  if (length === 0) return "There is no solution.";
  return `There is no board ${withCommas(position)}: the list has ${counted(length, "board")}.`;
}

/** Undefined with no seed. */
export function useRandomBoard(problem: Problem, seed: string | undefined): ShownBoard | undefined {
  const { data, error, refetch } = useQuery(
    RANDOM,
    seed ? { variables: { problem, seed }, fetchPolicy: "no-cache" } : skipToken,
  );
  const columns = useLatest(problemToText(problem), data?.randomBoard?.columns);
  if (!seed) return undefined;
  if (error) return { error, retry: () => refetch().catch(() => {}) };
  if (!data) return { columns, message: "Finding a board…", isLoading: true };
  return data.randomBoard ? { columns } : { message: "There is no solution." };
}
