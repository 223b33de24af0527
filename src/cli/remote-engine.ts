import type { BoardRun } from "../engine/queens/board.js";
import { type ErrorCode, hasCode, QueensideError } from "../engine/queens/errors.js";
import { bytesPerBoard } from "../engine/queens/formats.js";
import type { Problem } from "../engine/queens/problem.js";
import { MAX_PAGE_SIZE } from "../engine/queens/relay.js";
import { ApiClient } from "./api-client.js";
import type { ProgressBar } from "./progress-bar.js";
import { remoteRandomBoard, searchRemotely } from "./remote-search.js";

/** The most boards to search for a page at a time, where a job could give them. */
const SHORT_LIST = 100_000;

const SOLVE = `mutation ($input: SolveInput!) {
  solve(input: $input) { job { id } userErrors { code message } }
}`;
const PROGRESS = `subscription ($id: ID!) {
  job: jobProgress(id: $id) {
    id status progress etaSeconds solutionCount outcome error
    board { columns }
    exportUrl(format: CSV)
    solutions(first: 0) { totalCount }
  }
}`;
const PAGE = `query ($id: ID!, $first: Int!, $offset: BigInt!) {
  job(id: $id) { solutions(first: $first, offset: $offset) { nodes { columns } } }
}`;
const COUNT = `query ($problem: ProblemInput!) { answer: count(problem: $problem) }`;
const LIST = `query ($problem: ProblemInput!) {
  answer: solutions(problem: $problem, first: 0) { solutionCount: totalCount exportUrl(format: CSV) }
}`;

interface Submission {
  solve: { job: { id: string } | null; userErrors: { code: ErrorCode; message: string }[] };
}

interface Job {
  id: string;
  status: string;
  progress: number;
  etaSeconds: number | null;
  solutionCount: string;
  outcome: string;
  error: string | null;
  board: { columns: number[] } | null;
  exportUrl: string | null;
  solutions: { totalCount: string } | null;
}

interface Page {
  job: { solutions: { nodes: { columns: number[] }[] } } | null;
}

export class RemoteEngine {
  readonly #api: ApiClient;

  constructor(
    private readonly problem: Problem,
    endpoint: URL,
    token: string | undefined,
    private readonly bar: ProgressBar,
  ) {
    this.#api = new ApiClient(endpoint, token);
  }

  async count(): Promise<bigint> {
    try {
      return BigInt((await this.#solve("COUNT", Infinity)).solutionCount);
    } catch (error) {
      const count = await this.#askInstead<string>(error, COUNT);
      if (count) return BigInt(count);
      throw error;
    }
  }

  async findOne(): Promise<number[] | null> {
    const { board, outcome } = await this.#solve("ONE", Infinity);
    if (outcome === "UNKNOWN") throw new Error("The server's search reached its time limit.");
    return board?.columns ?? null;
  }

  randomBoard(seed?: string): Promise<number[] | null> {
    return remoteRandomBoard(this.#api, this.problem, seed);
  }

  /** A short list is searched for. A long one comes faster from a job, if the server allows one. */
  async *list(limit: number): AsyncGenerator<BoardRun> {
    const job = limit <= SHORT_LIST ? null : await this.#jobToList(limit);
    const total = job ? Math.min(limit, Number(job.solutionCount)) : limit;
    const runs = job ? this.#read(job, total) : searchRemotely(this.#api, this.problem, limit);
    let listed = 0;
    for await (const run of runs) {
      yield run;
      listed += run.length / this.problem.n;
      this.bar.update({ progress: listed / total, etaSeconds: null });
    }
    if (job && listed < total)
      throw new Error(`The server sent only ${listed} of ${total} boards.`);
  }

  /** Null if the server refuses the job, but can search for that many boards. */
  async #jobToList(limit: number): Promise<Job | null> {
    try {
      return await this.#solve("ALL", limit);
    } catch (error) {
      if (!hasCode(error, "LIMIT_EXCEEDED")) throw error;
      if (limit < Infinity) return null;
      const list = await this.#askInstead<Job>(error, LIST);
      if (list?.exportUrl) return list;
      const advice = "From this command, --limit K prints the first K boards with no job.";
      throw new QueensideError(error.code, `${error.message} ${advice}`);
    }
  }

  /** A server that refuses a job may still answer from a wider problem's list. Null if it does not. */
  async #askInstead<Answer>(refusal: unknown, query: string): Promise<Answer | null> {
    if (!hasCode(refusal, "LIMIT_EXCEEDED")) return null;
    const asking = this.#api.request<{ answer: Answer }>(query, { problem: this.problem });
    // The refusal of the job says more than this query's failure.
    return (await asking.catch(() => null))?.answer ?? null;
  }

  #read(job: Job, total: number): AsyncGenerator<BoardRun> {
    return job.exportUrl ? this.#download(job.exportUrl) : this.#page(job, total);
  }

  /** Submits the problem, and follows its job until it is complete or has enough boards to read. */
  async #solve(goal: "ALL" | "COUNT" | "ONE", enough: number): Promise<Job> {
    const input = { problem: this.problem, goal };
    const { solve } = await this.#api.request<Submission>(SOLVE, { input });
    const [refusal] = solve.userErrors;
    if (refusal) throw new QueensideError(refusal.code, refusal.message);
    for await (const { job } of this.#api.subscribe<{ job: Job }>(PROGRESS, { ...solve.job })) {
      if (job.status === "COMPLETED" || Number(job.solutions?.totalCount) >= enough) return job;
      if (job.status === "FAILED") throw new Error(`The job failed: ${job.error}`);
      if (job.status === "CANCELLED") throw new Error("The job was cancelled on the server.");
      this.bar.update({ progress: job.progress, etaSeconds: job.etaSeconds });
    }
    throw new Error("The server ended the subscription before the job was complete.");
  }

  /** CSV is the smallest export. Every format is written from it, as it is for a local run. */
  async *#download(address: string): AsyncGenerator<BoardRun> {
    const { n } = this.problem;
    const lineLength = bytesPerBoard("CSV", n);
    let held = Buffer.alloc(0);
    for await (const bytes of this.#api.download(address)) {
      held = Buffer.concat([held, bytes]);
      const boardCount = Math.floor(held.length / lineLength);
      yield columnsIn(held, boardCount * n);
      held = held.subarray(boardCount * lineLength);
    }
  }

  async *#page({ id }: Job, total: number): AsyncGenerator<BoardRun> {
    for (let offset = 0; offset < total;) {
      const first = Math.min(MAX_PAGE_SIZE, total - offset);
      const { job } = await this.#api.request<Page>(PAGE, { id, first, offset: String(offset) });
      const boards = job?.solutions.nodes ?? [];
      if (boards.length === 0) return;
      yield Uint8Array.from(boards.flatMap(({ columns }) => columns));
      offset += boards.length;
    }
  }
}

const DIGIT_ZERO = "0".charCodeAt(0);

/** The first `count` numbers of some CSV, in which a comma or a line end follows each. */
function columnsIn(csv: Uint8Array, count: number): BoardRun {
  const columns = new Uint8Array(count);
  for (let at = 0, column = 0; column < count && at < csv.length; at++) {
    if (csv[at] < DIGIT_ZERO) column++;
    else columns[column] = 10 * columns[column] + csv[at] - DIGIT_ZERO;
  }
  return columns;
}
