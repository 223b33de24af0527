// Counts each caller's requests and open connections: in this process, or across all of them.

import { randomUUID } from "node:crypto";
import type { Redis } from "ioredis";
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterRedis,
  RateLimiterRes,
} from "rate-limiter-flexible";

interface Connection {
  /** The caller's open connections, this one included. */
  count: number;
  release: () => void;
}

export interface CallerCounter {
  /** Counts requests. Resolves to 0 if they are allowed, or else to the seconds until they are. */
  spend(caller: string, requests: number): Promise<number>;
  connect(caller: string): Promise<Connection>;
}

export class LocalCallerCounter implements CallerCounter {
  protected limiter: RateLimiterAbstract;
  readonly #open = new Map<string, number>();

  constructor(requestsPerMinute: number) {
    this.limiter = new RateLimiterMemory({ points: requestsPerMinute, duration: 60 });
  }

  async spend(caller: string, requests: number): Promise<number> {
    try {
      await this.limiter.consume(caller, requests);
      return 0;
    } catch (refusal) {
      if (!(refusal instanceof RateLimiterRes)) throw refusal;
      return Math.max(1, Math.ceil(refusal.msBeforeNext / 1000));
    }
  }

  connect(caller: string): Promise<Connection> {
    const count = this.#add(caller, 1);
    return Promise.resolve({ count, release: () => void this.#add(caller, -1) });
  }

  #add(caller: string, change: number): number {
    const count = (this.#open.get(caller) ?? 0) + change;
    if (count === 0) this.#open.delete(caller);
    else this.#open.set(caller, count);
    return count;
  }
}

/** A connection is a lease, so that those of a process that died soon stop counting. */
const LEASE_MS = 60_000;

/** While Redis is away, each process falls back on its own counts. */
export class RedisCallerCounter extends LocalCallerCounter {
  constructor(
    requestsPerMinute: number,
    private readonly redis: Redis,
    private readonly prefix: string,
  ) {
    super(requestsPerMinute);
    this.limiter = new RateLimiterRedis({
      storeClient: redis,
      keyPrefix: `${prefix}:requests`,
      points: requestsPerMinute,
      duration: 60,
      insuranceLimiter: this.limiter,
    });
  }

  override async connect(caller: string): Promise<Connection> {
    const local = await super.connect(caller);
    const key = `${this.prefix}:connections:${caller}`;
    const lease = randomUUID();
    const count = await this.#renew(key, lease);
    const renewal = setInterval(() => void this.#renew(key, lease), LEASE_MS / 3).unref();
    return {
      count: Math.max(count, local.count),
      release: () => {
        local.release();
        clearInterval(renewal);
        this.redis.zrem(key, lease).catch(() => {});
      },
    };
  }

  /** Returns how many leases the caller holds, or 0 if Redis cannot say. */
  async #renew(key: string, lease: string): Promise<number> {
    const replies = await this.redis
      .multi()
      .zremrangebyscore(key, 0, Date.now())
      .zadd(key, Date.now() + LEASE_MS, lease)
      .pexpire(key, LEASE_MS)
      .zcard(key)
      .exec()
      .catch(() => null);
    return Number(replies?.at(-1)?.[1] ?? 0);
  }
}
