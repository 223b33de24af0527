import { type ConnectionOptions, Queue, type RedisQueueBackend } from "bullmq";
import type { Redis } from "ioredis";
import { badInput, QueensideError } from "../../engine/queens/errors.js";
import { QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";
import { BackoffWorker } from "./backoff-worker.js";
import { connectRetrying, type RedisConnection } from "./redis.js";

/** BullMQ needs streams. */
const LEAST_REDIS = 5;
const OR_POSTGRES = "or unset REDIS_URL to keep the queue in Postgres.";

/** What a server that can never hold the queue answers to a write, with what to do about it. */
const REFUSALS: [RegExp, string][] = [
  [
    /^(CROSSSLOT|MOVED)/,
    `REDIS_URL leads to a Redis in cluster mode. If it has one shard, set QUEENSIDE_REDIS_PREFIX={queenside}, with the braces. If not, use a Redis without cluster mode, ${OR_POSTGRES}`,
  ],
  [
    /^ERR unknown command .del\b/i,
    `REDIS_URL leads to a server that stores no keys, such as a Sentinel. Use an address that leads to the primary itself, ${OR_POSTGRES}`,
  ],
];

/** Changes nothing, but is refused wherever BullMQ's scripts would be: it writes to several keys. */
async function proveUsable(redis: RedisConnection, prefix: string): Promise<void> {
  const keys = [`${prefix}:${QUEUE}:no-a`, `${prefix}:${QUEUE}:no-b`];
  await redis.client.del(keys).catch((error: Error) => {
    const refusal = REFUSALS.find(([pattern]) => pattern.test(error.message));
    throw refusal ? badInput(refusal[1]) : error;
  });
  const version = /^redis_version:(\S+)/m.exec(await redis.info())?.[1];
  if (version && parseInt(version) < LEAST_REDIS) {
    throw badInput(
      `REDIS_URL leads to Redis ${version}, and the queue needs ${LEAST_REDIS} or later. Upgrade Redis, ${OR_POSTGRES}`,
    );
  }
}

/** Rejects only for a Redis that can never hold the queue. One that is down is waited for. */
export async function openRedisBackend(
  redis: RedisConnection,
  schema: string,
  onError: (error: Error) => void,
): Promise<QueueBackend> {
  const { client, prefix: deployment } = redis;
  const prefix = schema === "public" ? deployment : `${deployment}:${schema}`;
  await proveUsable(redis, prefix).catch((error: Error) => {
    if (error instanceof QueensideError) throw error;
    onError(error);
  });

  const consumers: { connection: Redis; assertFetching: () => void }[] = [];
  // The check would also print BullMQ's own warning about eviction, outside the log.
  const shared = { prefix, skipVersionCheck: true };
  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { ...shared, connection: client, streams }),
    createConsumer(process, options) {
      const connection = connectRetrying(redis, onError);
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
      await proveUsable(redis, prefix);
      for (const { assertFetching } of consumers) assertFetching();
    },
    close: () => consumers.forEach(({ connection }) => connection.disconnect()),
  };
}
