import type { TicketQueue } from "../queue/tickets.js";
import type { Database } from "../store/database.js";
import { dueShards } from "../store/shards.js";

export interface DispatcherDeps {
  database: Database;
  queue: TicketQueue;
  /** How many of a job's shards are in the queue at once. */
  window: number;
  onError: (error: unknown) => void;
}

const SWEEP_MS = 1_000;

/**
 * Keeps tickets in the queue for each live job's first shards. It remembers nothing about what it
 * has sent, so its sweep of every job mends whatever a crash or a flush has lost.
 */
export class Dispatcher {
  readonly #timer = setInterval(() => this.sweep(), SWEEP_MS);
  #waiting: Set<string> | "every job" | null = null;
  #running: Promise<void> | null = null;
  #isStopped = false;

  constructor(private readonly deps: DispatcherDeps) {}

  /** Returns at once: a queue that is down delays no caller. */
  dispatch(jobId: string): void {
    this.#waiting ??= new Set();
    if (this.#waiting !== "every job") this.#waiting.add(jobId);
    this.#wake();
  }

  sweep(): void {
    this.#waiting = "every job";
    this.#wake();
  }

  async stop(): Promise<void> {
    this.#isStopped = true;
    clearInterval(this.#timer);
    await this.#running;
  }

  #wake(): void {
    if (this.#running || this.#isStopped || !this.#waiting) return;
    const jobIds = this.#waiting === "every job" ? null : [...this.#waiting];
    this.#waiting = null;
    this.#running = this.#pass(jobIds)
      .catch(this.deps.onError)
      .finally(() => {
        this.#running = null;
        this.#wake();
      });
  }

  async #pass(jobIds: string[] | null): Promise<void> {
    const { database, queue, window } = this.deps;
    await queue.add(await dueShards(database, window, jobIds));
  }
}
