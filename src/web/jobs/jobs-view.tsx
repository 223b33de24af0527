import { useQuery, useSubscription } from "@apollo/client/react";
import { type PointerEvent, type ReactNode, useState } from "react";
import { describeProblem, parseProblem } from "../../queens/problem.js";
import { counted } from "../../queens/wording.js";
import { token } from "../client/apollo.js";
import { codeOf } from "../client/errors.js";
import { POLLING, problemTextOf } from "../client/job.js";
import { Button, Link, PlaygroundLink } from "../controls/buttons.js";
import { Choice } from "../controls/fields.js";
import { JobCard } from "../controls/job-card.js";
import { LiveUpdatesBanner, Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import type { JobSummaryFragment } from "../generated/graphql.js";
import { navigate } from "../state/address.js";
import { oneOf, UnusedParam, useParams } from "../state/params.js";
import { GOALS } from "../wording.js";

graphql(`
  fragment JobPage on JobConnection {
    totalCount
    nodes {
      ...JobSummary
    }
    pageInfo {
      hasNextPage
      endCursor
    }
  }
`);

const JOBS = graphql(`
  query Jobs($filter: JobFilter!, $after: String) {
    jobs(filter: $filter, first: 20, after: $after) {
      ...JobPage
    }
  }
`);

const JOB_LIST = graphql(`
  subscription JobList($filter: JobFilter!) {
    jobList(filter: $filter, first: 20) {
      ...JobPage
    }
  }
`);

const OWNERS = { all: "All", mine: "Mine" };
const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function JobsView(): ReactNode {
  const [{ show = "all", after }, banners] = useParams({ show: oneOf(OWNERS), after: String });
  const filter = show === "mine" ? { mine: true } : {};

  // The newest page is pushed. An older one is polled, as is the newest until the first push.
  const pushed = useSubscription(JOB_LIST, { variables: { filter }, skip: !!after });
  const live = after ? undefined : pushed.data?.jobList;
  const polled = useQuery(JOBS, {
    variables: { filter, after },
    fetchPolicy: "network-only",
    skip: !!live,
    ...POLLING,
  });
  const page = live ?? polled.data?.jobs;

  // While the mouse is on a job's buttons, no new job pushes another's under it.
  const [held, setHeld] = useState<{ toolbar: Element; ids: string[] }>();
  const jobs = page?.nodes.filter(({ id }) => !held?.toolbar.isConnected || held.ids.includes(id));
  function hold({ target, pointerType }: PointerEvent): void {
    const toolbar = pointerType === "mouse" && (target as Element).closest(".toolbar");
    setHeld(toolbar && jobs ? { toolbar, ids: jobs.map(({ id }) => id) } : undefined);
  }

  const open = (after?: string | null): void => {
    navigate({ view: "jobs", show, after: after ?? undefined });
    scrollTo(0, 0);
  };

  return (
    <main className="narrow">
      <h1>Jobs</h1>
      <div className="row spread fields">
        <p className="quiet">{page && `${counted(page.totalCount, "job")}, newest first.`}</p>
        <Choice
          label="Show"
          options={OWNERS}
          value={show}
          onChange={(show) => navigate({ view: "jobs", show })}
        />
      </div>
      {after && codeOf(polled.error) === "BAD_USER_INPUT" ? (
        <UnusedParam name="after">It is not a place in this list.</UnusedParam>
      ) : (
        <Notice error={polled.error} />
      )}
      {show === "mine" && !token() && (
        <p className="quiet">A job that you cancel leaves this list, and stays under All.</p>
      )}
      {!page && !polled.error && <p className="card">Loading…</p>}
      {page?.totalCount === 0 && (
        <p className="card row">
          {show === "mine" ? "You have no jobs." : "There are no jobs yet."}
          <Link to={{ problem: "14" }}>Solve 14 queens</Link>
        </p>
      )}
      <ul className="jobs" onPointerOver={hold} onPointerLeave={() => setHeld(undefined)}>
        {jobs?.map((job) => (
          <li key={job.id}>
            <JobCard job={job} title={<Title job={job} />} />
          </li>
        ))}
      </ul>
      <div className="row spread">
        <PlaygroundLink query={JOB_LIST} variables={{ filter }} />
        <span className="row">
          <Button once disabled={!after} onClick={() => open()}>
            Newest jobs
          </Button>
          <Button
            once
            disabled={!page?.pageInfo.hasNextPage}
            onClick={() => open(page?.pageInfo.endCursor)}
          >
            Older jobs
          </Button>
        </span>
      </div>
      {banners}
      {!after && <LiveUpdatesBanner />}
    </main>
  );
}

function Title({ job }: { job: JobSummaryFragment }): ReactNode {
  const { id, goal, isMine, createdAt } = job;
  return (
    <p className="row title">
      <Link to={{ problem: problemTextOf(job), goal, job: id }}>
        {describeProblem(parseProblem(job.problem))}
      </Link>
      <span className="quiet">
        {GOALS[goal]} · {TIME.format(new Date(createdAt))}
        {isMine && " · yours"}
      </span>
    </p>
  );
}
