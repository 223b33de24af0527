// The feeds of jobs that end. A notification can be lost, so after an outage they catch up from the
// jobs' times.

import { LRUCache } from "lru-cache";
import { overLimit, type QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Database } from "../store/database.js";
import { isLive, type Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobs, findJobsEndedSince } from "../store/read-jobs.js";
import { Loop } from "../threads/loop.js";
import { EventQueue } from "./event-queue.js";

type Feed = EventQueue<Job | QueensideError>;
export type MaySee = (job: Job) => Promise<boolean>;

/** How far a reader may fall behind. */
export const FEED_CAPACITY = 1000;
/** A broken connection can go unnoticed for a while, and clocks differ. */
const LOOK_BACK_MS = 60_000;
const RETRY_MS = 1_000;

export class JobFeeds {
  readCount = 0;
  readonly #feeds = new Map<Feed, { maySee: MaySee; openedAt: number }>();
  /** The ends that have been sent, which catching up must not repeat. */
  readonly #sent = new LRUCache<string, true>({ max: 20_000 });
  #missedSince = Infinity;
  readonly #catchingUp = new Loop(() => this.#catchUp(), { onError: () => this.#miss() });

  constructor(
    private readonly database: Database,
    notifications: JobNotifications,
  ) {
    notifications.on("change", (change, id) => {
      if (change === "ended" && this.size > 0) this.#announce(id).catch(() => this.#miss());
    });
    notifications.on("interrupted", () => this.#miss());
  }

  get size(): number {
    return this.#feeds.size;
  }

  open(maySee: MaySee): Feed {
    // The last place is for the error.
    const feed: Feed = new EventQueue(FEED_CAPACITY + 1, () => this.#feeds.delete(feed));
    this.#feeds.set(feed, { maySee, openedAt: Date.now() });
    return feed;
  }

  close(): void {
    void this.#catchingUp.stop();
    for (const feed of this.#feeds.keys()) feed.close();
  }

  #miss(): void {
    if (this.size === 0) return;
    this.#missedSince = Math.min(this.#missedSince, Date.now() - LOOK_BACK_MS);
    this.#catchingUp.runBy(performance.now() + RETRY_MS);
  }

  async #announce(id: string): Promise<void> {
    this.readCount++;
    for (const job of await findJobs(this.database, [id])) await this.#send(job);
  }

  async #catchUp(): Promise<void> {
    const since = this.#missedSince;
    this.#missedSince = Infinity;
    this.readCount++;
    try {
      const jobs = await findJobsEndedSince(this.database, new Date(since));
      for (const job of jobs) await this.#send(job, job.finishedAt?.getTime());
    } catch (error) {
      this.#missedSince = Math.min(this.#missedSince, since);
      throw error;
    }
  }

  /** To the feeds that were open by the time `openBy`, and whose readers may see the job. */
  async #send(job: Job, openBy = Infinity): Promise<void> {
    const end = `${job.id} ${job.finishedAt?.getTime()}`;
    if (isLive(job) || this.#sent.has(end)) return;
    const feeds = [...this.#feeds].filter(([, { openedAt }]) => openedAt <= openBy);
    const mayHave = await Promise.all(feeds.map(([, { maySee }]) => maySee(job)));
    if (this.#sent.has(end)) return;
    this.#sent.set(end, true);
    for (const [feed] of feeds.filter((_, place) => mayHave[place])) offer(feed, job);
  }
}

/** A feed that is full ends, so that its reader knows what it has missed. */
function offer(feed: Feed, job: Job): void {
  if (feed.size < FEED_CAPACITY) return feed.put(job);
  const limit = `The feed's reader is ${withCommas(FEED_CAPACITY)} jobs behind, which is the limit.`;
  feed.put(overLimit(`${limit} Subscribe again, and query jobs for those that ended meanwhile.`));
  feed.close();
}
