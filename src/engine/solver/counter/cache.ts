import { collectGarbage } from "./collect-garbage.js";
import { Counter, type Slice } from "./counter.js";
import { LARGE_TABLE_MB } from "./tables.js";

export interface CacheLimits {
  /** The counter used last is kept even if it alone is larger. */
  maxBytes: number;
  /** A counter that goes unused for so long is dropped. */
  idleMs: number;
}

interface Entry {
  counter: Counter;
  expiry: ReturnType<typeof setTimeout>;
}

/** One thread's counters, so that a table is built once for each n and not for each shard. */
export class CounterCache {
  /** By n, least recently used first. */
  readonly #entries = new Map<number, Entry>();

  constructor(readonly limits: CacheLimits) {}

  get sizes(): number[] {
    return [...this.#entries.keys()];
  }

  units(n: number): number {
    return this.#use(n).units;
  }

  scaledCount(n: number, slice: Slice): bigint {
    const scaledCount = this.#use(n).scaledCount(slice);
    // Only now is its size known: a counter grows as it meets larger units.
    this.#makeRoom(0, 1);
    return scaledCount;
  }

  #makeRoom(bytes: number, kept: number): void {
    const { maxBytes } = this.limits;
    while (this.#entries.size > kept && this.#bytes + bytes > maxBytes) this.#drop(this.sizes[0]);
  }

  get #bytes(): number {
    return [...this.#entries.values()].reduce((sum, { counter }) => sum + counter.bytes, 0);
  }

  #use(n: number): Counter {
    const last = this.#entries.get(n);
    if (!last) this.#makeRoom(1e6 * (LARGE_TABLE_MB[n] ?? 0), 0);
    const counter = last?.counter ?? new Counter(n);
    clearTimeout(last?.expiry);
    const expiry = setTimeout(() => this.#drop(n), this.limits.idleMs);
    // The timer must not keep a process alive. In a browser it is only a number.
    expiry.unref?.();
    this.#entries.delete(n);
    this.#entries.set(n, { counter, expiry });
    return counter;
  }

  #drop(n: number): void {
    clearTimeout(this.#entries.get(n)?.expiry);
    this.#entries.delete(n);
    collectGarbage();
  }
}
