import { once } from "node:events";
import { Redis } from "ioredis";
import type { Logger } from "pino";

export interface RedisConfig {
  url: string;
  /** Keeps apart the keys of deployments that share one Redis. */
  prefix: string;
}

export interface RedisConnection extends RedisConfig {
  /** Fails at once while Redis is away. */
  client: Redis;
}

// Both kinds of connection have a `socketTimeout`: without it, one to a server that was lost
// without closing it would be kept for many minutes.

const retryStrategy = (attempt: number): number => Math.min(100 * attempt, 1000);

/** A connection that fails at once while Redis is away, so that no request waits for it. */
function connectFailFast(url: string, onError: (error: Error) => void): Redis {
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2_000 };
  return new Redis(url, { ...options, socketTimeout: 2_000, retryStrategy }).on("error", onError);
}

/** A connection that waits out any outage, as BullMQ's workers require. */
export function connectRetrying(url: string, onError: (error: Error) => void): Redis {
  return new Redis(url, { maxRetriesPerRequest: null, socketTimeout: 10_000, retryStrategy }).on(
    "error",
    onError,
  );
}

/** The eviction policy, if it is one that may drop tickets. */
async function evictionPolicy(redis: Redis): Promise<string | undefined> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info("memory"))?.[1];
  return policy === "noeviction" ? undefined : policy;
}

/** Redis need not be up: jobs wait for it in Postgres. */
export async function openRedis(
  config: RedisConfig,
  log: Logger,
  onError: (error: Error) => void,
): Promise<RedisConnection> {
  const client = connectFailFast(config.url, onError);
  client.on("ready", () => {
    evictionPolicy(client).then((policy) => {
      if (policy)
        log.warn(`Redis may evict tickets: set maxmemory-policy noeviction, not ${policy}`);
    }, onError);
  });
  await once(client, "ready", { signal: AbortSignal.timeout(2_000) }).catch(() => {});
  return { ...config, client };
}
