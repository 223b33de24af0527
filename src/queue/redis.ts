import { once } from "node:events";
import { isIP } from "node:net";
import { Redis, type RedisOptions } from "ioredis";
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

/** What Redis says once a failover has made it a replica. */
const DEMOTED = /READONLY|^UNBLOCKED/;

/**
 * Every connection has a `socketTimeout`: without it, one to a server that was lost without closing
 * it would be kept for many minutes.
 */
function connect(
  url: string,
  options: Pick<RedisOptions, "maxRetriesPerRequest" | "socketTimeout">,
  onError: (error: Error) => void,
): Redis {
  const { protocol, hostname } = new URL(url.replace("@/", "@localhost/"));
  // Hosted servers pick their certificate by this name, which may not be an IP address.
  const isNamed = protocol === "rediss:" && !isIP(hostname.replace(/^\[|\]$/g, ""));
  return new Redis(url, {
    ...options,
    ...(isNamed && { tls: { servername: hostname } }),
    retryStrategy: (attempt) => Math.min(100 * attempt, 1000),
    // A failover may leave connections open. A new one finds the new primary at the same address.
    reconnectOnError: ({ message }) => DEMOTED.test(message),
  }).on("error", onError);
}

/** A connection that fails at once while Redis is away, so that no request waits for it. */
function connectFailFast(url: string, onError: (error: Error) => void): Redis {
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2_000 };
  return connect(url, { ...options, socketTimeout: 2_000 }, onError);
}

/** A connection that waits out any outage, as BullMQ's workers require. */
export function connectRetrying(url: string, onError: (error: Error) => void): Redis {
  return connect(url, { maxRetriesPerRequest: null, socketTimeout: 10_000 }, onError);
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
