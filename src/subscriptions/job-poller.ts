import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import { findJobs, findRevisions } from "../store/read-jobs.js";
import { Audience, type Listener, Poller } from "./poller.js";

/** Just under ten reads a second. */
const MIN_GAP_MS = 110;
/** Covers a lost notification. */
const SWEEP_GAP_MS = 2_000;

/**
 * Reads every watched job that may have changed in one query, however many jobs and listeners there
 * are. A listener hears the job, or null once it is gone.
 */
export class JobPoller {
  readonly #audiences = new Map<string, Audience<Job | null>>();
  /** Jobs to read at once, and jobs that wait for the next of the paced reads. */
  readonly #urgent = new Set<string>();
  readonly #stale = new Set<string>();
  readonly #poller = new Poller(() => this.#read());
  #pacedAt = 0;
  #sweepAt = 0;
  #readCount = 0;

  constructor(private readonly database: Database) {}

  get readCount(): number {
    return this.#readCount;
  }

  add(id: string, listener: Listener<Job | null>): void {
    if (this.#audiences.size === 0) this.#sweepAt = performance.now() + SWEEP_GAP_MS;
    const known = this.#audiences.get(id);
    const audience = known ?? new Audience();
    this.#audiences.set(id, audience);
    audience.add(listener);
    this.refresh(id, !known);
  }

  remove(id: string, listener: Listener<Job | null>): void {
    const audience = this.#audiences.get(id);
    audience?.remove(listener);
    if (audience?.isEmpty) this.#audiences.delete(id);
    if (this.#audiences.size === 0) this.#poller.stop();
  }

  refresh(id: string, isUrgent: boolean): void {
    if (!this.#audiences.has(id)) return;
    (isUrgent ? this.#urgent : this.#stale).add(id);
    this.#poller.readBy(isUrgent ? 0 : this.#pacedAt);
  }

  refreshAll(): void {
    this.#sweepAt = Math.min(this.#sweepAt, this.#pacedAt);
    if (this.#audiences.size > 0) this.#poller.readBy(this.#sweepAt);
  }

  async #read(): Promise<void> {
    if (performance.now() >= this.#sweepAt) await this.#sweep();
    const isPaced = this.#stale.size > 0 && performance.now() >= this.#pacedAt;
    const ids = new Set([...this.#urgent, ...(isPaced ? this.#stale : [])]);
    this.#urgent.clear();
    for (const id of ids) this.#stale.delete(id);
    if (ids.size > 0) await this.#send([...ids]);

    if (isPaced) this.#pacedAt = performance.now() + MIN_GAP_MS;
    if (this.#stale.size > 0) this.#poller.readBy(this.#pacedAt);
    if (this.#audiences.size > 0) this.#poller.readBy(this.#sweepAt);
  }

  async #send(ids: string[]): Promise<void> {
    const deliveries = ids.map((id) => this.#audiences.get(id)?.expect());
    try {
      this.#readCount++;
      const jobs = new Map((await findJobs(this.database, ids)).map((job) => [job.id, job]));
      ids.forEach((id, place) => {
        const job = jobs.get(id) ?? null;
        deliveries[place]?.send(job, job?.revision ?? null);
      });
    } catch (error) {
      for (const delivery of deliveries) delivery?.fail(error as Error);
    }
  }

  /** Finds the jobs that changed with no notification, or whose last read failed. */
  async #sweep(): Promise<void> {
    this.#sweepAt = performance.now() + SWEEP_GAP_MS;
    this.#readCount++;
    const watched = [...this.#audiences];
    const ids = watched.map(([id]) => id);
    // In an outage there is nothing to tell, and the next sweep tries again.
    const found = await findRevisions(this.database, ids).catch(() => null);
    if (!found) return;
    const revisions = new Map(found.map(({ id, revision }) => [id, revision]));
    for (const [id, { version }] of watched) if (revisions.get(id) !== version) this.#stale.add(id);
  }
}
