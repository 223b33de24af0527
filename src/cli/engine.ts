import { readProblem } from "../engine/local/options.js";
import type { BoardRun } from "../engine/queens/board.js";
import type { Problem } from "../engine/queens/problem.js";
import { usableCores } from "../service/threads/cores.js";
import type { ProblemOptions } from "./problem-options.js";
import type { ProgressBar } from "./progress-bar.js";

/** What does the work of `solve` and `count` for one problem: the library, or a server. */
export interface Engine {
  count(): Promise<bigint>;
  /** Any one board, or null if there is none. It reaches sizes that cannot be listed. */
  findOne(): Promise<number[] | null>;
  /** One board that follows from the seed, or null if there is none. */
  randomBoard(seed?: string): Promise<number[] | null>;
  /** The boards in ascending order. The caller stops reading at `limit`, which is a hint. */
  list(limit: number): AsyncIterable<BoardRun>;
}

export function problemOf(n: number, options: ProblemOptions): Problem {
  const { queen, block, rules, fundamental, symmetry } = options;
  return readProblem({ n, queens: queen, blocked: block, rules, fundamental, symmetry });
}

export async function chooseEngine(
  problem: Problem,
  { url, token, threads = usableCores() }: ProblemOptions,
  bar: ProgressBar,
): Promise<Engine> {
  if (!url) return localEngine(problem, threads, bar);
  const { RemoteEngine } = await import("./remote-engine.js");
  return new RemoteEngine(problem, url, token, bar);
}

/** Each call imports only the part of the library that it needs: loading is most of a short run. */
function localEngine(problem: Problem, threads: number, bar: ProgressBar): Engine {
  return {
    async count() {
      const { count } = await import("../engine/local/jobs.js");
      return count(problem, { threads, onProgress: (progress) => bar.update(progress) });
    },
    async findOne() {
      const { findOne } = await import("../engine/local/jobs.js");
      const board = await findOne(problem, {
        threads,
        onProgress: (progress) => bar.update({ ...progress, etaSeconds: null }),
      });
      return board && board.columns;
    },
    async randomBoard(seed) {
      const { randomBoard } = await import("../engine/local/random-board.js");
      const board = await randomBoard(problem, { seed });
      return board && board.columns;
    },
    async *list(limit) {
      const { solutionRuns } = await import("../engine/local/solutions.js");
      yield* solutionRuns(problem, {
        threads,
        limit,
        onProgress: (progress) => bar.update(progress),
      });
    },
  };
}
