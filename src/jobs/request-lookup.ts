import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "../store/database.js";
import { findRequests } from "../store/job-requests.js";

interface Batch {
  jobIds: Set<string>;
  requesters: Set<string>;
  found: Promise<Set<string>>;
}

/**
 * Says whether someone has asked for a job. Questions that come together, as from the jobs of a page
 * or the subscribers of an event, share one read. Nothing is cached, so no answer is stale.
 */
export class RequestLookup {
  #open: Batch | null = null;
  #lastRead: Promise<unknown> = Promise.resolve();
  #readCount = 0;

  constructor(private readonly database: Database) {}

  get readCount(): number {
    return this.#readCount;
  }

  async has(jobId: string, requester: string): Promise<boolean> {
    const batch = (this.#open ??= this.#openBatch());
    batch.jobIds.add(jobId);
    batch.requesters.add(requester);
    return (await batch.found).has(jobId + requester);
  }

  /** A batch takes questions until the read before it has ended. */
  #openBatch(): Batch {
    const [jobIds, requesters] = [new Set<string>(), new Set<string>()];
    const found = this.#lastRead.then(async () => {
      await nextTurn();
      this.#open = null;
      this.#readCount++;
      const requests = await findRequests(this.database, [...jobIds], [...requesters]);
      return new Set(requests.map(({ jobId, requester }) => jobId + requester));
    });
    this.#lastRead = found.catch(() => {});
    return { jobIds, requesters, found };
  }
}
