import type { Problem } from "../../engine/queens/problem.js";
import type { BoardList } from "../solutions/board-list.js";
import type { SolutionService } from "../solutions/solution-service.js";
import { ownJobAmong } from "../solutions/sources.js";
import { isLive, isSolved, type Job } from "../store/job.js";
import { patiently } from "./patiently.js";
import type { ProblemEvent } from "./problem-watcher.js";

export interface ListProgress {
  isComplete: boolean;
  readyCount: number;
  job: Job | null;
}

export interface Subscriber {
  service: SolutionService;
  /** Keeps the wider jobs that the subscriber may hear of. */
  visible: (jobs: Job[]) => Promise<Job[]>;
  signal: AbortSignal;
}

/** The list's state at each event that changes it. Whether it is complete can depend on who asks. */
export async function* listProgress(
  problem: Problem,
  events: AsyncIterable<ProblemEvent>,
  { service, visible, signal }: Subscriber,
): AsyncGenerator<ListProgress> {
  let sent = { summary: "", version: "" };
  let list: BoardList | undefined;
  for await (const jobs of events) {
    const state = await patiently(async () => {
      // Finding a complete list again could take as much work as the first time.
      if (!list || !staysComplete(list, jobs)) list = await service.listFrom(problem, jobs);
      const job = jobBehind(list, ownJobAmong(jobs.own), await visible(jobs.wider));
      return { isComplete: list.isComplete, readyCount: list.count, job };
    }, signal);
    const { isComplete, readyCount, job } = state;
    const summary = [isComplete, readyCount, job?.id, job?.revision].join();
    // The same jobs come twice only after an outage, which may have spoilt the last event.
    if (summary !== sent.summary || jobs.version === sent.version) yield state;
    sent = { summary, version: jobs.version };
  }
}

function staysComplete(
  { isComplete, sourceJob }: BoardList,
  { own, wider }: ProblemEvent,
): boolean {
  const isSource = (job: Job): boolean => job.id === sourceJob?.id && isSolved(job);
  return isComplete && (!sourceJob || own.some(isSource) || wider.some(isSource));
}

/** The job that has made the list, else one that is making it, else one that has stopped short. */
function jobBehind(
  { sourceJob, isComplete }: BoardList,
  job: Job | null,
  wider: Job[],
): Job | null {
  if (job && (isSolved(job) || isLive(job))) return job;
  const made = wider.find(({ id }) => id === sourceJob?.id);
  if (isComplete) return made ?? job;
  return wider.find(isLive) ?? job ?? wider.find((other) => !isSolved(other)) ?? null;
}
