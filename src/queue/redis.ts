import { Redis } from "ioredis";

export interface RedisConfig {
  url: string;
  /** Keeps apart the keys of deployments that share one Redis. */
  prefix: string;
}

// Both kinds of connection have a `socketTimeout`: without it, one to a server that was lost
// without closing it would be kept for many minutes.

const retryStrategy = (attempt: number): number => Math.min(100 * attempt, 1000);

/** A connection that fails at once while Redis is away, so that no request waits for it. */
export function connectImpatient(url: string, onError: (error: Error) => void): Redis {
  const options = { enableOfflineQueue: false, maxRetriesPerRequest: 0, commandTimeout: 2_000 };
  return new Redis(url, { ...options, socketTimeout: 2_000, retryStrategy }).on("error", onError);
}

/** A connection that waits out any outage, as BullMQ's workers require. */
export function connectPatient(url: string, onError: (error: Error) => void): Redis {
  return new Redis(url, { maxRetriesPerRequest: null, socketTimeout: 10_000, retryStrategy }).on(
    "error",
    onError,
  );
}

/** The eviction policy, if it is one that may drop tickets. */
export async function evictionPolicy(redis: Redis): Promise<string | undefined> {
  const policy = /maxmemory_policy:(\S+)/.exec(await redis.info("memory"))?.[1];
  return policy === "noeviction" ? undefined : policy;
}
