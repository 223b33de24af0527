import { LRUCache } from "lru-cache";
import type { SolvedList } from "../../engine/solver/enumerate.js";
import type { Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import type { ChunkTally } from "../store/tallies.js";
import type { ChunkCache } from "./chunk-cache.js";
import type { Counted } from "./narrowing/narrowed-boards.js";
import { UnpackedList } from "./narrowing/unpacked-list.js";
import { ResultCache } from "./result-cache.js";

const MB = 2 ** 20;
/** About what a small object takes. */
const OBJECT_BYTES = 100;

const bytesOfList = ({ chunks, tallies }: SolvedList): number =>
  chunks.reduce((bytes, { data }) => bytes + data.length + 2 * tallies.length, 8 * tallies.length);

/** What is known of recent problems' lists, by the problem's key. All callers share it. */
export class ListCache {
  /**
   * The finished job that has a problem's boards: its own, or a wider problem's. Those boards never
   * change, and notifications tell of the job's deletion.
   */
  readonly finished = new LRUCache<string, Job>({ max: 1000, ttl: 10_000 });
  /** The nominal seconds that finding all of a problem's boards would take. */
  readonly estimates = new ResultCache<number>(MB, () => 0);
  /** Null for a problem that proved too large to solve on the spot. */
  readonly solved = new ResultCache<SolvedList | null>(32 * MB, (list) =>
    list ? bytesOfList(list) : 0,
  );
  /** Null for a problem that is too large to count on the spot. */
  readonly counted = new ResultCache<number | null>(MB, () => 0);

  // These come from a job's chunks, and their keys start with its id.
  readonly tallies = new ResultCache<ChunkTally[] | null>(32 * MB, (chunks) =>
    (chunks ?? []).reduce((bytes, { tally }) => bytes + tally.byteLength + 2 * OBJECT_BYTES, 0),
  );
  readonly prices = new ResultCache<number>(MB, () => 0);
  readonly narrowed = new ResultCache<Counted>(
    32 * MB,
    ({ parts, unread, tallies }) =>
      OBJECT_BYTES * (parts.length + unread.length) + tallies.byteLength,
  );
  readonly frequencies = new ResultCache<Float64Array>(4 * MB, ({ byteLength }) => byteLength);

  readonly #unpacked: LRUCache<string, UnpackedList>;

  #generation = 0;

  constructor(notifications: JobNotifications, chunks: ChunkCache, unpackedBytes: number) {
    this.#unpacked = new LRUCache({
      maxSize: Math.max(unpackedBytes, 1),
      sizeCalculation: ({ boards }) => boards.length,
      // It is much memory, and quick to fill again.
      ttl: 60_000,
      ttlAutopurge: true,
      updateAgeOnGet: true,
    });
    const fromChunks = [this.tallies, this.prices, this.narrowed, this.frequencies];
    notifications.on("interrupted", () => {
      this.#forget(() => true);
      chunks.clear();
      this.#unpacked.clear();
      for (const cache of fromChunks) cache.forget("");
    });
    notifications.on("change", (change, id) => {
      if (change === "deleted") {
        this.#forget((job) => job.id === id);
        for (const cache of [chunks, ...fromChunks]) cache.forget(id);
        this.#unpacked.delete(id);
      }
      // The job may be a better source for a problem that is narrowed, or read through its index.
      if (change === "requested") this.#forget((job, key) => job.problemKey !== key);
      if (change === "ended") this.#forget((job) => job.kind === "INDEX");
    });
  }

  /** Rises whenever `finished` loses something, so that a read from before is not cached after. */
  get generation(): number {
    return this.#generation;
  }

  /** Where passes keep a finished job's boards for each other. Undefined if those would not fit. */
  unpackedOf({ id, n, readable }: Job): UnpackedList | undefined {
    const bytes = n * Number(readable);
    if (bytes > this.#unpacked.maxSize) return undefined;
    if (!this.#unpacked.has(id)) this.#unpacked.set(id, new UnpackedList(bytes));
    return this.#unpacked.get(id);
  }

  #forget(isStale: (job: Job, key: string) => boolean): void {
    this.#generation++;
    for (const [key, job] of [...this.finished]) if (isStale(job, key)) this.finished.delete(key);
  }
}
