import { addAbortListener } from "node:events";
import { Refusal } from "../queens/refusal.js";
import type { Database } from "../store/database.js";
import { isLive, type Job } from "../store/job.js";
import type { Notices } from "../store/notices.js";
import { findJob } from "../store/read-jobs.js";
import { JobWatch, type Listener } from "./job-watch.js";
import { Mailbox } from "./mailbox.js";
import { jobNotFound } from "./not-found.js";

/** The job, or why its stream ends without a final status. */
export type JobEvent = Job | Refusal;

interface Following {
  stream: Mailbox<JobEvent>;
  /** Resolves after the first read, and rejects if that finds no job. */
  opened: Promise<Mailbox<JobEvent>>;
}

/** How far a reader of the feed of ended jobs may fall behind before it misses some. */
const FEED_CAPACITY = 1000;

/** Turns notices into streams of job states. */
export class Watcher {
  readonly #watches = new Map<string, JobWatch>();
  readonly #feeds = new Set<Mailbox<JobEvent>>();
  readonly #streams = new Set<Mailbox<JobEvent>>();
  #readCount = 0;
  #isClosed = false;

  constructor(
    private readonly database: Database,
    notices: Notices,
  ) {
    notices.on("notice", (change, id) => {
      this.#watches.get(id)?.refresh(change !== "progressed");
      if (change === "ended" && this.#feeds.size > 0) void this.#announce(id);
    });
    notices.on("gap", () => this.#watches.forEach((watch) => watch.refresh()));
  }

  get subscriberCount(): number {
    return this.#streams.size + this.#feeds.size;
  }

  get readCount(): number {
    return this.#readCount;
  }

  /** The job as it is now, then as it changes, up to its final status. */
  progress(id: string): Promise<Mailbox<JobEvent>> {
    return this.#follow(id, () => true).opened;
  }

  /** The job, once it has a final status. */
  completion(id: string): Promise<Mailbox<JobEvent>> {
    return this.#follow(id, (job) => !isLive(job)).opened;
  }

  /** Every job that ends from now on. */
  endings(): Mailbox<JobEvent> {
    const feed: Mailbox<JobEvent> = new Mailbox(FEED_CAPACITY, () => this.#feeds.delete(feed));
    this.#feeds.add(feed);
    return feed;
  }

  /** The job when it ends, or as it is after `seconds` or when either side leaves. */
  async waitFor(job: Job, seconds: number, left: AbortSignal): Promise<Job> {
    if (!isLive(job) || seconds <= 0 || this.#isClosed) return job;
    const { stream, opened } = this.#follow(job.id, () => true);
    // The wait may end before the first read does, and the job is known without it.
    opened.catch(() => {});
    const timer = setTimeout(() => stream.close(), seconds * 1000);
    const listening = addAbortListener(left, () => stream.close());
    let latest: JobEvent = job;
    for await (latest of stream);
    clearTimeout(timer);
    listening[Symbol.dispose]();
    if (latest instanceof Refusal) throw latest;
    return latest;
  }

  close(): void {
    this.#isClosed = true;
    for (const stream of [...this.#streams, ...this.#feeds]) stream.close();
  }

  #follow(id: string, isWanted: (job: Job) => boolean): Following {
    const watch = this.#watchOf(id);
    let listener: Listener;
    const stream: Mailbox<JobEvent> = new Mailbox(1, () => {
      this.#streams.delete(stream);
      watch.remove(listener);
    });
    this.#streams.add(stream);
    const opened = new Promise<Mailbox<JobEvent>>((resolve, reject) => {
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
      watch.add(listener);
    });
    return { stream, opened };
  }

  #watchOf(id: string): JobWatch {
    const watch =
      this.#watches.get(id) ??
      new JobWatch(
        () => this.#read(id),
        () => this.#watches.delete(id),
      );
    this.#watches.set(id, watch);
    return watch;
  }

  async #announce(id: string): Promise<void> {
    // The feed may miss a job during an outage, and says so.
    const job = await this.#read(id).catch(() => null);
    if (job && !isLive(job)) this.#feeds.forEach((feed) => feed.put(job));
  }

  #read(id: string): Promise<Job | null> {
    this.#readCount++;
    return findJob(this.database, id);
  }
}
