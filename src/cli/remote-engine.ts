import type { BoardRun } from "../engine/queens/board.js";
import { type ErrorCode, hasCode, QueensideError } from "../engine/queens/errors.js";
import { bytesPerBoard } from "../engine/queens/formats.js";
import type { Problem } from "../engine/queens/problem.js";
import { MAX_PAGE_SIZE } from "../engine/queens/relay.js";
import { ApiClient } from "./api-client.js";
import type { ProgressBar } from "./progress-bar.js";

/** The most boards to read a page at a time, where a download could give them. */
const SHORT_LIST = 100_000;

const SOLVE = `mutation ($input: SolveInput!) {
  solve(input: $input) { job { id } userErrors { code message } }
}`;
const PROGRESS = `subscription ($id: ID!) {
  job: jobProgress(id: $id) {
    id status progress etaSeconds solutionCount outcome error
    board { columns }
    exportUrl(format: CSV)
  }
}`;
const PAGE = `query ($problem: ProblemInput!, $first: Int!, $after: String) {
  page: solutions(problem: $problem, first: $first, after: $after) {
    nodes { columns }
    pageInfo { hasNextPage endCursor }
  }
}`;
const RANDOM_BOARD = `query ($problem: ProblemInput!, $seed: String) {
  board: randomBoard(problem: $problem, seed: $seed) { columns }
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
}

interface Page {
  nodes: { columns: number[] }[];
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

type Download = Pick<Job, "solutionCount" | "exportUrl">;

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
      return BigInt((await this.#solve("COUNT")).solutionCount);
    } catch (error) {
      const count = hasCode(error, "LIMIT_EXCEEDED") && (await this.#tryAsking<string>(COUNT));
      if (count) return BigInt(count);
      throw error;
    }
  }

  async findOne(): Promise<number[] | null> {
    const { board, outcome } = await this.#solve("ONE");
    if (outcome === "UNKNOWN") throw new Error("The server's search reached its time limit.");
    return board?.columns ?? null;
  }

  async randomBoard(seed?: string): Promise<number[] | null> {
    const { problem } = this;
    const { board } = await this.#api.request<Pick<Job, "board">>(RANDOM_BOARD, { problem, seed });
    return board?.columns ?? null;
  }

  async *list(limit: number): AsyncGenerator<BoardRun> {
    const file = await this.#findDownload(limit);
    const total = file?.exportUrl ? Math.min(limit, Number(file.solutionCount)) : limit;
    let listed = 0;
    for await (const run of file?.exportUrl ? this.#download(file.exportUrl) : this.#page(limit)) {
      yield run;
      listed += run.length / this.problem.n;
      this.bar.update({ progress: listed / total, etaSeconds: null });
    }
    if (file?.exportUrl && listed < total) {
      throw new Error(`The server sent only ${listed} of ${total} boards.`);
    }
  }

  /** Only a whole list is worth a job. A long part comes from a download if there is one already. */
  async #findDownload(limit: number): Promise<Download | null> {
    if (limit <= SHORT_LIST) return null;
    if (limit < Infinity) return this.#tryAsking<Download>(LIST);
    try {
      return await this.#solve("ALL");
    } catch (error) {
      if (!hasCode(error, "LIMIT_EXCEEDED")) throw error;
      const list = await this.#tryAsking<Download>(LIST);
      if (list?.exportUrl) return list;
      const advice = "From this command, --limit K prints the first K boards with no job.";
      throw new QueensideError(error.code, `${error.message} ${advice}`);
    }
  }

  /** For what a server may know without a job of the problem's own. Null if it does not. */
  async #tryAsking<Answer>(query: string): Promise<Answer | null> {
    const asking = this.#api.request<{ answer: Answer }>(query, { problem: this.problem });
    return (await asking.catch(() => null))?.answer ?? null;
  }

  /** Submits the problem, and follows its job until it is complete. */
  async #solve(goal: "ALL" | "COUNT" | "ONE"): Promise<Job> {
    const input = { problem: this.problem, goal };
    const { solve } = await this.#api.request<Submission>(SOLVE, { input });
    const [refusal] = solve.userErrors;
    if (refusal) throw new QueensideError(refusal.code, refusal.message);
    for await (const { job } of this.#api.subscribe<{ job: Job }>(PROGRESS, { ...solve.job })) {
      if (job.status === "COMPLETED") return job;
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

  /** The first `limit` boards. A page may be empty. */
  async *#page(limit: number): AsyncGenerator<BoardRun> {
    const { problem } = this;
    let after: string | null = null;
    for (let remaining = limit; remaining > 0;) {
      const first = Math.min(MAX_PAGE_SIZE, remaining);
      const { page }: { page: Page } = await this.#api.request(PAGE, { problem, first, after });
      yield Uint8Array.from(page.nodes.flatMap(({ columns }) => columns));
      if (!page.pageInfo.hasNextPage) return;
      remaining -= page.nodes.length;
      after = page.pageInfo.endCursor;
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
