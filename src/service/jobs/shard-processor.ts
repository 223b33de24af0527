import type { Logger } from "pino";
import { QueensideError } from "../../engine/queens/errors.js";
import { problemFromText } from "../../engine/queens/problem-text.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { Ticket } from "../queue/tickets.js";
import { largeTableMb } from "../../engine/solver/counter/tables.js";
import { PLAN_VERSION } from "../../engine/solver/shard.js";
import { commitShard, type FinishedShard } from "../store/commit-shard.js";
import type { Database } from "../store/database.js";
import { failJob } from "../store/end-job.js";
import { isLive } from "../store/job.js";
import type { Quotas } from "../store/quota.js";
import { postponeShard, releaseShards, type StartedShard, startShard } from "../store/shards.js";
import { mayHaveRoom } from "../store/workers.js";
import type { ShardMetrics } from "./metrics.js";
import type { ShardLeases } from "./shard-leases.js";
import type { ShardThreads } from "./shard-threads.js";
import { ShardTrace } from "./shard-trace.js";

export interface TableRoom {
  /** This process's, for the counter's large tables. */
  tableMb: number;
  /** What to tell someone whose job needs a table that no worker has room for. */
  adviceFor: (tableMb: number) => string;
}

export interface ShardProcessorDeps {
  database: Database;
  leases: ShardLeases;
  threads: Pick<ShardThreads, "solve">;
  memory: TableRoom;
  commitsAtOnce: number;
  quotas: Quotas;
  maxAttempts: number;
  metrics: ShardMetrics;
  log: Logger;
}

const backOffMs = (attempts: number): number => Math.min(100 * 2 ** attempts, 10_000);

/** Takes one ticket through start, solve and commit. Postgres, not BullMQ, judges its failures. */
export class ShardProcessor {
  /** The commits that are under way or waiting, for each job that has some. */
  readonly #commitLines = new Map<string, Promise<void>[]>();
  #isAbandoned = false;

  constructor(private readonly deps: ShardProcessorDeps) {}

  /** The process is about to end its threads. Their shards will run elsewhere, and are not at fault. */
  abandon(): Promise<void> {
    this.#isAbandoned = true;
    return this.deps.leases.release();
  }

  async run(ticket: Ticket, queuedMs: number): Promise<void> {
    // Another machine's clock gave the ticket its time.
    const waitedMs = Math.max(queuedMs, 0);
    this.deps.metrics.queueWait.observe(waitedMs / 1000);
    const trace = new ShardTrace(waitedMs);
    const started = await startShard(this.deps.database, ticket);
    if (started) await this.#attempt(ticket, started, trace).finally(() => trace.record(started));
  }

  async #attempt(ticket: Ticket, started: StartedShard, trace: ShardTrace): Promise<void> {
    const { database, leases, metrics, maxAttempts } = this.deps;
    if (started.attempts > maxAttempts) return this.#fail(ticket, "its worker stopped", trace);
    const problem = problemFromText(started.job.problem);
    const tableMb = problem ? largeTableMb(problem, started.job.kind) : 0;
    if (tableMb > this.deps.memory.tableMb) return this.#passOn(ticket, tableMb);

    let finished: FinishedShard | undefined;
    try {
      await leases.hold(ticket, async () => {
        trace.begin("solve");
        finished = await this.#solve(started, problem);
        trace.begin("commit");
        await this.#commitInTurn(finished, trace);
      });
    } catch (error) {
      if (this.#isAbandoned) return;
      const { attempts } = started;
      metrics.shards.inc({ result: "failed" });
      trace.error = error;
      this.deps.log.warn({ err: error, jobId: ticket.jobId, attempts }, "A shard failed");
      if (attempts < maxAttempts) return postponeShard(database, ticket, backOffMs(attempts));
      // Anyone may read a job's error. The database's own words are for the log alone.
      const isSafeToShow = error instanceof QueensideError || (error instanceof Error && !finished);
      const reason = isSafeToShow ? error.message : "its result could not be stored";
      await this.#fail(ticket, reason, trace);
    }
  }

  /** Leaves a shard to a worker with more memory, at no cost in attempts, or else fails its job. */
  async #passOn(ticket: Ticket, tableMb: number): Promise<void> {
    const { database, memory, log } = this.deps;
    if (await mayHaveRoom(database, tableMb))
      return releaseShards(database, [ticket], backOffMs(1));
    const error = memory.adviceFor(tableMb);
    if (await failJob(database, ticket, 0, error)) log.error({ jobId: ticket.jobId }, error);
  }

  async #solve({ job, shard }: StartedShard, problem: Problem | null): Promise<FinishedShard> {
    if (job.planVersion !== PLAN_VERSION) {
      throw new Error(
        `Its plan has version ${job.planVersion}; this release runs ${PLAN_VERSION}.`,
      );
    }
    if (!problem) throw new Error("This release cannot read its problem.");
    const { result, seconds } = await this.deps.threads.solve(problem, job.kind, shard);
    this.deps.metrics.solveTime.observe(seconds);
    return { jobId: job.id, shard, result, seconds };
  }

  /**
   * Only a few of a job's commits go to the database at once. If its row is held up, the others wait
   * here, where they use up no connections that requests need.
   */
  async #commitInTurn(finished: FinishedShard, trace: ShardTrace): Promise<void> {
    const line = this.#commitLines.get(finished.jobId) ?? [];
    this.#commitLines.set(finished.jobId, line);
    const commit = (): Promise<void> => this.#commit(finished, trace);
    const turn = line.at(-this.deps.commitsAtOnce)?.then(commit, commit) ?? commit();
    line.push(turn);
    try {
      await turn;
    } finally {
      void line.splice(line.indexOf(turn), 1);
      if (line.length === 0) this.#commitLines.delete(finished.jobId);
    }
  }

  async #commit(finished: FinishedShard, trace: ShardTrace): Promise<void> {
    const { database, quotas, metrics, log } = this.deps;
    const stopTimer = metrics.commitTime.startTimer();
    const status = await commitShard(database, finished, quotas);
    stopTimer();
    metrics.shards.inc({ result: status ? "committed" : "discarded" });
    if (!status) return;
    for (const { boardCount } of finished.result.chunks) metrics.boards.inc(boardCount);
    if (isLive({ status })) return;
    trace.finalStatus = status;
    log.info({ jobId: finished.jobId, status }, "A job ended");
  }

  async #fail(ticket: Ticket, reason: string, trace: ShardTrace): Promise<void> {
    const { database, maxAttempts, log } = this.deps;
    const error = `A shard failed ${maxAttempts} times. The last reason: ${reason}`;
    trace.error = error;
    if (!(await failJob(database, ticket, maxAttempts, error))) return;
    trace.finalStatus = "FAILED";
    log.error({ jobId: ticket.jobId }, error);
  }
}
