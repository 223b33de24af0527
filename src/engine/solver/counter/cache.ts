import v8 from "node:v8";
import vm from "node:vm";
import { Counter, type Slice } from "./counter.js";

export interface CacheLimits {
  /** The counter used last is kept even if it alone is larger. */
  maxBytes: number;
  /** A counter that goes unused for so long is dropped. */
  idleMs: number;
}

interface Entry {
  counter: Counter;
  expiry: NodeJS.Timeout;
}

/** One thread's counters, so that a table is built once for each n and not for each shard. */
export class CounterCache {
  /** By n, least recently used first. */
  readonly #entries = new Map<number, Entry>();

  constructor(private readonly limits: CacheLimits) {}

  get sizes(): number[] {
    return [...this.#entries.keys()];
  }

  scaledCount(n: number, slice: Slice): bigint {
    const scaledCount = this.#use(n).scaledCount(slice);
    // Only now is its size known: a counter grows as it meets larger units.
    while (this.#entries.size > 1 && this.#bytes > this.limits.maxBytes) this.#drop(this.sizes[0]);
    return scaledCount;
  }

  get #bytes(): number {
    return [...this.#entries.values()].reduce((sum, { counter }) => sum + counter.bytes, 0);
  }

  #use(n: number): Counter {
    const entry = this.#entries.get(n) ?? {
      counter: new Counter(n),
      expiry: setTimeout(() => this.#drop(n), this.limits.idleMs).unref(),
    };
    entry.expiry.refresh();
    this.#entries.delete(n);
    this.#entries.set(n, entry);
    return entry.counter;
  }

  #drop(n: number): void {
    clearTimeout(this.#entries.get(n)?.expiry);
    this.#entries.delete(n);
    collectGarbage();
  }
}

/** Only a collection frees a kernel's memory, and a thread that counts or idles causes none. */
function collectGarbage(): void {
  v8.setFlagsFromString("--expose-gc");
  // The first leaves the freeing to another thread, and the second waits for it.
  vm.runInNewContext("gc(); gc();");
}
