import { checkEnumerable, isUnconstrained, type Problem } from "../../engine/queens/problem.js";
import { QueensideError } from "../../engine/queens/errors.js";
import type { Outcome } from "../../engine/solver/one/strategy.js";
import { type Caller, OWNER, type Shared } from "../callers/caller.js";
import { hasAllBoards, type Job, knownTotal, NOTHING_FOUND, problemKey } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findRelatedJobs, type RelatedJobs } from "../store/related-jobs.js";
import type { BoardList } from "./board-list.js";
import { type BoardPageRequest, type Page, readPage, type Search } from "./page.js";
import { QUICK_SECONDS, Resources, type SharedResources } from "./resources.js";
import { Sources } from "./sources.js";

/** Reads a problem's list, or its length. A job only makes more of it quick to reach. */
export class SolutionService implements Shared<SolutionService> {
  readonly #own: Resources;

  constructor(
    private readonly shared: SharedResources,
    private readonly notifications: JobNotifications,
    caller = OWNER,
  ) {
    this.#own = new Resources(shared, caller);
  }

  forCaller(caller: Caller): SolutionService {
    return new SolutionService(this.shared, this.notifications, caller);
  }

  /** A complete list that the caller has in hand is tried first, which spares a look at the jobs. */
  page(problem: Problem, request: BoardPageRequest, inHand?: BoardList): Promise<Page> {
    const read = (list: BoardList): Promise<Page> => readPage(list, request, this.#search(problem));
    return this.read(
      problem,
      read,
      inHand?.isComplete && !inHand.isBeingSolved ? inHand : undefined,
    );
  }

  /** The same page from a search alone. It never asks the database. */
  searchPage(problem: Problem, request: BoardPageRequest): Promise<Page> {
    const why = "The query solutions also reads stored boards.";
    const list = this.#sourcesOf(problem).part(null, null, why);
    return readPage(list, request, this.#search(problem));
  }

  /** Runs `work` on the best source, and again on the next if a job loses its boards meanwhile. */
  async read<Result>(
    problem: Problem,
    work: (list: BoardList) => Promise<Result>,
    inHand?: BoardList,
  ): Promise<Result> {
    const lost = new Set<string>();
    for (let list = inHand ?? (await this.listOf(problem)); ;) {
      try {
        return await work(list);
      } catch (error) {
        if (!list.sourceJob || lost.has(list.sourceJob.id)) throw error;
        this.#own.survive(error);
        lost.add(list.sourceJob.id);
      }
      const { own, wider } = await this.jobsOf(problem);
      const emptied = (job: Job): Job => (lost.has(job.id) ? { ...job, ...NOTHING_FOUND } : job);
      list = await this.listFrom(problem, { own: own.map(emptied), wider: wider.map(emptied) });
    }
  }

  async listOf(problem: Problem): Promise<BoardList> {
    const { lists } = this.#own;
    const key = problemKey(problem);
    const sources = this.#sourcesOf(problem, key);
    // Another process may have deleted the job a moment ago.
    const isCurrent = lists.finishedJob(key) && (await this.notifications.catchUp());
    const job = isCurrent && lists.finishedJob(key);
    if (job && job.problemKey === key) return sources.ofJob(job);
    const narrowed = job && (await sources.best({ own: [], wider: [job] }));
    if (narrowed && narrowed.isComplete) return narrowed;

    const { generation } = lists;
    const list = await sources.best(await this.jobsOf(problem));
    // An unfinished job of the problem's own may change at any moment.
    const isSettled = list.isComplete && (list.job ?? list.sourceJob) === list.sourceJob;
    if (isSettled && list.sourceJob) lists.keepFinishedJob(key, list.sourceJob, generation);
    return list;
  }

  listFrom(problem: Problem, jobs: RelatedJobs): Promise<BoardList> {
    return this.#sourcesOf(problem).best(jobs);
  }

  /** Undefined unless the job has all its boards. */
  listOfJob(job: Job): BoardList | undefined {
    return hasAllBoards(job) ? this.#sourcesOf(job.problem, job.problemKey).ofJob(job) : undefined;
  }

  async jobsOf(problem: Problem): Promise<RelatedJobs> {
    return (await findRelatedJobs(this.#own.database, [problem]))[0];
  }

  /** From any finished job that knows, from a wider problem's list, or on the spot. */
  async count(problem: Problem): Promise<bigint> {
    const jobs = await this.jobsOf(problem);
    const total =
      knownTotal(jobs.own) ??
      // An empty board's solutions are counted far faster than they are read.
      (isUnconstrained(problem) ? await this.#countAtOnce(problem) : null) ??
      (await this.#countFromWider(problem, jobs)) ??
      (await this.#countAtOnce(problem));
    if (total !== null) return total;
    const cause = "This problem is too large to count on the spot, and no job has counted it.";
    throw new QueensideError("NOT_SOLVED", cause);
  }

  /** The same from jobs alone. Null if none tells. */
  async countFromJobs(problem: Problem): Promise<bigint | null> {
    const jobs = await this.jobsOf(problem);
    return knownTotal(jobs.own) ?? this.#countFromWider(problem, jobs);
  }

  randomBoard(problem: Problem, seed: string): Promise<Outcome> {
    const { searches } = this.#own.readers;
    return this.#own.spend(searches.findRandomBoard(problem, seed, this.#own.searchSeconds));
  }

  #sourcesOf(problem: Problem, key = problemKey(problem)): Sources {
    checkEnumerable(problem, "listing", "Ask randomBoard for one board.");
    return new Sources(this.#own, problem, key);
  }

  /** Most pages are quick, and must not wait behind long work. The few others start again there. */
  #search(problem: Problem): Search {
    const own = this.#own;
    return async (from, skip, size) => {
      const { readers, searchSeconds, lists } = own;
      const request = { from, skip, size };
      const seconds = Math.min(QUICK_SECONDS, searchSeconds);
      const quick = await own.spend(readers.solver.searchPage(problem, request, seconds));
      if (!quick.stoppedAt) return quick;
      const key = [problemKey(problem), skip, size, ...from].join();
      return own.share(lists.pages, { key }, (lasting) =>
        lasting.spend(lasting.readers.searches.searchPage(problem, request, searchSeconds)),
      );
    };
  }

  async #countFromWider(problem: Problem, jobs: RelatedJobs): Promise<bigint | null> {
    const list = jobs.wider.some(hasAllBoards) ? await this.listFrom(problem, jobs) : null;
    return list?.isComplete ? BigInt(list.count) : null;
  }

  async #countAtOnce(problem: Problem): Promise<bigint | null> {
    checkEnumerable(problem, "counting", "Ask randomBoard for one board.");
    const count = await this.#own.share(
      this.#own.lists.counted,
      { key: problemKey(problem) },
      async (own) => {
        return (await own.spend(own.readers.passes.countWithin(problem, this.#own.searchSeconds)))
          .result;
      },
    );
    return count === null ? null : BigInt(count);
  }
}
