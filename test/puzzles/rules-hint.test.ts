import { rulesHint } from "../../src/engine/puzzles/rules-hint.js";
import { parseProblem } from "../../src/engine/queens/problem.js";

// The one-square regions A and B share a diagonal, and do not touch.
const regions = ["CACCC", "CCCCC", "DDDDD", "DDDDB", "EEEEE"];

test("regions that only NO_TOUCH can solve say so", () => {
  expect(rulesHint(parseProblem({ n: 5, rules: "CLASSIC", regions }))).toMatch(
    /Set rules to NO_TOUCH/,
  );
});

test.each([
  { n: 5, regions, rules: "NO_TOUCH" },
  { n: 4, rules: "CLASSIC", regions: ["AAAA", "BBBB", "CCCC", "DDDD"] },
  { n: 4, rules: "CLASSIC", regions: ["ABCC", "CCCC", "CCCC", "DDDD"] },
  { n: 3 },
])("%j has no such hint", (problem) => {
  expect(rulesHint(parseProblem(problem))).toBeNull();
});
