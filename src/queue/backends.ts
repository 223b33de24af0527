// BullMQ runs on Redis or on Postgres. This is all that differs between the two.

import { once } from "node:events";
import {
  createPostgresBackend,
  type PostgresPoolConfig,
  Queue,
  withBackend,
  Worker,
  type WorkerOptions,
} from "bullmq";
import type { PoolConfig } from "pg";
import type { Logger } from "pino";
import { type CallerCounter, LocalCallerCounter, SharedCallerCounter } from "./caller-counter.js";
import { connectImpatient, connectPatient, evictionPolicy, type RedisConfig } from "./redis.js";

export interface TicketData {
  jobId: string;
  /** In hexadecimal. */
  start: string;
}

type Processor = (job: { data: TicketData; timestamp: number }) => Promise<void>;
type Listenable = { on(event: "error", listener: (error: Error) => void): unknown };

export type Producer = Listenable & {
  add(...job: Parameters<Queue<TicketData>["add"]>): Promise<unknown>;
  addBulk(jobs: Parameters<Queue<TicketData>["addBulk"]>[0]): Promise<unknown>;
  close(): Promise<void>;
};
export type Consumer = Listenable & { close(force?: boolean): Promise<void> };

export interface QueueBackend {
  createProducer(): Producer;
  createConsumer(process: Processor, options: Omit<WorkerOptions, "connection">): Promise<Consumer>;
  createCallerCounter(requestsPerMinute: number): CallerCounter;
  /** Rejects while the queue is out of reach. */
  ping(): Promise<void>;
  close(): void;
}

const QUEUE = "shards";
/** Nothing reads BullMQ's event log. */
const streams = { events: { maxLen: 100 } };

export async function openPostgresBackend(config: PoolConfig): Promise<QueueBackend> {
  const { Queue, Worker } = withBackend(createPostgresBackend);
  // A lost ticket is sent again, so none is worth a wait for the disk.
  const connection = {
    ...config,
    max: 4,
    options: "-c synchronous_commit=off",
  } as PostgresPoolConfig;

  const installer = new Queue(QUEUE, { connection: { ...connection, migrate: true }, streams });
  installer.on("error", () => {});
  await installer.waitUntilReady().finally(() => installer.close());

  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { connection, streams }),
    async createConsumer(process, options) {
      const worker = new Worker<TicketData>(QUEUE, process, { ...options, connection });
      // BullMQ never repeats a first connection that failed, so such a failure must end the start.
      await worker.on("error", () => {}).waitUntilReady();
      return worker;
    },
    createCallerCounter: (requestsPerMinute) => new LocalCallerCounter(requestsPerMinute),
    ping: () => Promise.resolve(),
    close() {},
  };
}

/** Redis need not be up: jobs wait for it in Postgres. */
export async function openRedisBackend(
  { url, prefix }: RedisConfig,
  log: Logger,
  onError: (error: Error) => void,
): Promise<QueueBackend> {
  const redis = connectImpatient(url, onError);
  const connections = [redis];
  redis.on("ready", () => {
    evictionPolicy(redis).then((policy) => {
      if (policy)
        log.warn(`Redis may evict tickets: set maxmemory-policy noeviction, not ${policy}`);
    }, onError);
  });
  await once(redis, "ready", { signal: AbortSignal.timeout(2_000) }).catch(() => {});

  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { connection: redis, prefix, streams }),
    createConsumer(process, options) {
      const connection = connectPatient(url, onError);
      connections.push(connection);
      return Promise.resolve(new Worker(QUEUE, process, { ...options, connection, prefix }));
    },
    createCallerCounter: (requestsPerMinute) =>
      new SharedCallerCounter(requestsPerMinute, redis, prefix),
    ping: async () => void (await redis.ping()),
    close: () => connections.forEach((connection) => connection.disconnect()),
  };
}
