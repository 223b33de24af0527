// A job's state and controls, for the Solve view and the list of jobs.

import type { ErrorLike } from "@apollo/client";
import { useMutation, useQuery } from "@apollo/client/react";
import { type ReactNode, useState } from "react";
import { describeProblem, parseProblem } from "../../engine/queens/problem.js";
import { counted, duration } from "../../engine/queens/wording.js";
import { FLEET } from "../client/apollo.js";
import { isLive, POLLING, SOLVE } from "../client/job.js";
import { Button } from "./buttons.js";
import { Notice } from "./notices.js";
import { graphql } from "../generated/gql.js";
import type { JobSummaryFragment } from "../generated/graphql.js";
import { completeCancel, forgetCancel, rememberCancel, useCancels } from "../state/cancels.js";
import { inPlainWords, STATUSES } from "../wording.js";

const CANCEL = graphql(`
  mutation Cancel($id: ID!) {
    cancelJob(id: $id) {
      job {
        ...JobState
      }
      userErrors {
        message
      }
    }
  }
`);

const DELETE = graphql(`
  mutation Delete($id: ID!) {
    deleteJob(id: $id) {
      userErrors {
        message
      }
    }
  }
`);

/** What came of a press. It is shown only while the job has the status that it had then. */
interface Reply {
  status: string;
  error?: ErrorLike;
  userErrors?: readonly { message: string }[];
}

interface Props {
  job: JobSummaryFragment;
  title?: ReactNode;
  onDeleted?: () => void;
}

export function JobCard({ job, title, onDeleted }: Props): ReactNode {
  const { id, createdAt, goal, storage, status, progress, etaSeconds } = job;
  const problem = parseProblem(job.problem);
  const live = isLive(job);
  const [reply, setReply] = useState<Reply>();
  if (reply && (reply.status === "live" ? !live : reply.status !== status)) setReply(undefined);

  const answer = (rest: Omit<Reply, "status">) =>
    setReply({ status: live ? "live" : status, ...rest });
  const onError = (error: ErrorLike) => answer({ error });
  const [cancel, cancelling] = useMutation(CANCEL, {
    variables: { id },
    onError,
    onCompleted: ({ cancelJob }) => {
      answer(cancelJob);
      if (cancelJob.job) completeCancel(id, cancelJob.job.finishedAt);
    },
  });
  const [resume, resuming] = useMutation(SOLVE, {
    variables: { input: { problem, goal, storage } },
    onError,
    onCompleted: ({ solve }) => {
      answer(solve);
      if (solve.job) forgetCancel(id);
    },
  });
  const [remove, removing] = useMutation(DELETE, {
    variables: { id },
    onError,
    onCompleted: ({ deleteJob }) =>
      deleteJob.userErrors.length > 0 ? answer(deleteJob) : onDeleted?.(),
    refetchQueries: ["Job", "Jobs"],
  });
  // A failure has gone to `onError` by the time it is thrown.
  const send = (mutate: () => Promise<unknown>) => () => mutate().catch(() => {});
  const pending =
    (cancelling.loading && "Cancelling…") ||
    (resuming.loading && "Resuming…") ||
    (removing.loading && "Deleting…");
  // A cancel can be undone for as long as the job is as that cancel left it.
  const isAsLeft = useCancels().some(
    (left) => left.id === id && left.finishedAt === job.finishedAt,
  );
  const canUndo = isAsLeft && (live ? !job.isMine : job.viewerCanResume);
  function withdraw(): void {
    // A list may hear of it before the reply comes.
    rememberCancel({ id, createdAt, wasMine: job.isMine });
    void send(cancel)();
  }
  const question = `Delete the job for ${describeProblem(problem)}, and all that it has found?`;
  const isDone = status === "COMPLETED" && job.outcome !== "UNKNOWN";
  // A job that ends on screen keeps its controls, so that nothing moves. An older one needs none.
  const [wasDone] = useState(isDone);
  const deleteButton = job.viewerCanDelete && (
    <Button once disabled={!!pending} onClick={() => confirm(question) && send(remove)()}>
      Delete
    </Button>
  );
  const hasControls = !(isDone && wasDone);

  return (
    <article className="card job" aria-label={`Job for ${describeProblem(problem)}`}>
      {title}
      <p className="score">
        <strong>{findings(job)}</strong>
        <span className={pending ? "status" : `status ${status}`} role="status">
          {pending || STATUSES[status]}
        </span>
        {!hasControls && deleteButton}
      </p>
      {hasControls && (
        <>
          <progress value={progress} aria-label="Progress" />
          <div className="score">
            <span className="quiet">
              {Math.floor(100 * progress)}%
              {live && etaSeconds !== null && `, about ${duration(Math.ceil(etaSeconds))} left`}
            </span>
            <span className="toolbar">
              <Button once disabled={!!pending || !job.viewerCanCancel} onClick={withdraw}>
                Cancel
              </Button>
              <Button once disabled={!!pending || !job.viewerCanResume} onClick={send(resume)}>
                Resume
              </Button>
              {deleteButton}
            </span>
          </div>
        </>
      )}
      {live && <NoWorkerNote />}
      {job.error && <p className="notice">{inPlainWords(job.error)}</p>}
      {canUndo && (
        <p className="hint row spread" role="status">
          {live
            ? "It is no longer yours. Someone else wants it too, so it goes on."
            : "You have stopped this job."}
          <Button once disabled={!!pending} onClick={send(resume)}>
            Undo
          </Button>
        </p>
      )}
      <Notice error={reply?.error} userErrors={reply?.userErrors} />
    </article>
  );
}

function findings(job: JobSummaryFragment): string {
  const { goal, status, outcome, solutionCount } = job;
  if (goal !== "ONE") {
    return `${counted(solutionCount, "solution")}${status === "COMPLETED" ? "" : " found so far"}`;
  }
  if (outcome !== "UNKNOWN")
    return outcome === "SOLVABLE" ? "Found a board" : "There is no solution";
  return status === "COMPLETED" ? "The search ran out of time" : "No board found yet";
}

function NoWorkerNote(): ReactNode {
  const { data } = useQuery(FLEET, { fetchPolicy: "network-only", ...POLLING });
  if (data?.fleet.workers !== 0) return null;
  return (
    <p className="hint" role="status">
      No worker is running, so this job waits. It will go on when one starts.
    </p>
  );
}
