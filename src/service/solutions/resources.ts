import type { Caller } from "../callers/caller.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import type { Readers } from "./board-list.js";
import type { ChunkCache } from "./chunk-cache.js";
import { storedChunks } from "./chunk-sources.js";
import { ChunkedBoards } from "./chunked-boards.js";
import type { ListCache } from "./list-cache.js";

export interface SharedResources {
  database: Database;
  readers: Readers;
  chunks: ChunkCache;
  lists: ListCache;
  /** Counts nominal seconds of work towards a caller's rate. */
  charge(caller: Caller, seconds: number): void;
}

/** What reading boards takes, with one caller's turn at connections and threads. */
export class Resources {
  readonly database: Database;
  readonly readers: Readers;
  readonly chunks: ChunkCache;
  readonly lists: ListCache;

  constructor(
    private readonly shared: SharedResources,
    readonly caller: Caller,
  ) {
    const { solver, ranges, passes } = shared.readers;
    this.database = shared.database.forCaller(caller);
    this.readers = {
      solver: solver.forCaller(caller),
      ranges: ranges.forCaller(caller),
      passes: passes.forCaller(caller),
    };
    this.chunks = shared.chunks;
    this.lists = shared.lists;
  }

  /** For work that other requests may share, and that must therefore outlast this one. */
  withoutSignal(): Resources {
    return new Resources(this.shared, { ...this.caller, signal: undefined });
  }

  boardsOf(job: Job): ChunkedBoards {
    const chunks = storedChunks(this.database, this.chunks, job);
    return new ChunkedBoards(job.problem, chunks, this.readers);
  }

  charge(seconds: number): void {
    this.shared.charge(this.caller, seconds);
  }
}
