import fc from "fast-check";
import { randomBoard } from "../../../src/engine/local/random-board.js";
import { parseProblem } from "../../../src/engine/queens/problem.js";
import { isSolution } from "../../../src/engine/queens/rules.js";
import { findRandomBoard } from "../../../src/engine/solver/one/random-board.js";
import { oracle } from "../../support/oracle.js";
import { SEED } from "../../support/problems.js";
import { mixedProblems, symmetricProblems, tooFewDiagonals } from "./problems.js";

const boardOf = (input, seed) => findRandomBoard(parseProblem(input), String(seed)).board;
const differentBoards = (input, seeds) =>
  new Set(Array.from({ length: seeds }, (_, seed) => String(boardOf(input, seed))));

test("an empty board of any size gets a solution, bar n=2 and n=3", () => {
  const sizes = [...Array.from({ length: 70 }, (_, i) => i + 1), 255, 256, 257, 1000];
  const inputs = sizes.map((n) => ({ n, fundamental: n % 5 === 1 }));
  const unsolved = inputs.filter((input) => {
    return !isSolution(parseProblem(input), boardOf(input, input.n) ?? []);
  });
  expect(unsolved.map(({ n }) => n)).toEqual([2, 3]);
});

test("under constraints it gives one of the oracle's boards, or null where there is none", () => {
  const problems = fc.oneof(mixedProblems(1, 8), symmetricProblems(1, 8));
  const property = fc.property(problems, fc.string(), (input, seed) => {
    const boards = oracle(input);
    expect(boards.length > 0 ? boards : [null]).toContainEqual(boardOf(input, seed));
  });
  fc.assert(property, { seed: SEED, numRuns: 120 });
});

test("seeds reach every board of a small problem", () => {
  for (const input of [{ n: 7 }, { n: 9, symmetry: "HALF_TURN" }]) {
    expect(differentBoards(input, 500)).toEqual(new Set(oracle(input).map(String)));
  }
});

test.each([{ n: 25 }, { n: 100 }, { n: 40, symmetry: "QUARTER_TURN" }])(
  "each seed gives a board of %j of its own, and the same one again",
  (input) => {
    expect(differentBoards(input, 10).size).toBe(10);
    expect(boardOf(input, 7)).toEqual(boardOf(input, 7));
  },
);

describe("the library's randomBoard", () => {
  test("stops at a signal", async () => {
    const controller = new AbortController();
    const search = randomBoard(tooFewDiagonals(30), { signal: controller.signal });
    controller.abort(new Error("Enough."));
    await expect(search).rejects.toThrow("Enough.");
  });

  test.each([[{ seed: 42 }], ["today"]])("refuses the options %j", async (options) => {
    await expect(randomBoard({ n: 8 }, options)).rejects.toMatchObject({ code: "BAD_USER_INPUT" });
  });
});
