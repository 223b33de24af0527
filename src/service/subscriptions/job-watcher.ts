import { addAbortListener } from "node:events";
import { QueensideError } from "../../engine/queens/errors.js";
import type { Database } from "../store/database.js";
import { isLive, type Job, jobNotFound } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobs, findRevisions } from "../store/read-jobs.js";
import type { Following, Reading } from "./audience.js";
import type { EventQueue } from "./event-queue.js";
import { JobFeeds, type MaySee } from "./job-feeds.js";
import { Poller } from "./poller.js";

/** The job, or why its stream ends without a final status. */
export type JobEvent = Job | QueensideError;

const isFinal = (event: JobEvent): boolean => event instanceof Error || !isLive(event);

/** Turns notifications into streams of job states. */
export class JobWatcher {
  #readCount = 0;
  readonly #poller = new Poller({
    // Just under ten events a second.
    minGapMs: 110,
    sweepGapMs: 2_000,
    read: (ids) => this.#read(ids),
    versions: (ids) => this.#revisions(ids),
  });
  readonly #feeds: JobFeeds;
  #isClosed = false;

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    this.#feeds = new JobFeeds(database, notifications);
    notifications.on("change", (change, id) => {
      this.#poller.refresh(id, change === "ended" || change === "deleted");
    });
    notifications.on("interrupted", () => this.#poller.refreshAll());
  }

  get readCount(): number {
    return this.#readCount + this.#feeds.readCount;
  }

  get subscriberCount(): number {
    return this.#poller.subscriberCount + this.#feeds.size;
  }

  /** The job as it is now, then as it changes, up to its final status. */
  progress(id: string): Promise<EventQueue<JobEvent>> {
    return this.#follow(id).opened;
  }

  /** The job, once it has a final status. */
  completion(id: string): Promise<EventQueue<JobEvent>> {
    return this.#follow(id, isFinal).opened;
  }

  /** Every job that ends from now on, and that the reader may see. */
  endings(maySee: MaySee): EventQueue<JobEvent> {
    return this.#feeds.open(maySee);
  }

  /** The job when it ends, or as it is after `seconds` or when either side leaves. */
  async waitFor(job: Job, seconds: number, signal: AbortSignal): Promise<Job> {
    if (!isLive(job) || seconds <= 0 || this.#isClosed) return job;
    const { stream, opened } = this.#follow(job.id);
    // The wait may end before the first read does, and the job is known without it.
    opened.catch(() => {});
    const timer = setTimeout(() => stream.close(), seconds * 1000);
    const listening = addAbortListener(signal, () => stream.close());
    let latest: JobEvent = job;
    for await (latest of stream);
    clearTimeout(timer);
    listening[Symbol.dispose]();
    if (latest instanceof QueensideError) throw latest;
    return latest;
  }

  close(): void {
    this.#isClosed = true;
    this.#poller.close();
    this.#feeds.close();
  }

  #follow(id: string, isWanted?: (event: JobEvent) => boolean): Following<JobEvent> {
    const isNew = !this.#poller.has(id);
    const following = this.#poller.follow(id, { isWanted });
    this.#poller.refresh(id, isNew);
    return following;
  }

  async #read(ids: string[]): Promise<Reading<JobEvent>[]> {
    this.#readCount++;
    const jobs = new Map((await findJobs(this.database, ids)).map((job) => [job.id, job]));
    return ids.map((id) => {
      const state = jobs.get(id) ?? jobNotFound(id);
      return { state, version: jobs.get(id)?.revision ?? null, isFinal: isFinal(state) };
    });
  }

  async #revisions(ids: string[]): Promise<Map<string, unknown>> {
    this.#readCount++;
    const found = await findRevisions(this.database, ids);
    return new Map(found.map(({ id, revision }) => [id, revision]));
  }
}
