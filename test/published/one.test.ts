import { isSolution } from "../../src/engine/queens/rules.js";
import * as solverTasks from "../../src/engine/solver/tasks.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { runJob, strategyOn } from "../solver/one/run-job.js";
import { publishedTest, readJsonLines, toSquares } from "../support/published.js";

const pool = new ThreadPool(solverTasks, { threads: 1, minThreads: 0 });
const strategy = strategyOn(pool);
afterAll(() => pool.close());

async function expectOutcome(name, input, isSolvable) {
  const { problem, board } = await runJob(strategy, input);
  expect([name, board && isSolution(problem, board)]).toEqual([name, isSolvable || null]);
}

publishedTest.each([
  ["excluded-diagonals", 100],
  ["blocked-queens", 59],
])("the goal ONE agrees with every answer in %s", async (file, count) => {
  const problems = readJsonLines(`published/${file}.jsonl`);
  expect(problems).toHaveLength(count);
  for (const { id, n, blocked, solvable } of problems) {
    await expectOutcome(id, { n, blocked: toSquares(blocked) }, solvable);
  }
});

publishedTest("the goal ONE solves every region puzzle that has a solution", async () => {
  const puzzles = readJsonLines("published/region-puzzles.jsonl");
  expect(puzzles).toHaveLength(240);
  for (const { level, n, regions, count } of puzzles) {
    await expectOutcome(level, { n, regions, rules: "NO_TOUCH" }, count > 0);
  }
});
