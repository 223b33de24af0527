import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactNode, useEffect } from "react";
import type { Problem } from "../../queens/problem.js";
import { counted } from "../../queens/wording.js";
import { useAddress, wholeNumberIn } from "../address.js";
import { Chessboard } from "../board/chessboard.js";
import { codeOf } from "../client/errors.js";
import { isLive, SOLVE, useJob } from "../client/job.js";
import { Notice } from "../controls/notice.js";
import { PlaygroundLink } from "../controls/playground-link.js";
import { graphql } from "../generated/gql.js";
import type { BoardQuery, Goal, JobStateFragment } from "../generated/graphql.js";
import { HeatMap } from "./heat-map.js";
import { JobCard } from "./job-card.js";
import { Pager } from "./pager.js";
import { Results } from "./results.js";

const BOARD = graphql(`
  query Board($problem: ProblemInput!, $offset: BigInt!) {
    solutions(problem: $problem, offset: $offset, first: 1) {
      totalCount
      isComplete
      nodes {
        columns
      }
      job {
        id
      }
    }
  }
`);

const POLL_MS = 500;

/** One problem's boards and its job. A small problem has boards without a job. */
export function Boards({ problem, goal }: { problem: Problem; goal: Goal }): ReactNode {
  const address = useAddress();
  const position = wholeNumberIn(address.board, 1);
  const variables = { problem, offset: String(position - 1) };
  const isListed = goal === "ALL";

  const boards = useQuery(BOARD, isListed ? { variables, fetchPolicy: "no-cache" } : skipToken);
  const { refetch, startPolling, stopPolling } = boards;
  // The last board stays until the next has come, so that its queens slide into place.
  const page = boards.error ? null : (boards.data ?? boards.previousData)?.solutions;
  const { job, error: jobError } = useJob(address.job ?? page?.job?.id);
  const error = jobError ?? (codeOf(boards.error) === "NOT_SOLVED" ? undefined : boards.error);

  // More boards become readable for as long as the job runs.
  useEffect(() => {
    if (!isListed || !job) return;
    refetch().catch(() => {});
    if (isLive(job)) startPolling(POLL_MS);
    return stopPolling;
  }, [job?.id, job?.status]);

  const isLoading = address.job ? job === undefined : boards.loading && !page;
  const hasAllBoards = isListed && job?.status === "COMPLETED";
  const showsHeat = hasAllBoards && address.show === "heat";
  return (
    <>
      {job && <JobCard job={job} problem={problem} />}
      <section className="stage" aria-label="Boards">
        {showsHeat ? (
          <HeatMap id={job.id} n={problem.n} />
        ) : (
          <Chessboard
            problem={problem}
            columns={(page?.nodes[0] ?? job?.board)?.columns}
            message={error ? "No board to show." : isLoading ? "Loading…" : whyNoBoard(page, job)}
          />
        )}
        {page && !showsHeat && <Pager position={position} {...page} />}
      </section>
      <section>
        <Notice error={error} />
        {job === null && <p className="notice">The server has no such job. Solve starts one.</p>}
        {hasAllBoards && <Results id={job.id} showsHeat={showsHeat} />}
        {isListed ? (
          <PlaygroundLink query={BOARD} variables={variables} />
        ) : (
          <PlaygroundLink query={SOLVE} variables={{ input: { problem, goal } }} />
        )}
      </section>
    </>
  );
}

function whyNoBoard(page?: BoardQuery["solutions"], job?: JobStateFragment | null): string {
  if (page?.isComplete) {
    return page.totalCount === "0" ? "There is no solution." : "The list ends before this board.";
  }
  if (!job) return "Press Solve to start a job.";
  if (isLive(job)) return job.goal === "COUNT" ? "Counting…" : "Searching…";
  if (job.status !== "COMPLETED") return "The job stopped before it came this far.";
  if (job.goal === "ALL") return "Loading…";
  if (job.outcome === "UNKNOWN") return "The search ran out of time.";
  return counted(job.solutionCount, "solution");
}
