import { firstPageOfJobs, type JobPage } from "../paging/job-page.js";
import { overLimit } from "../queens/errors.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobs, findListHeads, type JobFilter, type ListHead } from "../store/read-jobs.js";
import { EventQueue } from "./event-queue.js";
import { Audience, type Listener, Poller } from "./poller.js";

/** Just under four reads a second, and so under four events. */
const MIN_GAP_MS = 260;
/** A change shows within a second even if its notification is lost. */
const MAX_GAP_MS = 750;

/** The database searches for each different filter, so one public caller may have only so many. */
export const MAX_FILTERS_PER_CALLER = 20;

export interface JobListEvent extends JobPage {
  totalCount: number;
}

interface WatchedList {
  filter: JobFilter;
  first: number;
  audience: Audience<JobListEvent>;
}

/**
 * Keeps the first pages of job lists live. One query finds the revisions on every page, whatever the
 * filters and their number, and a second reads the jobs that have changed.
 */
export class JobListWatcher {
  readonly #lists = new Map<string, WatchedList>();
  readonly #streams = new Set<EventQueue<JobListEvent>>();
  /** For each public caller, how many of its subscriptions have each filter. */
  readonly #filters = new Map<string, Map<string, number>>();
  readonly #poller = new Poller(() => this.#read());
  /** The jobs on any page, as they were last read. */
  #jobs = new Map<string, Job>();
  #lastReadAt = -Infinity;
  #isReading = false;
  #isStale = false;
  #readCount = 0;

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    notifications.on("change", () => this.#refresh()).on("interrupted", () => this.#refresh());
  }

  get subscriberCount(): number {
    return this.#streams.size;
  }

  get readCount(): number {
    return this.#readCount;
  }

  /** The page as it is now, then as it changes. `callerKey` is null for a caller with no limit. */
  watch(
    filter: JobFilter,
    first: number,
    callerKey: string | null,
  ): Promise<EventQueue<JobListEvent>> {
    const release = callerKey === null ? null : this.#holdFilter(callerKey, filter, first);
    const key = JSON.stringify([filter, first]);
    const list = this.#lists.get(key) ?? { filter, first, audience: new Audience() };
    this.#lists.set(key, list);

    return new Promise((resolve, reject) => {
      const stream: EventQueue<JobListEvent> = new EventQueue(1, () => {
        release?.();
        this.#streams.delete(stream);
        list.audience.remove(listener);
        if (list.audience.isEmpty) this.#lists.delete(key);
        if (this.#lists.size > 0) return;
        this.#poller.stop();
        this.#jobs = new Map();
      });
      const listener: Listener<JobListEvent> = {
        onState(page) {
          stream.put(page);
          resolve(stream);
        },
        onFailure(error) {
          reject(error);
          stream.close();
        },
      };
      this.#streams.add(stream);
      list.audience.add(listener);
      this.#refresh();
    });
  }

  close(): void {
    for (const stream of this.#streams) stream.close();
  }

  /** Guests at one address who each follow their own jobs count as one filter. */
  #holdFilter(callerKey: string, filter: JobFilter, first: number): () => void {
    const key = JSON.stringify([{ ...filter, requester: Boolean(filter.requester) }, first]);
    const counts = this.#filters.get(callerKey) ?? new Map<string, number>();
    if (!counts.has(key) && counts.size >= MAX_FILTERS_PER_CALLER) {
      throw overLimit(
        `The limit is ${MAX_FILTERS_PER_CALLER} different job lists at once. End one first.`,
      );
    }
    this.#filters.set(callerKey, counts.set(key, (counts.get(key) ?? 0) + 1));
    return () => {
      const left = (counts.get(key) ?? 0) - 1;
      if (left > 0) counts.set(key, left);
      else counts.delete(key);
      if (counts.size === 0) this.#filters.delete(callerKey);
    };
  }

  #refresh(): void {
    this.#isStale = true;
    if (!this.#isReading) this.#schedule();
  }

  #schedule(): void {
    if (this.#lists.size === 0) return;
    this.#poller.readBy(this.#lastReadAt + (this.#isStale ? MIN_GAP_MS : MAX_GAP_MS));
  }

  async #read(): Promise<void> {
    const lists = [...this.#lists.values()];
    const deliveries = lists.map(({ audience }) => audience.expect());
    this.#isReading = true;
    this.#isStale = false;
    try {
      this.#readCount++;
      const filters = lists.map(({ filter, first }) => ({ ...filter, first }));
      const heads = await findListHeads(this.database, filters);
      const jobs = await this.#jobsOf(heads);
      lists.forEach(({ filter, first }, place) => {
        const event = eventOf(filter, first, heads[place], jobs);
        deliveries[place].send(event, versionOf(event));
      });
    } catch (error) {
      for (const delivery of deliveries) delivery.fail(error as Error);
      this.#isStale = true;
    }
    this.#isReading = false;
    this.#lastReadAt = performance.now();
    this.#schedule();
  }

  async #jobsOf(heads: ListHead[]): Promise<Map<string, Job>> {
    const jobs = new Map<string, Job>();
    const changed = new Set<string>();
    for (const { id, revision } of heads.flatMap(({ newest }) => newest)) {
      const known = this.#jobs.get(id);
      if (known?.revision === revision) jobs.set(id, known);
      else changed.add(id);
    }
    if (changed.size > 0) this.#readCount++;
    for (const job of await findJobs(this.database, [...changed])) jobs.set(job.id, job);
    if (this.#lists.size > 0) this.#jobs = jobs;
    return jobs;
  }
}

/** Leaves out a job that left the list between the two queries. The next read fills its place. */
function eventOf(
  filter: JobFilter,
  first: number,
  { totalCount, newest }: ListHead,
  known: Map<string, Job>,
): JobListEvent {
  const jobs = newest
    .flatMap(({ id }) => known.get(id) ?? [])
    .filter(({ status }) => filter.statuses?.includes(status) ?? true);
  const page = firstPageOfJobs(jobs, totalCount > first);
  return { ...page, totalCount: totalCount - (newest.length - jobs.length) };
}

function versionOf({ totalCount, jobs }: JobListEvent): string {
  return [totalCount, ...jobs.map(({ serial, revision }) => `${serial}.${revision}`)].join();
}
