import { bisect } from "../../engine/queens/bisect.js";
import type { PlacedChunk } from "../store/chunks.js";
import type { Cache } from "./cache.js";

/** Finds the cache's chunks by index. They are still packed, and a readable chunk never changes. */
export class ChunkCache {
  readonly reads = { hit: 0, miss: 0 };
  /** Each job's cached chunks, by their first index. */
  readonly #byJob = new Map<string, PlacedChunk[]>();

  /** With no cache it keeps nothing. */
  constructor(private readonly cache: Cache | null) {}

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
      this.cache?.get(chunk);
      found.push(chunk);
    }
    return found;
  }

  add(jobId: string, chunks: PlacedChunk[]): void {
    for (const { start, data, ...numbers } of chunks) {
      if (!this.cache || this.#find(jobId, numbers.firstIndex, numbers.firstIndex + 1)?.length)
        continue;
      // Copies, since the driver's bytes may be views that keep a much larger buffer alive.
      const chunk = { ...numbers, start: new Uint8Array(start), data: new Uint8Array(data) };
      const onRemove = (): void => this.#remove(jobId, chunk);
      if (!this.cache.set(chunk, null, { bytes: data.length, tags: [jobId], onRemove })) continue;
      const cached = this.#byJob.get(jobId) ?? [];
      cached.splice(countUpTo(cached, chunk.firstIndex), 0, chunk);
      this.#byJob.set(jobId, cached);
    }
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
