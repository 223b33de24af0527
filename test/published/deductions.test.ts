import { difficultyOf } from "../../src/engine/puzzles/tasks.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { play } from "../puzzles/play.js";
import { oracle } from "../support/oracle.js";
import { publishedTest, readJsonLines } from "../support/published.js";

publishedTest("deductions solve each region puzzle that has one solution, and no other", () => {
  const tally = { EASY: 0, MEDIUM: 0, HARD: 0 };
  for (const { level, n, regions, count } of readJsonLines("published/region-puzzles.jsonl")) {
    if (n > 12) continue;
    const problem = parseProblem({ n, regions, rules: "NO_TOUCH" });
    const { steps, difficulty } = play(problem);
    const unsound = oracle(problem).filter((board) => {
      const holds = ({ row, column }) => board[row] === column;
      return steps.some(({ place, ruleOut }) => (place ? !holds(place) : ruleOut.some(holds)));
    });
    expect([level, unsound, difficulty !== null]).toEqual([level, [], count === 1]);
    if (count > 0) expect([level, difficultyOf(problem)]).toEqual([level, difficulty]);
    if (difficulty) tally[difficulty]++;
  }
  expect(tally).toEqual({ EASY: 114, MEDIUM: 48, HARD: 16 });
});
