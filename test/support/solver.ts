import { boardsOf, joinRuns } from "../../src/engine/queens/board.js";
import { mirrorRun } from "../../src/engine/queens/symmetry.js";
import { planJob, readChunk, solveShard } from "../../src/engine/solver/tasks.js";

/** Runs a job's shards in order, and those that they hand on. */
export function runJob(problem, kind, solve = solveShard) {
  const { mirrored, shards: waiting } = planJob(problem, kind);
  const job = { mirrored, shards: [], chunks: [], tallies: [], count: 0 };
  while (waiting.length > 0) {
    const shard = waiting.shift();
    const result = solve(problem, kind, shard);
    waiting.unshift(...result.rest);
    job.shards.push({ ...shard, ...result });
    job.chunks.push(...result.chunks);
    job.tallies = result.tallies.map((tally, square) => tally + (job.tallies[square] ?? 0));
    job.count += Number(result.scaledCount);
  }
  return job;
}

/** Every board, end to end, with the mirror half. */
export function runOf(problem, { mirrored, chunks }) {
  const run = joinRuns(chunks.map((chunk) => readChunk(problem, chunk, 0, chunk.boardCount)));
  return mirrored ? joinRuns([run, mirrorRun(run, problem.n)]) : run;
}

/** Boards as text, which jest compares far faster than nested arrays. */
export const textOf = (boards) => boards.map((board) => board.join()).join("\n");

export const textOfRun = (run, n) => textOf(boardsOf(run, n));
