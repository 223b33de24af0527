// Small problems, solved on the calling thread with no pause and no job. n is at most 32.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { wholeRange } from "./enumerator/range.js";
import { enumerating } from "./enumerator/strategy.js";
import { Walk } from "./enumerator/walk.js";
import { STEPS_PER_SECOND } from "./enumerator/work.js";
import type { Plan, ShardResult, Strategy } from "./shard.js";

/** All that a job would have stored. */
export type SolvedList = Pick<ShardResult, "chunks" | "tallies"> & Pick<Plan, "mirrored">;

type Totals = SolvedList & { count: number };

/** What came of some work that has a limit, and the nominal seconds that it took. */
export interface Bounded<Result> {
  /** Null if the work is past the limit. */
  result: Result | null;
  seconds: number;
}

/** A whole job, shard after shard. */
export function runWithin(
  strategy: Strategy,
  problem: Problem,
  maxSeconds: number,
): Bounded<Totals> {
  const { shards, mirrored, countScale } = strategy.plan(problem, { seconds: maxSeconds });
  const list: Totals = { mirrored, chunks: [], tallies: [], count: 0 };
  let seconds = 0;
  for (let shard; (shard = shards.shift());) {
    if (seconds > maxSeconds) return { result: null, seconds };
    const result = strategy.solve(problem, shard, { seconds: maxSeconds - seconds });
    shards.unshift(...result.rest);
    seconds += result.seconds;
    list.count += Number(result.scaledCount);
    list.chunks.push(...result.chunks);
    list.tallies = result.tallies.map((tally, square) => tally + (list.tallies[square] ?? 0));
  }
  return { result: { ...list, count: list.count / countScale }, seconds };
}

/** Lists a problem's boards into chunks, unless that takes more than `maxSeconds`. */
export function solveWithin(problem: Problem, maxSeconds: number): Bounded<SolvedList> {
  return runWithin(enumerating("BOARDS"), problem, maxSeconds);
}

/** A count with nothing to prepare: no estimate, and no table. Null if it takes more than `maxSteps`. */
export function countBoards(problem: Problem, maxSteps: number): number | null {
  return (
    runWithin(enumerating("COUNT"), problem, maxSteps / STEPS_PER_SECOND).result?.count ?? null
  );
}

/** Every board in ascending order, solved as it is asked for. No run is empty. */
export function* listBoards(problem: Problem): Generator<BoardRun> {
  for (const { solutions } of new Walk(problem, wholeRange(problem))) {
    yield solutions.boards().slice();
  }
}
