// What is particular to each set of rules. tasks.test.ts holds their lists to the oracle.

import fc from "fast-check";
import { joinRuns } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { REGION_LABELS } from "../../src/engine/queens/regions.js";
import { RULE_SETS } from "../../src/engine/queens/rule-sets.js";
import { attackBetween, isSolution } from "../../src/engine/queens/rules.js";
import { listBoards } from "../../src/engine/solver/enumerate.js";
import { estimate, findRandomBoard } from "../../src/engine/solver/tasks.js";
import { ALL_RULES, oracle } from "../support/oracle.js";
import { anyProblems, SEED } from "../support/problems.js";
import { runJob, textOfRun } from "../support/solver.js";

const at = (row, column) => ({ row, column });
const findOne = (problem) =>
  runJob(problem, "ONE").shards.find(({ board }) => board)?.board ?? null;
const bothSearches = (problem) => [findOne(problem), findRandomBoard(problem, "seed", 1).board];

test("the oracle knows every set of rules", () => {
  expect(Object.keys(RULE_SETS)).toEqual(ALL_RULES);
});

test.each([
  ["TOROIDAL", at(1, 6), "DIAGONAL"],
  ["TOROIDAL", at(1, 2), null],
  ["SUPERQUEEN", at(1, 2), "KNIGHT_MOVE"],
  ["SUPERQUEEN", at(2, 1), "KNIGHT_MOVE"],
  ["SUPERQUEEN", at(2, 2), "DIAGONAL"],
  ["SUPERQUEEN", at(1, 6), null],
])("under %s, the attack from the corner on %j is %s", (rules, square, kind) => {
  expect(attackBetween(parseProblem({ n: 7, rules }), at(0, 0), square)).toBe(kind);
});

test("one board, and a random one, is among the oracle's if it has any", () => {
  const property = fc.property(anyProblems, (input) => {
    const boards = oracle(input).map(String);
    for (const board of bothSearches(parseProblem(input))) {
      expect(boards.length > 0 ? boards : ["null"]).toContain(String(board));
    }
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
});

test.each([
  { n: 997, rules: "TOROIDAL" },
  { n: 35, rules: "TOROIDAL", fundamental: true },
  { n: 25, rules: "TOROIDAL" },
  { n: 1000, rules: "NO_TOUCH" },
  { n: 64, rules: "SUPERQUEEN" },
  // Few boards with this queen are fundamental: three more must stand near the middle of their edges.
  { n: 64, fundamental: true, queens: [at(0, 30)] },
  { n: 40, fundamental: true, queens: [at(0, 0), at(1, 37)] },
])("%j has a board", (input) => {
  const problem = parseProblem(input);
  expect(bothSearches(problem).map((board) => isSolution(problem, board))).toEqual([true, true]);
});

test.each([
  { n: 30, rules: "TOROIDAL", queens: [at(0, 0)] },
  { n: 63, rules: "TOROIDAL", blocked: [at(0, 0)] },
  { n: 999, rules: "TOROIDAL" },
  { n: 40, fundamental: true, queens: [at(0, 0), at(1, 20), at(5, 1)] },
  { n: 40, fundamental: true, queens: [at(0, 25)] },
])("%j is soon shown to have none", (input) => {
  const problem = parseProblem(input);
  expect(findRandomBoard(problem, "seed", 1)).toMatchObject({ board: null, isFinished: true });
  expect(findOne(problem)).toBeNull();
});

test("a torus whose size shares a factor with 6 takes no work", () => {
  const problem = parseProblem({ n: 32, rules: "TOROIDAL" });
  expect(estimate(problem, "BOARDS")).toEqual({ seconds: 0, bytes: 0 });
});

test("rules with no construction have the limit for constrained boards", () => {
  expect(() => parseProblem({ n: 65, rules: "SUPERQUEEN" })).toThrow("board is 64");
});

test.each([
  ["TOROIDAL", 31, 13],
  ["TOROIDAL", 19, 12],
  ["SUPERQUEEN", 32, 12],
  ["NO_TOUCH", 32, 7],
])("under %s the kernel agrees with backtracking on n=%i, in both widths", (rules, n, most) => {
  const board = findOne(parseProblem({ n, rules }));
  const rows = [...board.keys()];
  const scattered = fc.shuffledSubarray(rows, { minLength: most - 3, maxLength: most });
  const adjacent = fc.nat(n - most).map((first) => rows.slice(first, first + most));
  const property = fc.property(fc.oneof(scattered, adjacent), (open) => {
    const queens = rows.filter((row) => !open.includes(row)).map((row) => at(row, board[row]));
    // A region for each column forbids nothing more, and keeps the problem from the kernel.
    const [kernel, backtracking] = [null, Array(n).fill(REGION_LABELS.slice(0, n))].map((regions) =>
      textOfRun(joinRuns([...listBoards(parseProblem({ n, rules, queens, regions }))]), n),
    );
    expect(kernel).toContain(board.join());
    expect(kernel).toBe(backtracking);
  });
  fc.assert(property, { seed: SEED, numRuns: 20 });
});
