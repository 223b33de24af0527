import fc from "fast-check";
import { analyze } from "../../src/engine/puzzles/analyze.js";
import { deduce } from "../../src/engine/puzzles/deduce.js";
import { problemFromText, problemToText } from "../../src/engine/queens/problem-text.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { isSolution } from "../../src/engine/queens/rules.js";
import { countBoards } from "../../src/engine/solver/enumerate.js";
import * as one from "../../src/engine/solver/one/strategy.js";
import { oracle } from "../support/oracle.js";
import { SEED, squareOn } from "../support/problems.js";
import { symmetricProblems } from "./one/problems.js";
import { runJob } from "./one/run-job.js";

test("a symmetry is part of a problem's text, and only when there is one", () => {
  const problem = parseProblem({ n: 8, symmetry: "HALF_TURN" });
  expect(problemToText(problem)).toBe("8;symmetry=HALF_TURN");
  expect(problemFromText("8;symmetry=HALF_TURN")).toEqual(problem);
  expect(problemToText(parseProblem({ n: 8, symmetry: null }))).toBe("8");
});

test("an unknown symmetry is bad input", () => {
  const message = expect.stringMatching(/HALF_TURN or QUARTER_TURN, not "MIRROR"/);
  expect(() => parseProblem({ n: 8, symmetry: "MIRROR" })).toThrow(
    expect.objectContaining({ code: "BAD_USER_INPUT", message }),
  );
});

test.each(["HALF_TURN", "QUARTER_TURN"])("isSolution knows a %s", (symmetry) => {
  const input = { n: 8, rules: "NO_TOUCH" };
  const problem = parseProblem({ ...input, symmetry });
  const kept = oracle(input).filter((board) => isSolution(problem, board));
  expect(kept).toEqual(oracle({ ...input, symmetry }));
  expect(kept.length).toBeGreaterThan(0);
});

test("only the symmetric boards are searched", () => {
  const steps = 50_000;
  expect(countBoards(parseProblem({ n: 16, symmetry: "HALF_TURN" }), steps)).toBe(3000);
  expect(countBoards(parseProblem({ n: 20, symmetry: "QUARTER_TURN" }), steps)).toBe(480);
  expect(countBoards(parseProblem({ n: 31, symmetry: "QUARTER_TURN" }), 0)).toBe(0);
  expect(countBoards(parseProblem({ n: 16 }), steps)).toBeNull();
});

describe("the goal ONE", () => {
  test("finds a board exactly where the oracle has one", async () => {
    const property = fc.asyncProperty(symmetricProblems(1, 8), async (input) => {
      const { board } = await runJob(one, input);
      const boards = oracle(input);
      expect(boards.length > 0 ? boards : [null]).toContainEqual(board);
    });
    await fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  test.each([
    [63, "HALF_TURN", true],
    [64, "QUARTER_TURN", true],
    [62, "QUARTER_TURN", false],
  ])("answers n=%i with a %s in one shard", async (n, symmetry, isSolvable) => {
    const { problem, board, shards } = await runJob(one, { n, symmetry });
    expect([board !== null && isSolution(problem, board), shards.length]).toEqual([isSolvable, 1]);
  });
});

test("analyze counts, forces and deduces among the symmetric boards alone", () => {
  const positions = symmetricProblems(4, 8).chain((input) =>
    fc.tuple(fc.constant(input), fc.array(squareOn(input.n), { maxLength: 1 })),
  );
  let solvable = 0;
  const property = fc.property(positions, ([input, moves]) => {
    const problem = parseProblem(input);
    const boards = oracle({ ...input, queens: [...input.queens, ...moves] });
    const { completions, example, forced } = analyze(problem, moves);
    expect(completions).toBe(BigInt(boards.length));
    if (boards.length === 0) return;
    solvable++;
    expect(boards).toContainEqual(example);
    const { place, ruleOut = [] } = deduce(problem, moves) ?? {};
    const holders = ({ row, column }) => boards.filter((board) => board[row] === column);
    for (const square of place ? [place, ...forced] : forced)
      expect(holders(square)).toEqual(boards);
    expect(ruleOut.flatMap(holders)).toEqual([]);
  });
  fc.assert(property, { seed: SEED, numRuns: 300 });
  expect(solvable).toBeGreaterThan(20);
});
