import { type ConnectionOptions, Queue, type RedisQueueBackend } from "bullmq";
import type { Redis } from "ioredis";
import { badInput, QueensideError } from "../queens/errors.js";
import { QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";
import { BackoffWorker } from "./backoff-worker.js";
import { connectRetrying, type RedisConnection } from "./redis.js";

const CLUSTER_ERROR = /^(CROSSSLOT|MOVED)/;
const CLUSTER_REMEDY =
  "REDIS_URL leads to a Redis in cluster mode. If it has one shard, set QUEENSIDE_REDIS_PREFIX={queenside}, with the braces. If not, use a Redis without cluster mode, or unset REDIS_URL to keep the queue in Postgres.";

/** Changes nothing, but is refused wherever BullMQ's scripts would be: it writes to several keys. */
async function proveWritable(client: Redis, prefix: string): Promise<void> {
  await client.del(`${prefix}:${QUEUE}:no-a`, `${prefix}:${QUEUE}:no-b`).catch((error: Error) => {
    throw CLUSTER_ERROR.test(error.message) ? badInput(CLUSTER_REMEDY) : error;
  });
}

/** Rejects only for a Redis that can never hold the queue. One that is down is waited for. */
export async function openRedisBackend(
  { client, url, prefix: deployment }: RedisConnection,
  schema: string,
  onError: (error: Error) => void,
): Promise<QueueBackend> {
  const prefix = schema === "public" ? deployment : `${deployment}:${schema}`;
  await proveWritable(client, prefix).catch((error: Error) => {
    if (error instanceof QueensideError) throw error;
    onError(error);
  });

  const consumers: { connection: Redis; assertFetching: () => void }[] = [];
  // The check would also print BullMQ's own warning about eviction, outside the log.
  const shared = { prefix, skipVersionCheck: true };
  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { ...shared, connection: client, streams }),
    createConsumer(process, options) {
      const connection = connectRetrying(url, onError);
      const worker = new BackoffWorker<RedisQueueBackend, ConnectionOptions>(
        QUEUE,
        process,
        { ...options, ...shared, connection },
        undefined,
      );
      consumers.push({ connection, assertFetching: () => worker.assertFetching() });
      return Promise.resolve(worker);
    },
    async ping() {
      await proveWritable(client, prefix);
      for (const { assertFetching } of consumers) assertFetching();
    },
    close: () => consumers.forEach(({ connection }) => connection.disconnect()),
  };
}
