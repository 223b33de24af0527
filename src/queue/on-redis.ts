import { Queue, Worker } from "bullmq";
import type { Redis } from "ioredis";
import { QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";
import { connectRetrying, type RedisConnection } from "./redis.js";

export function openRedisBackend(
  { client, url, prefix }: RedisConnection,
  onError: (error: Error) => void,
): QueueBackend {
  const consumerConnections: Redis[] = [];
  // The check would also print BullMQ's own warning about eviction, outside the log.
  const shared = { prefix, skipVersionCheck: true };
  return {
    createProducer: () => new Queue<TicketData>(QUEUE, { ...shared, connection: client, streams }),
    createConsumer(process, options) {
      const connection = connectRetrying(url, onError);
      consumerConnections.push(connection);
      return Promise.resolve(new Worker(QUEUE, process, { ...options, ...shared, connection }));
    },
    ping: async () => void (await client.ping()),
    close: () => consumerConnections.forEach((connection) => connection.disconnect()),
  };
}
