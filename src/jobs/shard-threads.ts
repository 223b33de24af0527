import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import type { Shard } from "../solver/shard.js";
import * as solverTasks from "../solver/tasks.js";
import { ThreadPool } from "../threads/pool.js";

/**
 * A worker's solver threads, and a spare that lets a job of one shard pass while they are all busy.
 * It is a pool apart, so that long jobs never use it, nor leave their large tables on it.
 */
export class ShardThreads {
  readonly #regular: ThreadPool<typeof solverTasks>;
  readonly #spare: ThreadPool<typeof solverTasks>;
  #running = 0;

  constructor(
    private readonly threads: number,
    onError?: (error: Error) => void,
  ) {
    this.#regular = new ThreadPool(solverTasks, { threads, isBackground: true, onError });
    this.#spare = new ThreadPool(solverTasks, { threads: 1, isBackground: true, onError });
  }

  /** Rejects while no thread can start. */
  async ping(): Promise<void> {
    await Promise.all([this.#regular.ping(), this.#spare.ping()]);
  }

  async solve(problem: Problem, kind: JobKind, shard: Shard): Promise<solverTasks.TimedResult> {
    const isWholeJob = shard.weight === 1;
    const pool = isWholeJob && this.#running >= this.threads ? this.#spare : this.#regular;
    this.#running++;
    try {
      return await pool.tasks.solveTimed(problem, kind, shard);
    } finally {
      this.#running--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#regular.close(), this.#spare.close()]);
  }
}
