import { skipToken, useQuery } from "@apollo/client/react";
import { type ReactNode, useEffect } from "react";
import { problemIn, useAddress, wholeNumberIn } from "../address.js";
import { codeOf } from "../client/errors.js";
import { isLive, SOLVE, useJob } from "../client/job.js";
import { Chessboard } from "../board/chessboard.js";
import { Notice } from "../controls/notice.js";
import { PlaygroundLink } from "../controls/playground-link.js";
import { graphql } from "../generated/gql.js";
import type { BoardQuery, JobStateFragment } from "../generated/graphql.js";
import { counted, describeProblem } from "../wording.js";
import { HeatMap } from "./heat-map.js";
import { JobCard } from "./job-card.js";
import { Pager } from "./pager.js";
import { Results } from "./results.js";
import { SolveForm } from "./solve-form.js";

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

export function SolveView(): ReactNode {
  const address = useAddress();
  const problem = problemIn(address);
  const goal = address.goal === "COUNT" || address.goal === "ONE" ? address.goal : "ALL";
  const position = wholeNumberIn(address.board, 1);
  const variables = { problem, offset: String(position - 1) };

  const isListed = goal === "ALL";
  const boards = useQuery(BOARD, isListed ? { variables, fetchPolicy: "no-cache" } : skipToken);
  const page = isListed && !boards.error ? (boards.data ?? boards.previousData)?.solutions : null;
  const { job, error } = useJob(address.job ?? page?.job?.id);
  const { refetch, startPolling, stopPolling } = boards;
  const hasAllBoards = isListed && job?.status === "COMPLETED";

  // More boards become readable for as long as the job runs.
  useEffect(() => {
    if (!isListed || !job) return;
    refetch().catch(() => {});
    if (isLive(job)) startPolling(POLL_MS);
    return stopPolling;
  }, [isListed, job?.id, job?.status]);

  const columns = (isListed ? page?.nodes[0] : job?.board)?.columns;
  const needsJob = codeOf(boards.error) === "NOT_SOLVED";
  const showsHeat = hasAllBoards && address.show === "heat";
  const reason = boards.loading && !job && !page ? "Loading…" : whyNoBoard(page, job);
  return (
    <main className="split">
      <section>
        <h1>{describeProblem(problem)}</h1>
        <p className="quiet">One queen in each row, and no two that attack each other.</p>
        <SolveForm problem={problem} goal={goal} />
      </section>
      <section className="stage" aria-label="Boards">
        {showsHeat ? (
          <HeatMap id={job.id} n={problem.n} />
        ) : (
          <Chessboard
            problem={problem}
            columns={columns?.length === problem.n ? columns : undefined}
            message={reason}
          />
        )}
        {page && !showsHeat && <Pager position={position} {...page} />}
      </section>
      <section>
        <Notice error={error ?? (isListed && !needsJob ? boards.error : undefined)} />
        {job === null && <p className="notice">The server has no such job. Solve starts one.</p>}
        {job && <JobCard key={job.id} job={job} problem={problem} />}
        {hasAllBoards && <Results id={job.id} showsHeat={showsHeat} />}
        {isListed ? (
          <PlaygroundLink query={BOARD} variables={variables} />
        ) : (
          <PlaygroundLink query={SOLVE} variables={{ input: { problem, goal } }} />
        )}
      </section>
    </main>
  );
}

function whyNoBoard(page?: BoardQuery["solutions"], job?: JobStateFragment | null): string {
  if (page?.isComplete) {
    return page.totalCount === "0" ? "There is no solution." : "The list ends before this board.";
  }
  if (!job) return "Press Solve to start a job.";
  if (isLive(job)) return job.goal === "COUNT" ? "Counting…" : "Searching…";
  if (job.status !== "COMPLETED") return "The job stopped before it came this far.";
  if (job.outcome === "UNKNOWN") return "The search ran out of time.";
  return counted(job.solutionCount, "solution");
}
