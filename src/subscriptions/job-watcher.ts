import { addAbortListener } from "node:events";
import { QueensideError } from "../queens/errors.js";
import type { Database } from "../store/database.js";
import { isLive, type Job, jobNotFound } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJob } from "../store/read-jobs.js";
import { EventQueue } from "./event-queue.js";
import { JobPoller } from "./job-poller.js";
import type { Listener } from "./poller.js";

/** The job, or why its stream ends without a final status. */
export type JobEvent = Job | QueensideError;

interface Following {
  stream: EventQueue<JobEvent>;
  /** Resolves after the first read, and rejects if that finds no job. */
  opened: Promise<EventQueue<JobEvent>>;
}

/** How far a reader of the feed of ended jobs may fall behind before it misses some. */
const FEED_CAPACITY = 1000;

/** Turns notifications into streams of job states. */
export class JobWatcher {
  readonly #poller: JobPoller;
  readonly #feeds = new Set<EventQueue<JobEvent>>();
  readonly #streams = new Set<EventQueue<JobEvent>>();
  #readCount = 0;
  #isClosed = false;

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    this.#poller = new JobPoller(database);
    notifications.on("change", (change, id) => {
      this.#poller.refresh(id, change === "ended" || change === "deleted");
      if (change === "ended" && this.#feeds.size > 0) void this.#announce(id);
    });
    notifications.on("interrupted", () => this.#poller.refreshAll());
  }

  get subscriberCount(): number {
    return this.#streams.size + this.#feeds.size;
  }

  get readCount(): number {
    return this.#readCount + this.#poller.readCount;
  }

  /** The job as it is now, then as it changes, up to its final status. */
  progress(id: string): Promise<EventQueue<JobEvent>> {
    return this.#follow(id, () => true).opened;
  }

  /** The job, once it has a final status. */
  completion(id: string): Promise<EventQueue<JobEvent>> {
    return this.#follow(id, (job) => !isLive(job)).opened;
  }

  /** Every job that ends from now on. */
  endings(): EventQueue<JobEvent> {
    const feed: EventQueue<JobEvent> = new EventQueue(FEED_CAPACITY, () =>
      this.#feeds.delete(feed),
    );
    this.#feeds.add(feed);
    return feed;
  }

  /** The job when it ends, or as it is after `seconds` or when either side leaves. */
  async waitFor(job: Job, seconds: number, signal: AbortSignal): Promise<Job> {
    if (!isLive(job) || seconds <= 0 || this.#isClosed) return job;
    const { stream, opened } = this.#follow(job.id, () => true);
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
    for (const stream of [...this.#streams, ...this.#feeds]) stream.close();
  }

  #follow(id: string, isWanted: (job: Job) => boolean): Following {
    let listener: Listener<Job | null>;
    const stream: EventQueue<JobEvent> = new EventQueue(1, () => {
      this.#streams.delete(stream);
      this.#poller.remove(id, listener);
    });
    this.#streams.add(stream);
    const opened = new Promise<EventQueue<JobEvent>>((resolve, reject) => {
      listener = {
        onState(job) {
          if (job) resolve(stream);
          else reject(jobNotFound(id));
          if (!job || isWanted(job)) stream.put(job ?? jobNotFound(id));
          if (!job || !isLive(job)) stream.close();
        },
        onFailure(error) {
          reject(error);
          stream.close();
        },
      };
      this.#poller.add(id, listener);
    });
    return { stream, opened };
  }

  async #announce(id: string): Promise<void> {
    this.#readCount++;
    // The feed may miss a job during an outage, and says so.
    const job = await findJob(this.database, id).catch(() => null);
    if (job && !isLive(job)) this.#feeds.forEach((feed) => feed.put(job));
  }
}
