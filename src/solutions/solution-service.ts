import { LRUCache } from "lru-cache";
import { overLimit, QueensideError } from "../queens/errors.js";
import { MAX_ENUMERATED_N, type Problem } from "../queens/problem.js";
import type { Database } from "../store/database.js";
import { hasBoards, isLive, isSolved, type Job, problemKey } from "../store/job.js";
import type { JobNotifications } from "../store/notifications.js";
import { findJobsOfProblem } from "../store/read-jobs.js";
import { BoardList, type Readers } from "./board-list.js";
import type { ChunkCache } from "./chunk-cache.js";
import { chunksInMemory, storedChunks } from "./chunk-sources.js";

/** Finds the best source of a problem's boards. */
export class SolutionService {
  /** A finished job's boards never change, and notifications tell of its deletion. */
  readonly #finished = new LRUCache<string, BoardList>({ max: 1000, ttl: 10_000 });
  /** Holds a null list for a problem that is too large. */
  readonly #solvedAtOnce = new LRUCache<string, { list: BoardList | null }, Problem>({
    maxSize: 32 * 2 ** 20,
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: problem, options }) => {
      const solved = await this.readers.solver.solveAtOnce(problem);
      const chunks = solved?.chunks ?? [];
      options.size = chunks.reduce((size, { data }) => size + data.length, 64 * problem.n ** 2);
      const whole = { problem, job: null, isComplete: true, mayGrow: false };
      const source = chunksInMemory(chunks);
      return {
        list:
          solved && new BoardList({ ...whole, source, mirrored: solved.mirrored }, this.readers),
      };
    },
  });
  /** Rises whenever the cache loses something, so that a read from before is not cached after. */
  #generation = 0;

  constructor(
    private readonly database: Database,
    private readonly notifications: JobNotifications,
    private readonly readers: Readers,
    private readonly chunks: ChunkCache,
  ) {
    const forget = (isStale: (job: Job | null) => boolean): void => {
      this.#generation++;
      for (const [key, { job }] of [...this.#finished])
        if (isStale(job)) this.#finished.delete(key);
    };
    notifications.on("interrupted", () => {
      forget(() => true);
      chunks.clear();
    });
    notifications.on("change", (change, id) => {
      if (change === "deleted") {
        forget((job) => job?.id === id);
        chunks.forget(id);
      }
      // The job that ended may hold the boards of a problem that is read through its index.
      if (change === "ended") forget((job) => job?.kind === "INDEX");
    });
  }

  /** A finished job, stored boards first; else a search on the spot; else the job furthest on. */
  async listOf(problem: Problem): Promise<BoardList> {
    const key = problemKey(problem);
    // Another process may have deleted the job a moment ago.
    const isCurrent = this.#finished.has(key) && (await this.notifications.catchUp());
    const cached = isCurrent && this.#finished.get(key);
    if (cached) return cached;

    const generation = this.#generation;
    const jobs = (await findJobsOfProblem(this.database, key)).filter(hasBoards);
    const finished = jobs.find(isSolved);
    if (finished) {
      const list = this.listOfJob(finished);
      if (generation === this.#generation) this.#finished.set(key, list);
      return list;
    }
    const small = await this.solveAtOnce(problem);
    if (small) return small;
    const [furthest] = jobs.sort((a, b) => Number(b.readable - a.readable));
    if (furthest) return this.listOfJob(furthest, jobs.some(isLive));
    throw new QueensideError(
      "NOT_SOLVED",
      "This problem is too large to solve on the spot, and no job has its boards. " +
        "Start one with the mutation solve.",
    );
  }

  listOfJob(job: Job, mayGrow = isLive(job)): BoardList {
    const source = storedChunks(this.database, this.chunks, job);
    const { problem, mirrored } = job;
    const origin = { problem, job, source, mirrored, isComplete: isSolved(job), mayGrow };
    return new BoardList(origin, this.readers);
  }

  /** Null if the problem takes a job. */
  async solveAtOnce(problem: Problem): Promise<BoardList | null> {
    if (problem.n > MAX_ENUMERATED_N) {
      const message = `n is ${problem.n}, and boards are listed up to n=${MAX_ENUMERATED_N}.`;
      throw overLimit(message, "problem", "n");
    }
    const { list } = await this.#solvedAtOnce.forceFetch(problemKey(problem), { context: problem });
    return list;
  }
}
