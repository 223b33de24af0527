import { parseProblem } from "../../../src/queens/problem.js";

/** Runs shards as a job does, first in, first out. `strategy` may be on another thread. */
export async function runJob(strategy, input) {
  const problem = parseProblem(input);
  const { shards } = await strategy.plan(problem);
  for (const shard of shards) {
    const { board, rest } = await strategy.solve(problem, shard);
    if (board) return { problem, board, shards };
    shards.push(...rest);
  }
  return { problem, board: null, shards };
}
