import { type ReactNode, useRef } from "react";
import { problemToText } from "../../engine/queens/problem-text.js";
import {
  describeProblem,
  MAX_ENUMERATED_N,
  MAX_PLAIN_N,
  parseProblem,
  plainProblem,
} from "../../engine/queens/problem.js";
import { isLive, problemTextOf, SOLVE } from "../client/job.js";
import { useList } from "../client/list.js";
import { Link, PlaygroundLink } from "../controls/buttons.js";
import { Choice } from "../controls/fields.js";
import { JobCard } from "../controls/job-card.js";
import { LiveUpdatesBanner, Notice } from "../controls/notices.js";
import { amend } from "../state/address.js";
import { useLatest } from "../state/keyed.js";
import { oneOf, problemUpTo, UnusedParam, useParams, wholeNumber } from "../state/params.js";
import { GOALS } from "../wording.js";
import { BoardOnShow, type ShownBoard } from "./board-on-show.js";
import { BoardText } from "./board-text.js";
import { Downloads } from "./downloads.js";
import { FilterChips, filterCount, unfiltered } from "./filters.js";
import { FREQUENCIES, HeatMap } from "./heat-map.js";
import { isLarge, RowFinder } from "./large-board.js";
import { Pager } from "./pager.js";
import { SolveForm } from "./solve-form.js";
import { boardOfJob, whyNoBoards } from "./unlisted-board.js";
import { BOARDS, useListedBoard } from "./use-listed-board.js";
import { useProblemJob } from "./use-problem-job.js";
import { RANDOM, useRandomBoard } from "./use-random-board.js";

const SHOWS = { boards: "Boards", heat: "Heat map" };

export function SolveView(): ReactNode {
  const [params, banners] = useParams({
    problem: problemUpTo(MAX_PLAIN_N),
    goal: oneOf(GOALS),
    job: String,
    board: wholeNumber(1),
    row: wholeNumber(0),
    seed: String,
    show: oneOf(SHOWS),
  });
  const { problem = plainProblem(8), goal = "ALL", board: position = 1, seed } = params;
  const { n } = problem;
  const row = isLarge(n) && (params.row ?? 0) < n ? params.row : undefined;
  const none = whyNoBoards(problem);
  const hasList = goal === "ALL" && n <= MAX_ENUMERATED_N;
  const { list, error: listError } = useList(problem, hasList);
  const { job, strayJob, ...jobState } = useProblemJob(problem, goal, params, list);
  const isWiderJob = !!job && problemTextOf(job) !== problemToText(problem);

  const listed = useListedBoard(problem, position, list, hasList && !none);
  const random = useRandomBoard(problem, none ? undefined : seed);
  const shown: ShownBoard = none
    ? { message: none }
    : (random ?? listed ?? boardOfJob(job, goal, jobState.isLoading));
  const { columns, place } = shown;

  // The heat map stays, and so keeps the focus, while a change of filters loads.
  const family = problemToText(unfiltered(problem));
  const isComplete = hasList && list?.isComplete;
  const hasAllBoards = useLatest(family, isComplete);
  const listJobId = useLatest(family, list?.jobId);
  const showsHeat = hasAllBoards && params.show === "heat";

  const stage = useRef<HTMLElement>(null);
  function chooseShow(show: string): void {
    amend({ show });
    // On a phone, the board is far above this control.
    stage.current?.scrollIntoView({ block: "nearest" });
  }

  return (
    <main className="split solve">
      {/* The chips and the form say the rest. A heading that grew would move them. */}
      <h1>{describeProblem({ n })}</h1>
      <section ref={stage} className="stage" aria-label="Board">
        {showsHeat ? (
          <HeatMap key={family} problem={problem} />
        ) : (
          <>
            <BoardOnShow {...{ problem, shown, row }} />
            <Pager
              place={place}
              wanted={position}
              caption={columns && (seed ? "A random board" : "The board that the job found")}
              left={seed && (listed ? "the list" : job ? "the result" : undefined)}
            />
            {columns && isLarge(n) && <RowFinder columns={columns} row={row} />}
          </>
        )}
        {filterCount(problem) > 0 && <FilterChips problem={problem} />}
      </section>
      <section>
        <SolveForm problem={problem} goal={goal} />
        {job && (
          <JobCard
            key={job.id}
            job={job}
            title={
              isWiderJob && (
                <p>These boards are among those of {describeProblem(parseProblem(job.problem))}:</p>
              )
            }
            onDeleted={jobState.onDeleted}
          />
        )}
        <Notice error={listError ?? jobState.error} />
        {job === null && (
          <p className="hint" role="status">
            {jobState.isDeleted
              ? "You have deleted the job."
              : "The server has no such job: it may have been deleted."}{" "}
            Solve starts a new one.
          </p>
        )}
        {isComplete === false && job && !!list?.readyCount && (
          <p className="quiet">
            A board is ready once all those before it in the list are found. Parts of the list are
            solved out of order, and some only by mirroring, so the two counts differ until the end.
          </p>
        )}
        {params.show === "heat" && isComplete === false && (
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
            {/* A list may outlast its job, but the addresses of its files do not. */}
            {list?.readyCount !== 0 && <Downloads key={listJobId} problem={problem} />}
          </div>
        )}
        {columns && (!showsHeat || place?.length === 1) && (
          <BoardText columns={columns} row={row} />
        )}
        {showsHeat ? (
          <PlaygroundLink query={FREQUENCIES} variables={{ problem }} />
        ) : seed ? (
          <PlaygroundLink query={RANDOM} variables={{ problem, seed }} />
        ) : listed ? (
          <PlaygroundLink
            query={BOARDS}
            variables={{
              problem,
              first: 1,
              ...(listed.after ? { after: listed.after } : { offset: String(position - 1) }),
            }}
          />
        ) : (
          <PlaygroundLink query={SOLVE} variables={{ input: { problem, goal } }} />
        )}
      </section>
      {banners}
      {(hasList || isLive(job)) && <LiveUpdatesBanner />}
      {strayJob && (
        <UnusedParam name="job">
          That job is for{" "}
          <Link to={{ problem: problemTextOf(strayJob), goal: strayJob.goal, job: strayJob.id }}>
            {describeProblem(parseProblem(strayJob.problem))}, “{GOALS[strayJob.goal]}”
          </Link>
          .
        </UnusedParam>
      )}
      {params.board && !hasList && (
        <UnusedParam name="board">
          Boards are numbered only for “{GOALS.ALL}”, up to size {MAX_ENUMERATED_N}.
        </UnusedParam>
      )}
      {row !== params.row && (
        <UnusedParam name="row">
          {isLarge(n) ? `The rows run from 0 to ${n - 1}.` : "A board of this size needs no zoom."}
        </UnusedParam>
      )}
    </main>
  );
}
