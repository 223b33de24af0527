// An entry in RULE_SETS is all that the searches need.

import { joinRuns } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { RULE_SETS } from "../../src/engine/queens/rule-sets.js";
import { isSolution } from "../../src/engine/queens/rules.js";
import { listBoards } from "../../src/engine/solver/enumerate.js";
import { oracle } from "../support/oracle.js";
import { runJob, runOf, textOf, textOfRun } from "../support/solver.js";

RULE_SETS.WITH_KNIGHT = {
  label: "queens that also move as knights",
  attacks: (rows, columns) => rows === columns || rows * columns === 2,
};

const hasKnightsMove = (board) =>
  board.some((column, row) =>
    [1, 2].some((rows) => Math.abs(board[row + rows] - column) === 3 - rows),
  );

test.each([
  [{ n: 9 }, 0],
  [{ n: 10 }, 4],
  [{ n: 11 }, 44],
  [{ n: 10, queens: [{ row: 0, column: 2 }] }, 1],
  [{ n: 10, symmetry: "HALF_TURN" }, 4],
])("with a knight's move too, %j has %i boards by every search", (input, count) => {
  const problem = parseProblem({ ...input, rules: "WITH_KNIGHT" });
  const classic = oracle(input);
  const boards = classic.filter((board) => !hasKnightsMove(board));
  expect(boards).toHaveLength(count);
  expect(classic.filter((board) => isSolution(problem, board))).toEqual(boards);

  const runs = ["BOARDS", "INDEX"].map((kind) => runOf(problem, runJob(problem, kind)));
  for (const run of [...runs, joinRuns([...listBoards(problem)])]) {
    expect(textOfRun(run, input.n)).toBe(textOf(boards));
  }
  expect(runJob(problem, "COUNT").count).toBe(count);
  const found = runJob(problem, "ONE").shards.find(({ board }) => board)?.board;
  expect(count === 0 ? [undefined] : boards).toContainEqual(found && [...found]);
});

test.each(Object.entries(RULE_SETS))("%s attacks alike on a turned board", (_, { attacks }) => {
  const apart = Array.from({ length: 63 }, (_, index) => index + 1);
  const table = (attack) => apart.map((a) => apart.map((b) => attack(a, b)));
  expect(table((a, b) => attacks(b, a))).toEqual(table(attacks));
});
