import type { JobKind } from "../../engine/queens/goals.js";
import type { Problem } from "../../engine/queens/problem.js";
import type { Shard } from "../../engine/solver/shard.js";
import * as solverTasks from "../../engine/solver/tasks.js";
import { ThreadPool } from "../threads/pool.js";

/**
 * A worker's solver threads, and a spare that lets a job of one shard pass while they are all busy.
 * It is a pool apart, so that long jobs never use it, nor leave their large tables on it.
 */
export class ShardThreads {
  readonly #regular: ThreadPool<typeof solverTasks>;
  readonly #spare: ThreadPool<typeof solverTasks>;
  /** The shards that run on the regular threads, or wait for one. */
  #regularShards = 0;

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
    if (isWholeJob && this.#regularShards >= this.threads) {
      return this.#spare.tasks.solveTimed(problem, kind, shard);
    }
    this.#regularShards++;
    try {
      return await this.#regular.tasks.solveTimed(problem, kind, shard);
    } finally {
      this.#regularShards--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#regular.close(), this.#spare.close()]);
  }
}
