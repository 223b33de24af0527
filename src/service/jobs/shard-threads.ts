import type { JobKind } from "../../engine/queens/goals.js";
import type { Problem } from "../../engine/queens/problem.js";
import { LARGE_TABLE_MB, largeTableMb } from "../../engine/solver/counter/tables.js";
import type { Shard } from "../../engine/solver/shard.js";
import * as solverTasks from "../../engine/solver/tasks.js";
import { ThreadPool } from "../threads/pool.js";

type Pool = ThreadPool<typeof solverTasks>;

/**
 * A worker's solver threads. Two kinds of shard run apart from them, on threads that start on demand:
 * a job of one shard while they are all busy, and a large count if its table does not fit on each.
 */
export class ShardThreads {
  readonly #regular: Pool;
  readonly #spare: Pool;
  readonly #counting: Pool;
  readonly #tableMbEach: number;
  /** The shards that run on the regular threads, or wait for one. */
  #regularShards = 0;

  constructor(
    private readonly threads: number,
    tableMb: number,
    onError?: (error: Error) => void,
  ) {
    const start = (count: number, minThreads: number): Pool =>
      new ThreadPool(solverTasks, { threads: count, minThreads, isBackground: true, onError });
    const largest = Math.max(0, ...Object.values(LARGE_TABLE_MB).filter((mb) => mb <= tableMb));
    const counting = largest > 0 ? Math.min(threads, Math.floor(tableMb / largest)) : threads;
    this.#regular = start(threads, threads);
    this.#spare = start(1, 0);
    this.#counting = counting < threads ? start(counting, 0) : this.#regular;
    this.#tableMbEach = tableMb / counting;
  }

  /** Rejects while no thread can start. */
  async ping(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.ping()));
  }

  async solve(problem: Problem, kind: JobKind, shard: Shard): Promise<solverTasks.TimedResult> {
    const solveOn = (pool: Pool): Promise<solverTasks.TimedResult> =>
      pool.tasks.solveTimed(problem, kind, shard, pool === this.#counting ? this.#tableMbEach : 0);
    const pool = largeTableMb(problem, kind) > 0 ? this.#counting : this.#regular;
    if (pool !== this.#regular) return solveOn(pool);
    const isWholeJob = shard.weight === 1;
    if (isWholeJob && this.#regularShards >= this.threads) return solveOn(this.#spare);
    this.#regularShards++;
    try {
      return await solveOn(pool);
    } finally {
      this.#regularShards--;
    }
  }

  async close(): Promise<void> {
    await Promise.all(this.#pools.map((pool) => pool.close()));
  }

  get #pools(): Pool[] {
    return [...new Set([this.#regular, this.#spare, this.#counting])];
  }
}
