import type { ReactNode } from "react";
import { problemToText } from "../../queens/problem-text.js";
import { describeProblem, parseProblem } from "../../queens/problem.js";
import { counted } from "../../queens/wording.js";
import { useProgress } from "../client/job.js";
import { Link } from "../controls/link.js";
import { graphql } from "../generated/gql.js";
import type { JobRowFragment } from "../generated/graphql.js";
import { GOALS, STATUSES } from "../wording.js";

graphql(`
  fragment JobRow on Job {
    id
    goal
    status
    progress
    solutionCount
    createdAt
    problem {
      id
      n
      rules
      regions
      fundamental
      queens {
        row
        column
      }
      blocked {
        row
        column
      }
    }
  }
`);

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function JobRow({ job }: { job: JobRowFragment }): ReactNode {
  useProgress(job);
  const { id, goal, status, progress, solutionCount, createdAt } = job;
  const problem = parseProblem(job.problem);
  return (
    <li className="card row spread">
      <div>
        <Link to={{ problem: problemToText(problem), goal, job: id }}>
          {describeProblem(problem)}
        </Link>
        <p className="quiet">
          {GOALS[goal]} · {counted(solutionCount, "solution")} · {TIME.format(new Date(createdAt))}
        </p>
      </div>
      <span className={`status ${status}`}>
        {STATUSES[status]}
        {status === "RUNNING" && ` ${Math.floor(100 * progress)}%`}
      </span>
    </li>
  );
}
