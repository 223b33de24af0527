import { type PointerEvent, type ReactNode, useEffect, useState } from "react";
import { describeProblem, parseProblem } from "../../engine/queens/problem.js";
import { problemTextOf, useJob } from "../client/job.js";
import { Link } from "../controls/buttons.js";
import { JobCard } from "../controls/job-card.js";
import type { JobSummaryFragment as Job } from "../generated/graphql.js";
import { forgetCancel, useCancels } from "../state/cancels.js";
import { useLatest } from "../state/keyed.js";
import { GOALS } from "../wording.js";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

interface Props {
  jobs: readonly Job[];
  /** Also shows the jobs that were cancelled before the list was opened. */
  showsEarlierCancels: boolean;
  /** Shown in place of an empty list. */
  children: ReactNode;
}

/** One page of jobs. */
export function JobList(props: Props): ReactNode {
  // A job that is cancelled leaves Mine. Its card stays, so that the cancel can be undone.
  const cancels = useCancels().filter(({ wasMine }) => wasMine);
  const [earlier] = useState(props.showsEarlierCancels ? [] : cancels);
  const gone = cancels.filter(
    (cancel) => !earlier.includes(cancel) && !props.jobs.some(({ id }) => id === cancel.id),
  );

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
      {jobs.map(({ id }) => (
        <Item key={id} id={id} listed={props.jobs.find((job) => job.id === id)} />
      ))}
    </ul>
  );
}

/** A job that is not `listed` is followed by itself. */
function Item({ id, listed }: { id: string; listed?: Job }): ReactNode {
  const { job: followed } = useJob(listed ? undefined : id);
  const job = useLatest<Job | null>(id, listed ?? followed);
  useEffect(() => {
    if (job === null) forgetCancel(id);
  }, [job]);
  if (!job) return null;
  const { goal, isMine, createdAt } = job;
  const title = (
    <p className="row title">
      <Link to={{ problem: problemTextOf(job), goal, job: id }}>
        {describeProblem(parseProblem(job.problem))}
      </Link>
      <span className="quiet">
        {GOALS[goal]} · {TIME.format(new Date(createdAt))}
        {isMine ? " · yours" : !listed && " · no longer yours"}
      </span>
    </p>
  );
  return (
    <li>
      <JobCard job={job} title={title} onDeleted={() => forgetCancel(id)} />
    </li>
  );
}
