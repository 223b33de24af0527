import { useQuery } from "@apollo/client/react";
import type { ReactNode } from "react";
import { Link } from "../controls/link.js";
import { Notice } from "../controls/notice.js";
import { PlaygroundLink } from "../controls/playground-link.js";
import { graphql } from "../generated/gql.js";
import { JobRow } from "./job-row.js";

const JOBS = graphql(`
  query Jobs($after: String) {
    jobs(first: 20, after: $after) {
      edges {
        cursor
        node {
          ...JobRow
        }
      }
      pageInfo {
        hasNextPage
        endCursor
      }
    }
  }
`);

export function JobsView(): ReactNode {
  const { data, error, fetchMore } = useQuery(JOBS, {
    fetchPolicy: "cache-and-network",
    nextFetchPolicy: "cache-first",
  });
  const jobs = data?.jobs;
  return (
    <main className="narrow">
      <h1>Jobs</h1>
      <p className="quiet">What this server has been asked to solve, newest first.</p>
      <Notice error={error} />
      {!jobs && !error && <p className="card">Loading…</p>}
      {jobs?.edges.length === 0 && (
        <p className="card row">
          There are no jobs yet. <Link to={{ problem: "14" }}>Solve 14 queens</Link>
        </p>
      )}
      <ul className="jobs">
        {jobs?.edges.map(({ node }) => (
          <JobRow key={node.id} job={node} />
        ))}
      </ul>
      <div className="row spread">
        <PlaygroundLink query={JOBS} variables={{}} />
        {jobs?.pageInfo.hasNextPage && (
          <button onClick={() => void fetchMore({ variables: { after: jobs.pageInfo.endCursor } })}>
            Older jobs
          </button>
        )}
      </div>
    </main>
  );
}
