// Chooses where a problem's boards come from. A complete list always wins over an unfinished one.

import type { Problem } from "../../engine/queens/problem.js";
import { hasAllBoards, hasBoards, isLive, type Job } from "../store/job.js";
import type { RelatedJobs } from "../store/related-jobs.js";
import { BoardList, type BoardSource } from "./board-list.js";
import { chunksInMemory } from "./chunk-sources.js";
import { ChunkedBoards } from "./chunked-boards.js";
import { Narrower, overAllowance } from "./narrowing/narrower.js";
import { QUICK_SECONDS, type Resources } from "./resources.js";

/** An estimate can be far out on a constrained problem, so a search may go on for longer. */
const ESTIMATE_MARGIN = 2;

const NO_BOARDS = chunksInMemory({ chunks: [], mirrored: false, tallies: [] });
const TOO_LARGE = "This problem is too large to solve on the spot, and no job has all its boards.";

interface Choice {
  narrower: Narrower | null;
  seconds: number;
}

const furthestOf = (own: Job[]): Job | null =>
  own
    .filter(hasBoards)
    .toSorted((a, b) => Number(b.readable - a.readable))
    .at(0) ?? null;

/** Of a problem's jobs with the goal ALL: the one that is complete, live, or else furthest on. */
export const ownJobAmong = (own: Job[]): Job | null =>
  own.find(hasAllBoards) ?? own.filter(hasBoards).find(isLive) ?? furthestOf(own);

export class Sources {
  constructor(
    private readonly resources: Resources,
    private readonly problem: Problem,
    private readonly key: string,
  ) {}

  /** The problem's finished job; else a wider list or a search, whichever is cheaper; else a part. */
  async best({ own, wider }: RelatedJobs): Promise<BoardList> {
    const finished = own.find(hasAllBoards);
    if (finished) return this.ofJob(finished);

    const job = ownJobAmong(own);
    const { narrower, seconds } = await this.#cheapestOf(wider.filter(hasAllBoards));
    const { allowance } = this.resources.caller.budget;
    const sourceJob = narrower?.job ?? null;

    // A search has one thread, and a pass has two.
    const maxSeconds = Math.min(seconds / 2, this.resources.searchSeconds);
    const solved = seconds > QUICK_SECONDS && (await this.#solveWithin(maxSeconds));
    if (solved) return this.#list(this.#fromCache(solved.count, null), job, sourceJob, null);
    if (narrower && seconds <= allowance) {
      const narrowed = await narrower.boards().catch(this.resources.survive);
      if (narrowed)
        return this.#list(this.#fromCache(narrowed.count, sourceJob), job, sourceJob, null);
      return this.best({ own, wider: wider.filter((other) => other !== sourceJob) });
    }
    const why = narrower
      ? overAllowance("Finding all these boards", seconds, allowance)
      : TOO_LARGE;
    return this.part(job, furthestOf(own), why);
  }

  /** For a finished job of the problem itself. */
  ofJob(job: Job): BoardList {
    return this.#list(this.resources.boardsOf(job), job, job, null);
  }

  /** What a job has stored so far. With no job that is nothing, and every page is searched for. */
  part(job: Job | null, furthest: Job | null, why: string): BoardList {
    const { resources, problem } = this;
    const source = furthest
      ? resources.boardsOf(furthest)
      : new ChunkedBoards(problem, NO_BOARDS, resources.readers);
    return this.#list(source, job, furthest, why);
  }

  #list(
    source: BoardSource,
    job: Job | null,
    sourceJob: Job | null,
    whyIncomplete: string | null,
  ): BoardList {
    const state = { key: this.key, job, sourceJob, whyIncomplete };
    return new BoardList(source, this.resources.readers, state);
  }

  /**
   * A list that is narrowed from a job's, or else solved on the spot. Each read looks it up again: a
   * stream or a download that held on to it would keep memory that the cache has given up.
   */
  #fromCache(count: number, wider: Job | null): BoardSource {
    const { resources, problem, key } = this;
    const load = async (): Promise<BoardSource> =>
      wider
        ? new Narrower(resources, wider, problem, key).boards()
        : (await this.#solveWithin(Infinity))!;
    return {
      problem,
      count,
      ranges: async (...span) => (await load()).ranges(...span),
      indexOf: async (board) => (await load()).indexOf(board),
      squareFrequency: async () => (await load()).squareFrequency(),
    };
  }

  async #cheapestOf(jobs: Job[]): Promise<Choice> {
    const narrowers = jobs.map((job) => new Narrower(this.resources, job, this.problem, this.key));
    const paidFor = narrowers.find(({ isPaidFor }) => isPaidFor);
    if (paidFor) return { narrower: paidFor, seconds: 0 };
    let best: Choice = { narrower: null, seconds: Infinity };
    for (const narrower of narrowers) {
      const seconds = (await narrower.price().catch(this.resources.survive)) ?? Infinity;
      if (seconds < best.seconds) best = { narrower, seconds };
      if (seconds <= Math.min(QUICK_SECONDS, this.resources.searchSeconds)) break;
    }
    return best;
  }

  /** Null if finding all the boards takes longer. */
  async #solveWithin(maxSeconds: number): Promise<BoardSource | null> {
    const { resources, problem, key } = this;
    const { lists, caller } = resources;
    const lasting = resources.withoutSignal();
    // Only one caller's requests share quick work: another would be waiting in that caller's queue.
    const { seconds, bytes } = await lists.estimates.get({ key }, caller.key, () =>
      lasting.readers.solver.estimate(problem, "BOARDS"),
    );
    // A list that the cache cannot keep would be solved again for every page.
    if (seconds > maxSeconds || bytes > lists.maxListBytes) return null;

    const solveOn = (pool: "solver" | "passes", limit: number) => async () =>
      (await lasting.spend(lasting.readers[pool].solveWithin(problem, ESTIMATE_MARGIN * limit)))
        .result;
    const quickly = solveOn("solver", Math.min(QUICK_SECONDS, lasting.searchSeconds));
    const solved =
      (seconds <= QUICK_SECONDS &&
        (await lists.solved.get({ key: `quick ${key}` }, caller.key, quickly))) ||
      (await resources.share(lists.solved, { key }, solveOn("passes", lasting.searchSeconds)));
    return solved && new ChunkedBoards(problem, chunksInMemory(solved), resources.readers);
  }
}
