// Shares out the connections to Postgres that one process may hold. docs/databases.md lists them.

import { badInput } from "../engine/queens/errors.js";
import { DEFAULT_POOL_SIZE } from "../service/store/database.js";

export interface PoolSizes {
  /** For requests and commits. */
  database: number;
  /** For each of BullMQ's two pools, when the queue is on Postgres. */
  queue: number;
}

/** One listens for changes to jobs, and one asks after a server that has gone silent. */
const SINGLE_CONNECTIONS = 2;
/** Beside its pools, the queue has one that listens for tickets, and one that looks them up. */
const QUEUE_SINGLE_CONNECTIONS = 2;
const MAX_QUEUE_POOL = 3;
/** With fewer, a request would wait for every commit. */
const MIN_DATABASE_POOL = 2;

export function poolSizesOf(limit: number | undefined, hasRedis: boolean): PoolSizes {
  if (!limit) return { database: DEFAULT_POOL_SIZE, queue: MAX_QUEUE_POOL };
  const queue = Math.min(Math.max(Math.floor(limit / 6), 1), MAX_QUEUE_POOL);
  const others = SINGLE_CONNECTIONS + (hasRedis ? 0 : QUEUE_SINGLE_CONNECTIONS + 2 * queue);
  const least = others + MIN_DATABASE_POOL;
  if (limit < least) {
    const orRedis = hasRedis
      ? ""
      : `, or to ${SINGLE_CONNECTIONS + MIN_DATABASE_POOL} with REDIS_URL`;
    throw badInput(
      `connection_limit=${limit} in DATABASE_URL is too few for one process. Raise it to ${least}${orRedis}.`,
    );
  }
  return { database: limit - others, queue };
}
