import { availableParallelism } from "node:os";
import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import type { Engine } from "./engine.js";
import type { ProgressBar } from "./progress-bar.js";

/** Up to either of these, boards are listed as they are found, with no plan and no threads. */
const DIRECT = { n: 13, limit: 100_000 };

/** Each path imports only the part of the solver that it needs: loading is most of a short run. */
export class LocalEngine implements Engine {
  constructor(
    private readonly problem: Problem,
    private readonly threads: number = availableParallelism(),
    private readonly bar: ProgressBar,
  ) {}

  async count(): Promise<bigint> {
    const { countByShards } = await import("./local-jobs.js");
    return countByShards(this.problem, this.threads, (share) => this.bar.update({ share }));
  }

  async findOne(): Promise<number[] | null> {
    const { findByShards } = await import("./local-jobs.js");
    const advance = (share: number): void => this.bar.update({ share, secondsLeft: null });
    return findByShards(this.problem, this.threads, advance);
  }

  async *list(limit: number): AsyncGenerator<BoardRun> {
    let searched = 0;
    let listed = 0;
    const advance = (share: number): void => {
      searched = share;
      this.bar.update({ share: Math.max(searched, listed / limit) });
    };
    for await (const run of await this.#runs(limit, advance)) {
      yield run;
      listed += run.length / this.problem.n;
      if (limit < Infinity) advance(searched);
    }
  }

  async #runs(
    limit: number,
    advance: (share: number) => void,
  ): Promise<Iterable<BoardRun> | AsyncIterable<BoardRun>> {
    if (this.problem.n <= DIRECT.n || limit <= DIRECT.limit) {
      const { listBoards } = await import("../solver/enumerate.js");
      return listBoards(this.problem);
    }
    const { listByShards } = await import("./local-jobs.js");
    return listByShards(this.problem, this.threads, advance);
  }
}
