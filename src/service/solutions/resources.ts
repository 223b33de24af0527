import { type Caller, SEARCH_SECONDS } from "../callers/caller.js";
import { FairShare } from "../callers/fair-share.js";
import type { Rates } from "../callers/rates.js";
import { DamagedJob } from "../store/damage.js";
import type { Database } from "../store/database.js";
import type { Job } from "../store/job.js";
import { isLoss, type Readers } from "./board-list.js";
import type { Results, Subject } from "./cache.js";
import { storedChunks } from "./chunk-sources.js";
import { ChunkedBoards } from "./chunked-boards.js";
import type { ListCache } from "./list-cache.js";

export interface SharedResources {
  database: Database;
  readers: Readers;
  lists: ListCache;
  rates: Pick<Rates, "chargeWork">;
  /** Hears of damage that a read has got around. */
  onDamage(error: DamagedJob): void;
}

/** In nominal seconds. Work this short runs beside pages, and is not worth weighing against another way. */
export const QUICK_SECONDS = 0.02;

/** A caller's further work waits here before it starts, so that whoever shares some never waits behind the rest. */
const turns = new FairShare({
  name: "your earlier filters and counts",
  capacity: 4,
  canOverdraw: true,
  maxWaitMs: 10_000,
});

/** What reading boards takes, with one caller's turn at connections and threads. */
export class Resources {
  readonly database: Database;
  readonly readers: Readers;
  readonly lists: ListCache;

  constructor(
    private readonly shared: SharedResources,
    readonly caller: Caller,
  ) {
    const { solver, ranges, searches, passes } = shared.readers;
    this.database = shared.database.forCaller(caller);
    this.readers = {
      solver: solver.forCaller(caller),
      ranges: ranges.forCaller(caller),
      searches: searches.forCaller(caller),
      passes: passes.forCaller(caller),
    };
    this.lists = shared.lists;
  }

  /** The part of the caller's allowance that one search may use. */
  get searchSeconds(): number {
    return Math.min(this.caller.budget.allowance, SEARCH_SECONDS);
  }

  /** For work that other requests may share, and that must therefore outlast this one. */
  withoutSignal(): Resources {
    return new Resources(this.shared, { ...this.caller, signal: undefined });
  }

  boardsOf(job: Job): ChunkedBoards {
    const chunks = storedChunks(this.database, this.lists.chunks, job);
    return new ChunkedBoards(job.problem, chunks, this.readers);
  }

  /** Does long work once for all who ask at the same time. It goes on if this caller leaves. */
  share<Result>(
    results: Results<Result>,
    subject: Subject,
    work: (lasting: Resources) => Promise<Result>,
  ): Promise<Result> {
    // Work that one allowance refuses, a larger one may do.
    const group = String(this.caller.budget.allowance);
    const start = (): Promise<Result> =>
      results.get(subject, group, () => work(this.withoutSignal()));
    return results.find(subject, group) ?? turns.run(this.caller, start);
  }

  /** All work that a read does in place of a job is paid for here, by its nominal seconds. */
  async spend<Result extends { seconds: number }>(work: Result | Promise<Result>): Promise<Result> {
    const result = await work;
    this.shared.rates.chargeWork(this.caller, result.seconds);
    return result;
  }

  /** For a `catch`: lets a read go on after a job has lost its boards, and throws any other error. */
  readonly survive = (error: unknown): null => {
    if (!isLoss(error)) throw error;
    if (error instanceof DamagedJob) this.shared.onDamage(error);
    return null;
  };
}
