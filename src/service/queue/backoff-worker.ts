import { setTimeout as sleep } from "node:timers/promises";
import { type IQueueBackend, type Job, Worker } from "bullmq";
import type { TicketData } from "./backend.js";

const RETRY_MS = 1_000;

/**
 * BullMQ pauses after a refused connection, but after any other error it asks for a ticket again at
 * once. Its public API does not say when that request fails, so this overrides the protected method
 * that makes it. test/deployments/bullmq.test.ts fails if BullMQ stops calling that method.
 */
export class BackoffWorker<Backend extends IQueueBackend, Connection> extends Worker<
  TicketData,
  void,
  string,
  Backend,
  number,
  Connection
> {
  #failure?: Error;
  #onFetch?: (failure?: Error) => void;

  /** Throws while the worker's requests for tickets fail. */
  assertFetching(): void {
    if (this.#failure) throw this.#failure;
  }

  /** Starts the worker, and settles as its first request for a ticket does. */
  startAndFetch(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#onFetch = (failure) => (failure ? reject(failure) : resolve());
      this.run().catch((error: Error) => this.emit("error", error));
    });
  }

  protected override async moveToActive(
    token: string,
    name?: string,
  ): Promise<Job<TicketData, void, string, number>> {
    try {
      const job = await super.moveToActive(token, name);
      this.#failure = undefined;
      this.#onFetch?.();
      return job;
    } catch (error) {
      this.#failure = error as Error;
      this.#onFetch?.(this.#failure);
      await sleep(RETRY_MS);
      throw error;
    }
  }
}
