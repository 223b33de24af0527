import { LRUCache } from "lru-cache";
import type { Problem } from "../queens/problem.js";
import type { solveAtOnce } from "../solver/tasks.js";
import type { Job } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import type { ListOrigin } from "./board-list.js";
import type { ChunkCache } from "./chunk-cache.js";
import { chunksInMemory } from "./chunk-sources.js";

type Search = () => Promise<ReturnType<typeof solveAtOnce>>;

/** Where the boards of recent problems are, by the problem's key. All callers share it. */
export class ListCache {
  /** A finished job's boards never change, and notifications tell of its deletion. */
  readonly finished = new LRUCache<string, Job>({ max: 1000, ttl: 10_000 });
  /** Holds a null origin for a problem that is too large. */
  readonly #solved = new LRUCache<string, { origin: ListOrigin | null }>({ maxSize: 32 * 2 ** 20 });
  readonly #searches = new Map<string, Promise<ListOrigin | null>>();
  #generation = 0;

  constructor(notifications: JobNotifications, chunks: ChunkCache) {
    notifications.on("interrupted", () => {
      this.#forget(() => true);
      chunks.clear();
    });
    notifications.on("change", (change, id) => {
      if (change === "deleted") {
        this.#forget((job) => job.id === id);
        chunks.forget(id);
      }
      // The job that ended may hold the boards of a problem that is read through its index.
      if (change === "ended") this.#forget((job) => job.kind === "INDEX");
    });
  }

  /** Rises whenever the cache loses something, so that a read from before is not cached after. */
  get generation(): number {
    return this.#generation;
  }

  /**
   * The problem as `search` solves it. A search that is under way is shared only by one caller's
   * requests: another caller would be waiting in that caller's queue.
   */
  async solved(
    problem: Problem,
    key: string,
    callerKey: string,
    search: Search,
  ): Promise<ListOrigin | null> {
    const cached = this.#solved.get(key);
    if (cached) return cached.origin;
    const id = `${key} ${callerKey}`;
    const origin =
      this.#searches.get(id) ??
      this.#solve(problem, key, search).finally(() => this.#searches.delete(id));
    this.#searches.set(id, origin);
    return origin;
  }

  async #solve(problem: Problem, key: string, search: Search): Promise<ListOrigin | null> {
    const solved = await search();
    const chunks = solved?.chunks ?? [];
    const size = chunks.reduce((bytes, { data }) => bytes + data.length, 64 * problem.n ** 2);
    const whole = { problem, job: null, isComplete: true, mayGrow: false };
    const origin = solved && {
      ...whole,
      source: chunksInMemory(chunks),
      mirrored: solved.mirrored,
    };
    this.#solved.set(key, { origin }, { size });
    return origin;
  }

  #forget(isStale: (job: Job) => boolean): void {
    this.#generation++;
    for (const [key, job] of [...this.finished]) if (isStale(job)) this.finished.delete(key);
  }
}
