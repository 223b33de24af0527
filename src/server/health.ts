// Keeps asking whether this process could run a job, so that its log says when it could not, even
// if nobody asks /readyz.

import { setTimeout as sleep } from "node:timers/promises";
import type { Health } from "../api/http/status.js";
import { causeOf } from "../queens/errors.js";
import { NewerReleaseError } from "../store/migrate.js";
import { warnSparingly } from "./log.js";
import type { Runtime } from "./runtime.js";

interface Part {
  /** Rejects while it cannot do its work. */
  ping(): Promise<void>;
}

export interface HealthMonitorDeps {
  database: Part;
  queue: Part;
  onQueueError: (error: unknown) => void;
}

const INTERVAL_MS = 2_000;

export class HealthMonitor implements Health {
  /** For a thread that fails outside any call. */
  readonly onThreadError: (error: unknown) => void;
  readonly #pools: Part[] = [];
  readonly #running = new AbortController();

  constructor(
    { log, lifecycle }: Runtime,
    private readonly deps: HealthMonitorDeps,
  ) {
    this.onThreadError = warnSparingly(log, "A thread failed");
    const onDatabaseError = warnSparingly(log, "The database is not available");
    void this.#watch(this.threads, this.onThreadError);
    void this.#watch(this.queue, deps.onQueueError);
    void this.#watch(this.database, (error) => {
      if (!(error instanceof NewerReleaseError)) return onDatabaseError(error);
      // The database already refuses our writes, and we might misread what it now holds.
      log.error(error.message);
      this.stop();
      lifecycle.abort(error);
    });
  }

  readonly database = (): Promise<void> => this.deps.database.ping();
  readonly queue = (): Promise<void> => this.deps.queue.ping();
  readonly threads = async (): Promise<void> => {
    await Promise.all(this.#pools.map((pool) => pool.ping()));
  };

  watchPool(pool: Part): void {
    this.#pools.push(pool);
  }

  /** For a start: rejects unless every pool's threads answer. */
  async proveThreads(): Promise<void> {
    await this.threads().catch((cause: unknown) => {
      const remedy =
        "Check NODE_OPTIONS and the limits on processes and memory, or lower QUEENSIDE_THREADS.";
      throw new Error(`Threads cannot do their work: ${causeOf(cause)}. ${remedy}`, { cause });
    });
  }

  stop(): void {
    this.#running.abort();
  }

  async #watch(ping: () => Promise<void>, onFailure: (error: unknown) => void): Promise<void> {
    const { signal } = this.#running;
    while (await sleep(INTERVAL_MS, true, { signal }).catch(() => false)) {
      await ping().catch((error: unknown) => signal.aborted || onFailure(error));
    }
  }
}
