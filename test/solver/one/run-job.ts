import { parseProblem } from "../../../src/engine/queens/problem.js";

/** The strategy's functions, on a pool of the solver's tasks. */
export const strategyOn = ({ tasks }) => ({
  estimate: (problem) => tasks.estimate(problem, "ONE"),
  plan: (problem) => tasks.planJob(problem, "ONE"),
  solve: (problem, shard) => tasks.solveShard(problem, "ONE", shard),
});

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
