import { type Caller, OWNER, type Shared } from "../callers/caller.js";
import { hasCode, overLimit, QueensideError } from "../../engine/queens/errors.js";
import {
  checkEnumerable,
  isPlain,
  isUnconstrained,
  MAX_ENUMERATED_N,
  type Problem,
} from "../../engine/queens/problem.js";
import { PAGE_SEARCH_SECONDS } from "../../engine/solver/search-page.js";
import { DamagedJob } from "../store/damage.js";
import { hasBoards, isLive, isSolved, type Job, knownTotal, problemKey } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobsOfProblem } from "../store/read-jobs.js";
import { findWiderJob } from "../store/wider-jobs.js";
import { BoardList } from "./board-list.js";
import { chunksInMemory } from "./chunk-sources.js";
import { ChunkedBoards } from "./chunked-boards.js";
import { Narrower } from "./narrowing/narrower.js";
import { Resources, type SharedResources } from "./resources.js";

/** The list that would answer is being solved, for the first time or in a repair. */
export class ListIsPending extends QueensideError {
  constructor(cause: string, { id }: Job) {
    super(
      "NOT_SOLVED",
      `${cause} Job ${id} is solving a list that may answer it: ask again when it ends.`,
    );
  }
}

/** Finds the best source of a problem's boards, or of their number. */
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

  /**
   * The problem's finished job, stored boards first; else, unless it has a live job, a wider
   * problem's; else a search on the spot; else its job that is furthest on. For a reader that needs
   * the whole list, a live job hides no wider one.
   */
  async listOf(problem: Problem, { needsWhole = false } = {}): Promise<BoardList> {
    const { database, lists } = this.#own;
    const key = problemKey(problem);
    // Another process may have deleted the job a moment ago.
    const isCurrent = lists.finished.has(key) && (await this.notifications.catchUp());
    const cached = isCurrent && lists.finished.get(key);
    if (cached) return this.#listFrom(cached, problem, key);

    const { generation } = lists;
    const jobs = (await findJobsOfProblem(database, key)).filter(hasBoards);
    const isSolving = jobs.some(isLive) && !jobs.some(isSolved);
    const finished =
      jobs.find(isSolved) ?? (isSolving && !needsWhole ? null : await this.#widerJob(problem));
    const list = finished && (await this.#listFrom(finished, problem, key).catch(asRefusal));
    if (finished && list instanceof BoardList) {
      if (generation === lists.generation && !isSolving) lists.finished.set(key, finished);
      return list;
    }
    const small = await this.#solveAtOnce(problem, key);
    if (small) return small;
    const [furthest] = jobs.sort((a, b) => Number(b.readable - a.readable));
    if (furthest) return this.listOfJob(furthest, jobs.some(isLive));
    if (list instanceof Error) throw list;
    const cause = "This problem is too large to solve on the spot, and no job has its boards.";
    throw await this.#notSolved(problem, cause);
  }

  listOfJob(job: Job, mayGrow = isLive(job)): BoardList {
    const state = { job, isComplete: isSolved(job), mayGrow };
    return new BoardList(this.#own.boardsOf(job), this.#own.readers, state);
  }

  /** From any finished job that knows, from a wider problem's list, or on the spot. */
  async count(problem: Problem): Promise<bigint> {
    const total =
      (await this.#countFromOwnJob(problem)) ??
      // An empty board's solutions are counted far faster than they are read.
      (isUnconstrained(problem) ? await this.#countAtOnce(problem) : null) ??
      (await this.#countFromWiderJob(problem)) ??
      (await this.#countAtOnce(problem));
    if (total !== null) return total;
    const cause = "This problem is too large to count on the spot, and no job has counted it.";
    throw await this.#notSolved(problem, cause);
  }

  /** The same from jobs alone. Null if none tells. */
  async countFromJobs(problem: Problem): Promise<bigint | null> {
    return (await this.#countFromOwnJob(problem)) ?? this.#countFromWiderJob(problem);
  }

  async #widerJob(problem: Problem, { isLive = false } = {}): Promise<Job | null> {
    if (isPlain(problem) || problem.n > MAX_ENUMERATED_N) return null;
    return findWiderJob(this.#own.database, problem, isLive);
  }

  async #notSolved(problem: Problem, cause: string): Promise<QueensideError> {
    const job = await this.#widerJob(problem, { isLive: true });
    return job ? new ListIsPending(cause, job) : new QueensideError("NOT_SOLVED", cause);
  }

  async #listFrom(finished: Job, problem: Problem, key: string): Promise<BoardList> {
    if (finished.problemKey === key) return this.listOfJob(finished);
    if (finished.isDamaged) throw new DamagedJob(finished.id, "an earlier read found a fault");
    const boards = await new Narrower(this.#own, finished, problem, key).boards();
    return new BoardList(boards, this.#own.readers);
  }

  /** Null if the problem takes a job. */
  async #solveAtOnce(problem: Problem, key: string): Promise<BoardList | null> {
    if (problem.n > MAX_ENUMERATED_N) {
      const message = `n is ${problem.n}, and boards are listed up to n=${MAX_ENUMERATED_N}.`;
      throw overLimit(`${message} Ask randomBoard for one board.`, "problem", "n");
    }
    const { caller, lists, readers } = this.#own;
    // Only one caller's requests share a search: another would be waiting in that caller's queue.
    const solved = await lists.solved.get(key, caller.key, () =>
      this.#own.withoutSignal().readers.solver.solveAtOnce(problem),
    );
    return (
      solved && new BoardList(new ChunkedBoards(problem, chunksInMemory(solved), readers), readers)
    );
  }

  async #countFromOwnJob(problem: Problem): Promise<bigint | null> {
    return knownTotal(await findJobsOfProblem(this.#own.database, problemKey(problem)));
  }

  async #countFromWiderJob(problem: Problem): Promise<bigint | null> {
    const job = await this.#widerJob(problem);
    if (!job || job.isDamaged) return null;
    const list = await this.#listFrom(job, problem, problemKey(problem)).catch(asRefusal);
    return list instanceof BoardList ? BigInt(list.count) : null;
  }

  async #countAtOnce(problem: Problem): Promise<bigint | null> {
    checkEnumerable(problem, "counting", "Ask randomBoard for one board.");
    const own = this.#own.withoutSignal();
    const count = await own.lists.counted.get(problemKey(problem), own.caller.key, async () => {
      const { result, seconds } = await own.readers.passes.countWithin(
        problem,
        PAGE_SEARCH_SECONDS,
      );
      own.charge(seconds);
      return result;
    });
    return count === null ? null : BigInt(count);
  }
}

/** Passes on, as a value, the reason why a wider list cannot answer: another source still may. */
function asRefusal(error: unknown): QueensideError {
  if (error instanceof DamagedJob || hasCode(error, "NOT_SOLVED", "NOT_FOUND")) return error;
  throw error;
}
