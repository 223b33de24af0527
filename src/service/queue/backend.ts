// BullMQ runs on Redis or on Postgres. This is all that differs between the two.

import type { JobsOptions, WorkerOptions } from "bullmq";

export interface TicketData {
  jobId: string;
  /** In hexadecimal. */
  start: string;
}

type Processor = (job: { data: TicketData; timestamp: number }) => Promise<void>;
type Listenable = { on(event: "error", listener: (error: Error) => void): unknown };

export type Producer = Listenable & {
  addBulk(
    jobs: { name: string; data: TicketData; opts: JobsOptions & { jobId: string } }[],
  ): Promise<unknown>;
  /** Does nothing to a ticket that a worker holds. */
  remove(jobId: string): Promise<unknown>;
  close(): Promise<void>;
};
export type Consumer = Listenable & { close(force?: boolean): Promise<void> };

export interface QueueBackend {
  createProducer(): Producer;
  createConsumer(process: Processor, options: Omit<WorkerOptions, "connection">): Promise<Consumer>;
  /** Rejects while the queue is out of reach, or this process's consumer can take no tickets. */
  ping(): Promise<void>;
  close(): void;
}

export const QUEUE = "shards";
/** Nothing reads BullMQ's event log. */
export const streams = { events: { maxLen: 100 } };
