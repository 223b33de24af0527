import { useMutation } from "@apollo/client/react";
import type { ReactNode } from "react";
import type { Problem } from "../../queens/problem.js";
import { duration, withCommas } from "../../queens/wording.js";
import { CANCEL, isLive, SOLVE } from "../client/job.js";
import { Notice } from "../controls/notice.js";
import type { JobStateFragment } from "../generated/graphql.js";
import { STATUSES } from "../wording.js";

export function JobCard({ job, problem }: { job: JobStateFragment; problem: Problem }): ReactNode {
  const { id, goal, status, progress, etaSeconds, solutionCount } = job;
  // Both replies hold the job, so the cache brings every part of the page up to date.
  const [cancel, cancelled] = useMutation(CANCEL, { variables: { id }, errorPolicy: "all" });
  const [resume, resumed] = useMutation(SOLVE, {
    variables: { input: { problem, goal } },
    errorPolicy: "all",
  });
  const live = isLive(job);
  return (
    <section className="card" aria-label="Job">
      <div className="row spread">
        <p>
          <strong className="figure">{withCommas(solutionCount)}</strong>{" "}
          {solutionCount === "1" ? "solution" : "solutions"}
          {status !== "COMPLETED" && " so far"}
        </p>
        <span className={`status ${status}`} role="status">
          {STATUSES[status]}
        </span>
      </div>
      <progress value={progress} aria-label="Progress" />
      {status !== "COMPLETED" && (
        <div className="row spread">
          <span className="quiet">
            {Math.floor(100 * progress)}%
            {live && etaSeconds !== null && `, about ${duration(etaSeconds)} left`}
          </span>
          <button onClick={() => void (live ? cancel() : resume())}>
            {live ? "Cancel" : "Resume"}
          </button>
        </div>
      )}
      {job.error && <p className="notice">{job.error}</p>}
      {live && <Notice error={cancelled.error} userErrors={cancelled.data?.cancelJob.userErrors} />}
      {!live && <Notice error={resumed.error} userErrors={resumed.data?.solve.userErrors} />}
    </section>
  );
}
