// Keeps asking whether this process could run a job, so that its log says when it could not, even
// if nobody asks /readyz.

import type { Health } from "../api/http/status.js";
import { causeOf } from "../engine/queens/errors.js";
import { NewerReleaseError } from "../service/store/migrate.js";
import { Loop } from "../service/threads/loop.js";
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
const SLOW_START_MS = 10_000;

export class HealthMonitor implements Health {
  /** For a thread that fails outside any call. */
  readonly onThreadError: (error: unknown) => void;
  readonly isStopping: () => boolean;
  readonly #pools: Part[] = [];
  readonly #loops: Loop[];
  readonly #onSlowStart: () => void;

  constructor(
    { log, lifecycle }: Runtime,
    private readonly deps: HealthMonitorDeps,
  ) {
    this.isStopping = () => lifecycle.isStopping;
    this.onThreadError = warnSparingly(log, "A thread failed");
    this.#onSlowStart = warnSparingly(
      log,
      "Threads are slow to start, and the start waits for them. The machine may be busy, or each may be loading a module that NODE_OPTIONS preloads",
    );
    const onDatabaseError = warnSparingly(log, "The database is not available");
    const onDatabaseFailure = (error: unknown): void => {
      if (!(error instanceof NewerReleaseError)) return onDatabaseError(error);
      // The database already refuses our writes, and we might misread what it now holds.
      log.error(error.message);
      this.stop();
      lifecycle.abort(error);
    };
    this.#loops = [
      new Loop(this.threads, { everyMs: INTERVAL_MS, onError: this.onThreadError }),
      new Loop(this.queue, { everyMs: INTERVAL_MS, onError: deps.onQueueError }),
      new Loop(this.database, { everyMs: INTERVAL_MS, onError: onDatabaseFailure }),
    ];
  }

  readonly database = (): Promise<void> => this.deps.database.ping();
  readonly queue = (): Promise<void> => this.deps.queue.ping();
  readonly threads = async (): Promise<void> => {
    await Promise.all(this.#pools.map((pool) => pool.ping()));
  };

  watchPool(pool: Part): void {
    this.#pools.push(pool);
  }

  /** For a start: rejects unless every pool's threads answer, however long they take. */
  async proveThreads(): Promise<void> {
    const timer = setInterval(this.#onSlowStart, SLOW_START_MS);
    try {
      await this.threads();
    } catch (cause) {
      const reason = causeOf(cause).replace(/\.$/, "");
      const remedy =
        "Check NODE_OPTIONS and the limits on processes and memory, or lower QUEENSIDE_THREADS.";
      throw new Error(`Threads cannot do their work: ${reason}. ${remedy}`, { cause });
    } finally {
      clearInterval(timer);
    }
  }

  stop(): void {
    for (const loop of this.#loops) void loop.stop();
  }
}
