import { type PointerEvent, type ReactNode, useState } from "react";
import { describeProblem, parseProblem } from "../../engine/queens/problem.js";
import { problemTextOf, useJob } from "../client/job.js";
import { Link } from "../controls/buttons.js";
import { JobCard } from "../controls/job-card.js";
import type { JobSummaryFragment as Job } from "../generated/graphql.js";
import { GOALS } from "../wording.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** One page of jobs, or with none, `children`. */
export function JobList(props: { jobs: readonly Job[]; children: ReactNode }): ReactNode {
  // A job that is cancelled leaves Mine. Its card stays, so that the cancel can be undone.
  const [cancelled, setCancelled] = useState<Job[]>([]);
  const gone = cancelled.filter(({ id }) => !props.jobs.some((job) => job.id === id));
  const others = (job: Job): Job[] => cancelled.filter(({ id }) => id !== job.id);

  // While the mouse is on a job's buttons, no new job pushes another's under it.
  const [held, setHeld] = useState<{ toolbar: Element; ids: string[] }>();
  const jobs = [...props.jobs, ...gone]
    .sort((a, b) => Date.parse(b.createdAt) - Date.parse(a.createdAt))
    .filter(({ id }) => !held?.toolbar.isConnected || held.ids.includes(id));
  function hold({ target, pointerType }: PointerEvent): void {
    const toolbar = pointerType === "mouse" && (target as Element).closest(".toolbar");
    setHeld(toolbar ? { toolbar, ids: jobs.map(({ id }) => id) } : undefined);
  }

  if (props.jobs.length + gone.length === 0) return props.children;
  return (
    <ul className="jobs" onPointerOver={hold} onPointerLeave={() => setHeld(undefined)}>
      {jobs.map((job) => (
        <Item
          key={job.id}
          job={job}
          isListed={!gone.includes(job)}
          onCancel={() => setCancelled([...others(job), job])}
          onDeleted={() => setCancelled(others(job))}
        />
      ))}
    </ul>
  );
}

interface ItemProps {
  job: Job;
  /** If not, the list no longer brings its changes. */
  isListed: boolean;
  onCancel: () => void;
  onDeleted: () => void;
}

function Item({ job: listed, isListed, ...events }: ItemProps): ReactNode {
  const { job = listed } = useJob(isListed ? undefined : listed.id);
  if (!job) return null;
  const { id, goal, isMine, createdAt } = job;
  const title = (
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
  return (
    <li>
      <JobCard job={job} title={title} {...events} />
    </li>
  );
}
