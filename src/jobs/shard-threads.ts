import type { Problem } from "../queens/problem.js";
import { ThreadPool } from "../solver/pool.js";
import type { JobKind, Shard } from "../solver/shard.js";
import type * as jobTasks from "./tasks.js";

/**
 * A worker's solver threads, and a spare that lets a job of one shard pass while they are all busy.
 * It is a pool apart, so that long jobs never use it, nor leave their large tables on it.
 */
export class ShardThreads {
  readonly #regular: ThreadPool;
  readonly #spare = new ThreadPool({ threads: 1, isBackground: true });
  #inHand = 0;

  constructor(private readonly threads: number) {
    this.#regular = new ThreadPool({ threads, isBackground: true });
  }

  async solve(problem: Problem, kind: JobKind, shard: Shard): Promise<jobTasks.TimedResult> {
    const isWholeJob = shard.weight === 1;
    const pool = isWholeJob && this.#inHand >= this.threads ? this.#spare : this.#regular;
    this.#inHand++;
    try {
      return await pool.remote<typeof jobTasks>("jobs/tasks.js").solveTimed(problem, kind, shard);
    } finally {
      this.#inHand--;
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.#regular.close(), this.#spare.close()]);
  }
}
