import pTimeout from "p-timeout";
import type { Database } from "../store/database.js";
import { LEASE_MS, releaseShards, renewLeases, type ShardId } from "../store/shards.js";
import { Loop } from "../threads/loop.js";

const RENEW_MS = LEASE_MS / 5;
const RELEASE_TIMEOUT_MS = 1_000;

/**
 * The shards that a worker has in hand. While it renews their leases, no second ticket can start
 * them, so an attempt is spent only by a failure or by a worker that has gone silent.
 */
export class ShardLeases {
  /** When each was started. */
  readonly #held = new Map<ShardId, number>();
  readonly #loop: Loop;

  constructor(
    private readonly database: Database,
    onError: (error: unknown) => void,
  ) {
    this.#loop = new Loop(() => this.#renew(), { everyMs: RENEW_MS, onError });
  }

  /** Keeps the lease that `startShard` took for as long as `work` lasts. */
  async hold(shard: ShardId, work: () => Promise<void>): Promise<void> {
    this.#held.set(shard, performance.now());
    await work().finally(() => this.#held.delete(shard));
  }

  /** For a clean stop. If the database is away, the leases run out as after a crash. */
  release(): Promise<void> {
    const released = this.#loop
      .stop()
      .then(() => releaseShards(this.database, [...this.#held.keys()]));
    return pTimeout(released, { milliseconds: RELEASE_TIMEOUT_MS, message: false });
  }

  /** Most shards are done before their first renewal, and cost none. */
  #renew(): Promise<void> {
    const slow = [...this.#held].filter(([, since]) => performance.now() - since >= RENEW_MS);
    const shards = slow.map(([shard]) => shard);
    return renewLeases(this.database, shards);
  }
}
