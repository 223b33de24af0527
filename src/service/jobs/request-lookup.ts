import { setImmediate as nextTurn } from "node:timers/promises";
import DataLoader from "dataloader";
import type { Database } from "../store/database.js";
import { hasRequests, type JobRequest } from "../store/job-requests.js";

/**
 * Says whether someone has asked for a job. Questions that come together, as from the jobs of a page
 * or the subscribers of an event, share one read. Nothing is cached, so no answer is stale.
 */
export class RequestLookup {
  readCount = 0;
  #lastRead: Promise<unknown> = Promise.resolve();
  readonly #loader = new DataLoader<JobRequest, boolean>(
    (requests) => {
      this.readCount++;
      return (this.#lastRead = hasRequests(this.database, requests));
    },
    {
      cache: false,
      // A batch takes questions until the read before it has ended.
      batchScheduleFn: (read) =>
        void Promise.allSettled([this.#lastRead]).then(nextTurn).then(read),
    },
  );

  constructor(private readonly database: Database) {}

  has(jobId: string, requester: string): Promise<boolean> {
    return this.#loader.load({ jobId, requester });
  }
}
