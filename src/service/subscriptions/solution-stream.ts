import { addAbortListener } from "node:events";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { locatePage, type PageRequest } from "../../engine/queens/relay.js";
import { hasCode, QueensideError } from "../../engine/queens/errors.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { BoardList } from "../solutions/board-list.js";
import { ListIsPending, type SolutionService } from "../solutions/solution-service.js";
import { SolvingAgain } from "../store/chunks.js";
import type { Database } from "../store/database.js";
import { hasBoards, isLive, type Job } from "../store/job.js";
import { findJobsOfProblem } from "../store/read-jobs.js";
import type { JobWatcher } from "./job-watcher.js";

const RETRY_MS = 500;

/** After an outage, or once a repair has emptied the list in hand, the stream finds its list afresh. */
const isPassing = (error: unknown): boolean =>
  error instanceof SolvingAgain || error instanceof ListIsPending || hasCode(error, "UNAVAILABLE");

export interface StreamDeps {
  database: Database;
  solutionService: SolutionService;
  watcher: JobWatcher;
}

export interface StreamRequest<Page> {
  problem: Problem;
  /** The index of the last board that the reader has. */
  after?: number;
  batchSize: number;
  readPage: (list: BoardList, request: PageRequest) => Promise<Page>;
}

/**
 * A problem's boards, a page at a time. A page is read only when the reader asks for it, so nothing
 * piles up behind a slow one. The last event is the last page, or the error that ends the stream.
 */
export class SolutionStream<Page> implements AsyncIterableIterator<Page | Error> {
  readonly #ended = new AbortController();
  /** Null once every board in it has been sent. */
  #list: BoardList | null;
  #sent: number;

  private constructor(
    private readonly deps: StreamDeps,
    private readonly request: StreamRequest<Page>,
    list: BoardList,
  ) {
    this.#list = list;
    this.#sent = (request.after ?? -1) + 1;
  }

  /** Refuses a problem or a cursor as `solutions` does. */
  static async open<Page>(
    deps: StreamDeps,
    request: StreamRequest<Page>,
  ): Promise<SolutionStream<Page>> {
    const list = await deps.solutionService.listOf(request.problem);
    locatePage(list, { after: request.after, first: 0, offset: 0 });
    return new SolutionStream(deps, request, list);
  }

  async next(): Promise<IteratorResult<Page | Error, undefined>> {
    const { signal } = this.#ended;
    // Boards in memory and a fast reader would otherwise leave no turn to anyone else.
    await nextTurn();
    while (!signal.aborted) {
      try {
        const page = await this.#step();
        if (page) return { done: false, value: page };
      } catch (error) {
        if (signal.aborted) break;
        if (!isPassing(error)) {
          this.#ended.abort();
          return { done: false, value: withReason(error as Error) };
        }
        await sleep(RETRY_MS, null, { signal }).catch(() => {});
      }
    }
    return { done: true, value: undefined };
  }

  return(): Promise<IteratorResult<Page | Error, undefined>> {
    this.#ended.abort();
    return Promise.resolve({ done: true, value: undefined });
  }

  [Symbol.asyncIterator](): this {
    return this;
  }

  /** The next page, or null after a wait for more boards. */
  async #step(): Promise<Page | null> {
    const { problem, batchSize, readPage } = this.request;
    const list = this.#list ?? (await this.deps.solutionService.listOf(problem));
    this.#list = null;
    if (this.#sent >= list.count && !list.isComplete) {
      if (!list.mayGrow) throw whyStopped(list.job);
      await this.#waitForBoards(list);
      return null;
    }
    const after = this.#sent === 0 ? undefined : this.#sent - 1;
    const page = await readPage(list, { after, first: batchSize, offset: 0 });
    this.#sent = Math.min(this.#sent + batchSize, list.count);
    if (this.#sent < list.count) this.#list = list;
    else if (list.isComplete) this.#ended.abort();
    return page;
  }

  /** Resolves when the job has boards that have not been sent, or is no longer live. */
  async #waitForBoards({ job, key }: BoardList): Promise<void> {
    const { database, watcher } = this.deps;
    // The boards so far may be those of a stopped job, while one with the other storage is live.
    const jobs = job && isLive(job) ? [job] : await findJobsOfProblem(database, key);
    const live = jobs.filter(hasBoards).find(isLive);
    if (!live) return;
    const states = await watcher.progress(live.id);
    const listening = addAbortListener(this.#ended.signal, () => states.close());
    try {
      for await (const state of states) {
        if (state instanceof Error || !isLive(state) || state.readable > this.#sent) return;
      }
      // The reader has left, or the server is stopping.
      this.#ended.abort();
    } finally {
      listening[Symbol.dispose]();
    }
  }
}

function whyStopped(job: Job | null): QueensideError {
  const advice = "If it is resumed, the stream can go on from the last cursor.";
  const [reason, message] =
    job?.status === "FAILED"
      ? (["JOB_FAILED", `The job failed. ${job.error}`] as const)
      : (["JOB_CANCELLED", "The job was cancelled."] as const);
  return new QueensideError("NOT_SOLVED", `${message} ${advice}`, undefined, { reason });
}

/** The stream had a job when it opened, so one that cannot be found has been deleted. */
function withReason(error: Error): Error {
  if (!hasCode(error, "NOT_FOUND", "NOT_SOLVED") || error.reason) return error;
  const message =
    "The job was deleted. Solve the problem again, and subscribe from the last cursor.";
  return new QueensideError("NOT_FOUND", message, undefined, { reason: "JOB_DELETED" });
}
