import { once } from "node:events";
import { Queue, Worker } from "bullmq";
import type { Logger } from "pino";
import { QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";
import { SharedCallerCounter } from "./caller-counter.js";
import { connectImpatient, connectPatient, evictionPolicy, type RedisConfig } from "./redis.js";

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

  // The check would also print BullMQ's own warning about eviction, outside the log.
  const shared = { prefix, skipVersionCheck: true };
  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { ...shared, connection: redis, streams }),
    createConsumer(process, options) {
      const connection = connectPatient(url, onError);
      connections.push(connection);
      return Promise.resolve(new Worker(QUEUE, process, { ...options, ...shared, connection }));
    },
    createCallerCounter: (requestsPerMinute) =>
      new SharedCallerCounter(requestsPerMinute, redis, prefix),
    ping: async () => void (await redis.ping()),
    close: () => connections.forEach((connection) => connection.disconnect()),
  };
}
