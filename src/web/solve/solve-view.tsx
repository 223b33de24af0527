import { type ReactNode, useEffect, useRef } from "react";
import { queensOf } from "../../queens/board.js";
import { problemToText } from "../../queens/problem-text.js";
import {
  describeProblem,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  parseProblem,
  plainProblem,
} from "../../queens/problem.js";
import { counted } from "../../queens/wording.js";
import { Chessboard, Message, Queens } from "../board/chessboard.js";
import { isLive, type Job, problemTextOf, SOLVE, useExistingJobId, useJob } from "../client/job.js";
import { Button, Link, PlaygroundLink } from "../controls/buttons.js";
import { Choice } from "../controls/fields.js";
import { JobCard } from "../controls/job-card.js";
import { LiveUpdatesBanner, Notice } from "../controls/notices.js";
import type { Goal } from "../generated/graphql.js";
import { amend } from "../state/address.js";
import { oneOf, problemUpTo, UnusedParam, useParams, wholeNumber } from "../state/params.js";
import { GOALS } from "../wording.js";
import { BoardText, Downloads } from "./downloads.js";
import { HeatMap } from "./heat-map.js";
import { Pager } from "./pager.js";
import { SolveForm } from "./solve-form.js";
import {
  BOARD,
  RANDOM,
  SEARCH,
  type ShownBoard,
  useListedBoard,
  useRandomBoard,
} from "./use-board.js";

const SHOWS = { boards: "Boards", heat: "Heat map" };

export function SolveView(): ReactNode {
  const [params, banners] = useParams({
    problem: problemUpTo(MAX_PLAIN_N),
    goal: oneOf(GOALS),
    job: String,
    board: wholeNumber(1),
    seed: String,
    show: oneOf(SHOWS),
  });
  const { problem = plainProblem(8), goal = "ALL", board: position = 1, seed } = params;
  const text = problemToText(problem);

  const existingId = useExistingJobId(problem, goal);
  const id = params.job ?? existingId;
  const { job: found, error: jobError } = useJob(id ?? undefined);
  const isJobLoading = id !== null && found === undefined && !jobError;
  const isOurs = found && problemTextOf(found) === text && found.goal === goal;
  const job = found && !isOurs ? undefined : found;

  // A job's id says what the rest of the address leaves out.
  const fillsIn =
    found &&
    !isOurs &&
    (!params.problem || problemTextOf(found) === text) &&
    (params.goal ?? found.goal) === found.goal;
  useEffect(() => {
    if (fillsIn) amend({ problem: problemTextOf(found), goal: found.goal });
  }, [fillsIn]);

  const listed = useListedBoard(problem, position, job, goal === "ALL");
  const shown = useRandomBoard(problem, seed) ?? listed ?? boardOfJob(job, goal, isJobLoading);
  const { columns, list, message, error } = shown;
  const hasAllBoards = goal === "ALL" && job?.status === "COMPLETED";
  const showsHeat = hasAllBoards && params.show === "heat";

  const stage = useRef<HTMLElement>(null);
  function chooseShow(show: string): void {
    amend({ show });
    // On a phone, the board is far above this control.
    stage.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <main className="split">
      <h1>{describeProblem({ ...problem, fundamental: false, symmetry: null })}</h1>
      <section ref={stage} className="stage" aria-label="Board">
        {showsHeat ? (
          <HeatMap key={job.id} id={job.id} n={problem.n} />
        ) : (
          <>
            <Chessboard problem={problem}>
              {columns && <Queens n={problem.n} queens={queensOf(columns)} />}
              {(message ?? error) && (
                <Message isWait={shown.isLoading}>
                  {message ?? "No board to show."}
                  <Notice error={error} />
                  {shown.retry && (
                    <Button onClick={shown.retry}>{error ? "Try again" : "Search on"}</Button>
                  )}
                </Message>
              )}
            </Chessboard>
            <Pager
              list={list}
              wanted={position}
              caption={columns && (seed ? "A random board" : "The board that the job found")}
              hasLeftList={!!seed && !!listed}
            />
          </>
        )}
      </section>
      <section>
        <SolveForm problem={problem} goal={goal} />
        {job && <JobCard key={job.id} job={job} />}
        <Notice error={jobError} />
        {job === null && (
          <p className="hint" role="status">
            The server has no such job: it may have been deleted. Solve starts a new one.
          </p>
        )}
        {list?.source === "job" && (
          <p className="quiet">
            A board is ready once all those before it in the list are found. Parts of the list are
            solved out of order, and some only by mirroring, so the two counts differ until the end.
          </p>
        )}
        {params.show === "heat" && !hasAllBoards && !isJobLoading && (
          <p className="hint">The heat map comes once a job for “{GOALS.ALL}” is complete.</p>
        )}
        {hasAllBoards && (
          <div className="card">
            <Choice
              label="Show"
              options={SHOWS}
              value={showsHeat ? "heat" : "boards"}
              onChange={chooseShow}
            />
            <Downloads id={job.id} />
          </div>
        )}
        {columns && !showsHeat && <BoardText columns={columns} />}
        {seed ? (
          <PlaygroundLink query={RANDOM} variables={{ problem, seed }} />
        ) : list?.source === "search" ? (
          <PlaygroundLink query={SEARCH} variables={{ problem, first: 10 }} />
        ) : listed ? (
          <PlaygroundLink query={BOARD} variables={{ problem, offset: String(position - 1) }} />
        ) : (
          <PlaygroundLink query={SOLVE} variables={{ input: { problem, goal } }} />
        )}
      </section>
      {banners}
      {isLive(job) && <LiveUpdatesBanner />}
      {found && !isOurs && !fillsIn && params.job && (
        <UnusedParam name="job">
          That job is for{" "}
          <Link to={{ problem: problemTextOf(found), goal: found.goal, job: found.id }}>
            {describeProblem(parseProblem(found.problem))}, “{GOALS[found.goal]}”
          </Link>
          .
        </UnusedParam>
      )}
      {params.board && !listed && (
        <UnusedParam name="board">
          Boards are numbered only for “{GOALS.ALL}”, up to size {MAX_ENUMERATED_N}.
        </UnusedParam>
      )}
    </main>
  );
}

function boardOfJob(job: Job | null | undefined, goal: Goal, isLoading: boolean): ShownBoard {
  if (goal === "ALL")
    return { message: "This size has too many boards to list. Press Random for one." };
  if (isLoading) return { message: "Loading…", isLoading };
  if (!job)
    return { message: goal === "COUNT" ? "Press Solve to count." : "Press Solve to find a board." };
  if (job.board) return { columns: job.board.columns };
  if (isLive(job)) return { message: goal === "COUNT" ? "Counting…" : "Searching…" };
  if (job.status !== "COMPLETED") return { message: "The job has stopped." };
  if (job.outcome === "UNKNOWN") return { message: "The search ran out of time." };
  const isEmpty = job.outcome === "UNSOLVABLE";
  return { message: isEmpty ? "There is no solution." : counted(job.solutionCount, "solution") };
}
