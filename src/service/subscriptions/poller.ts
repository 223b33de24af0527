import { Loop } from "../threads/loop.js";
import { Audience, type Following, type Reading } from "./audience.js";

/** Things in the database that can be watched, each by its key. */
export interface Source<State> {
  /** The least time between two reads, unless one is urgent. */
  minGapMs: number;
  /** How often to look for changes whose notification was lost, or whose read failed. */
  sweepGapMs: number;
  /** Gives a reading for each key, in order. */
  read(keys: string[]): Promise<Reading<State>[]>;
  /** For a sweep: each key's version, more cheaply than `read`. Without it, a sweep reads all. */
  versions?(keys: string[]): Promise<Map<string, unknown>>;
}

interface FollowOptions<State> {
  isWanted?: (state: State) => boolean;
  onClose?: () => void;
}

/** Reads all that may have changed in one go, however many keys and subscribers there are. */
export class Poller<State> {
  readonly #audiences = new Map<string, Audience<State>>();
  /** Keys to read at once, and keys that wait for the next of the paced reads. */
  readonly #urgent = new Set<string>();
  readonly #stale = new Set<string>();
  // A failed read is reported to its subscribers, so a pass has nothing left to report.
  readonly #loop = new Loop(() => this.#pass(), { onError: () => {} });
  #pacedAt = 0;
  #sweepAt = 0;

  constructor(private readonly source: Source<State>) {}

  get subscriberCount(): number {
    return [...this.#audiences.values()].reduce(
      (sum, { subscribers }) => sum + subscribers.size,
      0,
    );
  }

  get isIdle(): boolean {
    return this.#audiences.size === 0;
  }

  has(key: string): boolean {
    return this.#audiences.has(key);
  }

  /** The state as it is now, then as it changes. A slow reader gets only the latest. */
  follow(
    key: string,
    { isWanted = () => true, onClose }: FollowOptions<State> = {},
  ): Following<State> {
    if (this.isIdle) this.#sweepAt = performance.now() + this.source.sweepGapMs;
    const audience = this.#audiences.get(key) ?? new Audience();
    this.#audiences.set(key, audience);
    this.refresh(key);
    return audience.join(isWanted, () => {
      if (audience.subscribers.size === 0) this.#audiences.delete(key);
      if (this.isIdle) this.#loop.cancel();
      onClose?.();
    });
  }

  refresh(key: string, isUrgent = false): void {
    if (!this.has(key)) return;
    (isUrgent ? this.#urgent : this.#stale).add(key);
    this.#schedule();
  }

  /** Sweeps as soon as the pace allows. */
  refreshAll(): void {
    this.#sweepAt = Math.min(this.#sweepAt, this.#pacedAt);
    this.#schedule();
  }

  close(): void {
    for (const { subscribers } of this.#audiences.values()) {
      for (const stream of subscribers.keys()) stream.close();
    }
  }

  #schedule(): void {
    if (this.isIdle) return;
    const readAt = this.#urgent.size > 0 ? 0 : this.#stale.size > 0 ? this.#pacedAt : Infinity;
    this.#loop.runBy(Math.min(readAt, this.#sweepAt));
  }

  async #pass(): Promise<void> {
    // In an outage a sweep has nothing to tell, and the next one tries again.
    if (performance.now() >= this.#sweepAt) await this.#sweep().catch(() => {});
    const isPaced = this.#stale.size > 0 && performance.now() >= this.#pacedAt;
    const due = new Set([...this.#urgent, ...(isPaced ? this.#stale : [])]);
    this.#urgent.clear();
    for (const key of due) this.#stale.delete(key);
    await this.#send([...due].filter((key) => this.has(key)));
    if (isPaced) this.#pacedAt = performance.now() + this.source.minGapMs;
    this.#schedule();
  }

  async #sweep(): Promise<void> {
    this.#sweepAt = performance.now() + this.source.sweepGapMs;
    const watched = [...this.#audiences];
    const versions = await this.source.versions?.(watched.map(([key]) => key));
    for (const [key, { version }] of watched) {
      // A failed read leaves no version, and neither does a deletion: the two must not match.
      if (version === undefined || versions?.get(key) !== version) this.#stale.add(key);
    }
  }

  async #send(keys: string[]): Promise<void> {
    if (keys.length === 0) return;
    const readings = this.source.read(keys);
    await Promise.all(
      keys.map((key, place) =>
        this.#audiences.get(key)!.deliver(readings.then((all) => all[place])),
      ),
    );
  }
}
