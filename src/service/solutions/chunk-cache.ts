import { LRUCache } from "lru-cache";
import { bisect } from "../../engine/queens/bisect.js";
import type { PlacedChunk } from "../store/chunks.js";

/** About what a cached chunk takes besides its data. */
const OVERHEAD_BYTES = 512;

/** The stored chunks that pages have lately read, still packed. A readable chunk never changes. */
export class ChunkCache {
  readonly reads = { hit: 0, miss: 0 };
  /** Each job's cached chunks, by their first index. */
  readonly #byJob = new Map<string, PlacedChunk[]>();
  /** Decides which chunk goes when the cache is full. Its value is the chunk's job. */
  readonly #recent: LRUCache<PlacedChunk, string>;

  constructor(private readonly maxBytes: number) {
    this.#recent = new LRUCache({
      maxSize: Math.max(maxBytes, 1),
      sizeCalculation: (_, { data }) => data.length + OVERHEAD_BYTES,
      dispose: (jobId, chunk) => this.#remove(jobId, chunk),
    });
  }

  get bytes(): number {
    return this.#recent.calculatedSize;
  }

  /** The chunks that hold the boards from `from` up to `to`, or null unless all are cached. */
  get(jobId: string, from: number, to: number): PlacedChunk[] | null {
    const found = this.#find(jobId, from, to);
    if (found) this.reads.hit++;
    else this.reads.miss++;
    return found;
  }

  #find(jobId: string, from: number, to: number): PlacedChunk[] | null {
    const cached = this.#byJob.get(jobId) ?? [];
    const found: PlacedChunk[] = [];
    let place = countUpTo(cached, from) - 1;
    for (let next = cached[place]?.firstIndex ?? 0; next < to; place++) {
      const chunk = cached[place] as PlacedChunk | undefined;
      if (chunk?.firstIndex !== next) return null;
      next += chunk.boardCount;
      if (next <= from) return null;
      this.#recent.get(chunk);
      found.push(chunk);
    }
    return found;
  }

  add(jobId: string, chunks: PlacedChunk[]): void {
    for (const { start, data, ...numbers } of chunks) {
      const cached = this.#byJob.get(jobId) ?? [];
      const place = countUpTo(cached, numbers.firstIndex);
      const isCached = cached[place - 1]?.firstIndex === numbers.firstIndex;
      if (isCached) this.#recent.get(cached[place - 1]);
      if (isCached || data.length + OVERHEAD_BYTES > this.maxBytes) continue;
      // Copies, since the driver's bytes may be views that keep a much larger buffer alive.
      const chunk = { ...numbers, start: new Uint8Array(start), data: new Uint8Array(data) };
      cached.splice(place, 0, chunk);
      this.#byJob.set(jobId, cached);
      this.#recent.set(chunk, jobId);
    }
  }

  forget(jobId: string): void {
    const cached = this.#byJob.get(jobId) ?? [];
    this.#byJob.delete(jobId);
    for (const chunk of cached) this.#recent.delete(chunk);
  }

  clear(): void {
    this.#byJob.clear();
    this.#recent.clear();
  }

  #remove(jobId: string, chunk: PlacedChunk): void {
    const cached = this.#byJob.get(jobId);
    cached?.splice(countUpTo(cached, chunk.firstIndex) - 1, 1);
    if (cached?.length === 0) this.#byJob.delete(jobId);
  }
}

/** How many of the sorted chunks start at or before `index`. */
function countUpTo(chunks: PlacedChunk[], index: number): number {
  return bisect(0, chunks.length, (place) => chunks[place].firstIndex > index);
}
