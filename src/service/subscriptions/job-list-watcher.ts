import { type JobPage, jobPageOf } from "../jobs/job-page.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import { findListHeads, type JobList, type ListHead } from "../store/list-heads.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobs, type JobFilter } from "../store/read-jobs.js";
import type { Reading } from "./audience.js";
import type { EventQueue } from "./event-queue.js";
import { ListLimits } from "./list-limits.js";
import { Poller } from "./poller.js";

export interface JobListEvent extends JobPage {
  totalCount: number;
}

/**
 * Keeps the first pages of job lists live. One query finds the revisions on every page, whatever the
 * filters and their number, and a second reads the jobs that have changed.
 */
export class JobListWatcher {
  readCount = 0;
  readonly #limits = new ListLimits();
  readonly #poller = new Poller({
    // Just under four events a second, and a change within a second even if its notification is lost.
    minGapMs: 260,
    sweepGapMs: 750,
    read: (keys) => this.#read(keys.map((key) => JSON.parse(key) as JobList)),
  });
  /** The jobs on any page, as they were last read. */
  #jobs = new Map<string, Job>();

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    const refresh = (): void => this.#poller.refreshAll();
    notifications.on("change", refresh).on("interrupted", refresh);
  }

  get subscriberCount(): number {
    return this.#poller.subscriberCount;
  }

  /** The page as it is now, then as it changes. `callerKey` is null for a caller with no limit. */
  watch(
    filter: JobFilter,
    first: number,
    callerKey: string | null,
  ): Promise<EventQueue<JobListEvent>> {
    const key = JSON.stringify({ ...filter, first });
    const filterKey = JSON.stringify({
      ...filter,
      first,
      requester: Boolean(filter.requester),
      viewer: null,
    });
    const release = callerKey === null ? null : this.#limits.hold(callerKey, key, filterKey);
    const onClose = (): void => {
      release?.();
      if (this.#poller.isIdle) this.#jobs = new Map();
    };
    const { opened } = this.#poller.follow(key, { onClose });
    // A read keeps only the jobs that it finds, so each covers all the lists.
    this.#poller.refreshAll();
    return opened;
  }

  close(): void {
    this.#poller.close();
  }

  async #read(lists: JobList[]): Promise<Reading<JobListEvent>[]> {
    this.readCount++;
    const heads = await findListHeads(this.database, lists);
    const jobs = await this.#jobsOf(heads);
    return lists.map((list, place) => {
      const state = eventOf(list, heads[place], jobs);
      return { state, version: versionOf(state) };
    });
  }

  async #jobsOf(heads: ListHead[]): Promise<Map<string, Job>> {
    const jobs = new Map<string, Job>();
    const changed = new Set<string>();
    for (const { id, revision } of heads.flatMap(({ newest }) => newest)) {
      const known = this.#jobs.get(id);
      if (known?.revision === revision) jobs.set(id, known);
      else changed.add(id);
    }
    if (changed.size > 0) this.readCount++;
    for (const job of await findJobs(this.database, [...changed])) jobs.set(job.id, job);
    if (!this.#poller.isIdle) this.#jobs = jobs;
    return jobs;
  }
}

/** Leaves out a job that left the list between the two queries. The next read fills its place. */
function eventOf(
  { statuses, first }: JobList,
  { totalCount, newest }: ListHead,
  known: Map<string, Job>,
): JobListEvent {
  const jobs = newest
    .flatMap(({ id }) => known.get(id) ?? [])
    .filter(({ status }) => statuses?.includes(status) ?? true);
  const page = jobPageOf(jobs, false, totalCount > first);
  return { ...page, totalCount: totalCount - (newest.length - jobs.length) };
}

function versionOf({ totalCount, jobs }: JobListEvent): string {
  return [totalCount, ...jobs.map(({ serial, revision }) => `${serial}.${revision}`)].join();
}
