import { useQuery, useReactiveVar, useSubscription } from "@apollo/client/react";
import { type ReactNode, useEffect } from "react";
import { counted } from "../../engine/queens/wording.js";
import { tokenVerdict } from "../client/apollo.js";
import { codeOf } from "../client/errors.js";
import { POLLING } from "../client/job.js";
import { Button, Link, PlaygroundLink } from "../controls/buttons.js";
import { Choice } from "../controls/fields.js";
import { LiveUpdatesBanner, Notice } from "../controls/notices.js";
import { graphql } from "../generated/gql.js";
import { amend, navigate } from "../state/address.js";
import { oneOf, UnusedParam, useParams } from "../state/params.js";
import { storedVar } from "../state/stored.js";
import { JobList } from "./job-list.js";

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

/** For the cursor of each older page that was opened, that of the page before it. */
const pagesBefore = storedVar<Record<string, string | undefined>>(
  "sessionStorage",
  "job-pages",
  {},
);

export function JobsView(): ReactNode {
  const [{ show = "all", after }, banners] = useParams({ show: oneOf(OWNERS), after: String });
  const filter = show === "mine" ? { mine: true } : {};

  // The newest page is pushed. An older one is polled, as is the newest until the first push.
  const pushed = useSubscription(JOB_LIST, {
    variables: { filter },
    skip: !!after,
    // Or it would join the subscription of the token before, and show that one's list.
    context: { queryDeduplication: false },
  });
  const live = after ? undefined : pushed.data?.jobList;
  const polled = useQuery(JOBS, {
    variables: { filter, after },
    fetchPolicy: "network-only",
    skip: !!live,
    ...POLLING,
  });
  const isRefused = useReactiveVar(tokenVerdict) === "refused";
  const page = isRefused ? undefined : (live ?? polled.data?.jobs);

  const isPastTheEnd = !!after && page?.nodes.length === 0;
  useEffect(() => {
    if (isPastTheEnd) amend({ after: pagesBefore()[after] });
  }, [isPastTheEnd, after]);

  function open(next?: string | null): void {
    if (next) pagesBefore({ ...pagesBefore(), [next]: after });
    navigate({ view: "jobs", show, after: next ?? undefined });
    scrollTo(0, 0);
  }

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
      {isRefused && <p className="card">No jobs are shown while the token is refused.</p>}
      {!page && !polled.error && !isRefused && <p className="card">Loading…</p>}
      {page && !isPastTheEnd && (
        <JobList
          key={`${show} ${after}`}
          jobs={page.nodes}
          showsEarlierCancels={show === "mine" && !after}
        >
          <p className="card row">
            {show === "mine" ? "You have no jobs." : "There are no jobs yet."}
            <Link to={{ problem: "14" }}>Solve 14 queens</Link>
          </p>
        </JobList>
      )}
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
