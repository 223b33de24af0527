import type { SolvedList } from "../../engine/solver/enumerate.js";
import type { SearchedPage } from "../../engine/solver/search-page.js";
import type { Estimate } from "../../engine/solver/shard.js";
import type { Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import type { ChunkTally } from "../store/tallies.js";
import { Cache, Results } from "./cache.js";
import { ChunkCache } from "./chunk-cache.js";
import type { Counted } from "./narrowing/narrowed-boards.js";
import { UnpackedLists } from "./narrowing/unpacked-list.js";

/** About what a small object takes. */
const OBJECT_BYTES = 100;
/** Unpacked boards get a share of a cache that is large enough for n=16's to fit in it. */
const UNPACKED = { share: 0.55, minBytes: 120e6, maxBytes: 2e9 };

const bytesOfList = ({ chunks, tallies }: SolvedList): number =>
  chunks.reduce((bytes, { data }) => bytes + data.length + 2 * tallies.length, 8 * tallies.length);

/** What is known of recent problems' lists. All callers share it, and all of it shares one bound. */
export class ListCache {
  readonly chunks: ChunkCache;
  readonly unpacked: UnpackedLists;
  /** Of finding all of a problem's boards. */
  readonly estimates: Results<Estimate>;
  /** Null for a problem that proved too large to solve, or to count, on the spot. */
  readonly solved: Results<SolvedList | null>;
  readonly counted: Results<number | null>;
  /** Those that took a long search. */
  readonly pages: Results<SearchedPage>;

  // These come from a job's chunks.
  readonly tallies: Results<ChunkTally[] | null>;
  readonly prices: Results<number>;
  readonly narrowed: Results<Counted>;
  readonly frequencies: Results<Float64Array>;

  readonly #cache: Cache;
  #generation = 0;

  constructor(notifications: JobNotifications, maxBytes: number, keepsChunks: boolean) {
    const share = Math.min(Math.floor(UNPACKED.share * maxBytes), UNPACKED.maxBytes);
    const unpackedBytes = share < UNPACKED.minBytes ? 0 : share;
    const cache = (this.#cache = new Cache(maxBytes - unpackedBytes));
    this.chunks = new ChunkCache(keepsChunks ? cache : null);
    this.unpacked = new UnpackedLists(cache, unpackedBytes);
    this.estimates = new Results(cache, "estimate");
    this.solved = new Results(cache, "solved", (list) => (list ? bytesOfList(list) : 0));
    this.counted = new Results(cache, "counted");
    this.pages = new Results(cache, "page", ({ boards }) => boards.length);
    this.tallies = new Results(cache, "tallies", (chunks) =>
      (chunks ?? []).reduce((bytes, { tally }) => bytes + tally.byteLength + 2 * OBJECT_BYTES, 0),
    );
    this.prices = new Results(cache, "price");
    this.narrowed = new Results(
      cache,
      "narrowed",
      ({ parts, unread, tallies }) =>
        OBJECT_BYTES * (parts.length + 2 * unread.length) + tallies.byteLength,
    );
    this.frequencies = new Results(cache, "frequency", ({ byteLength }) => byteLength);

    notifications.on("interrupted", () => {
      this.#generation++;
      cache.clear();
    });
    notifications.on("change", (change, jobId) => {
      if (change === "progressed") return;
      this.#generation++;
      // What was read of a job before its end may be out of date, too.
      if (change !== "requested") cache.forget(jobId);
      cache.forget(change);
    });
  }

  get bytes(): number {
    return this.#cache.bytes + this.unpacked.bytes;
  }

  /** The largest list to solve on the spot. */
  get maxListBytes(): number {
    return (2 * this.#cache.maxBytes) / 3;
  }

  /** Rises whenever a job may have stopped being the best, so that a read from before is not cached after. */
  get generation(): number {
    return this.#generation;
  }

  /** The finished job that has a problem's boards: its own, or a wider problem's. */
  finishedJob(key: string): Job | undefined {
    return this.#cache.get(`job ${key}`);
  }

  /** Those boards never change, and notifications tell of the job's deletion. */
  keepFinishedJob(key: string, job: Job, generation: number): void {
    if (generation !== this.#generation) return;
    // Another job may be a better source for a problem that is narrowed, or read through its index.
    const tags = [job.id];
    if (job.problemKey !== key) tags.push("requested");
    if (job.kind === "INDEX") tags.push("ended");
    const bytes = OBJECT_BYTES * (job.tallies.length / 2 + job.problemText.length / 5);
    this.#cache.set(`job ${key}`, job, { bytes, tags, ttl: 10_000 });
  }
}
