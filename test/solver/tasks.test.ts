import fc from "fast-check";
import { compareBoards, joinRuns } from "../../src/engine/queens/board.js";
import { constraintsOf } from "../../src/engine/queens/constraints.js";
import { isUnconstrained, parseProblem } from "../../src/engine/queens/problem.js";
import { REGION_LABELS } from "../../src/engine/queens/regions.js";
import { isFundamental } from "../../src/engine/queens/symmetry.js";
import { countBoards, listBoards, solveWithin } from "../../src/engine/solver/enumerate.js";
import { countWithin } from "../../src/engine/solver/strategies.js";
import {
  estimate,
  findInChunk,
  readChunk,
  solveShard,
  squareFrequency,
} from "../../src/engine/solver/tasks.js";
import { oracle } from "../support/oracle.js";
import { anyProblems, constrainedProblems, SEED } from "../support/problems.js";
import { runJob, runOf, textOf, textOfRun } from "../support/solver.js";
import { symmetricProblems } from "./one/problems.js";

const check = (arbitraries, numRuns, predicate) =>
  fc.assert(fc.property(...arbitraries, predicate), { seed: SEED, numRuns });

/** Stripes of columns, so that there are solutions, with some squares handed to other regions. */
const withRegions = (problems) =>
  problems.chain(({ n, ...input }) =>
    fc
      .array(fc.oneof(fc.constant(null), fc.nat(n - 1)), { minLength: n * n, maxLength: n * n })
      .map((labels) => {
        const lines = [...Array(n).keys()];
        const labelAt = (row, column) =>
          row === column ? column : (labels[row * n + column] ?? column);
        const regions = lines.map((row) =>
          lines.map((column) => REGION_LABELS[labelAt(row, column)]).join(""),
        );
        return { n, rules: "CLASSIC", ...input, regions };
      }),
  );
const noTouch = (problems) => problems.map((input) => ({ ...input, rules: "NO_TOUCH" }));

function frequencyOf(boards, n) {
  const frequency = Array.from({ length: n }, () => Array(n).fill(0));
  for (const board of boards) board.forEach((column, row) => frequency[row][column]++);
  return frequency;
}

/** Every way to the boards, their number and their frequencies gives what is expected. */
function expectSolved(input, boards = oracle(input)) {
  const problem = parseProblem(input);
  const { n } = problem;
  const text = textOf(boards);
  for (const kind of ["BOARDS", "INDEX"]) {
    const job = runJob(problem, kind);
    expect(textOfRun(runOf(problem, job), n)).toBe(text);
    expect(job.count).toBe(boards.length);
    expect(squareFrequency(n, job.tallies, job.mirrored)).toEqual(frequencyOf(boards, n));
  }
  expect(textOfRun(runOf(problem, solveWithin(problem, 1).result), n)).toBe(text);
  expect(textOfRun(joinRuns([...listBoards(problem)]), n)).toBe(text);
  expect(estimate(problem, "BOARDS").seconds).toBeLessThan(1);
  expect(countBoards(problem, Infinity)).toBe(boards.length);
  expect(countWithin(problem, 1).result).toBe(boards.length);
}

describe("every source agrees with the oracle", () => {
  test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("n=%i, plain and fundamental", (n) => {
    const boards = oracle({ n });
    expectSolved({ n }, boards);
    if (n <= 11) expectSolved({ n, fundamental: true }, boards.filter(isFundamental));
  });

  test("with placed queens and blocked squares", () => {
    check([constrainedProblems(1, 10)], 80, (input) => expectSolved(input));
  });

  test("with regions", () => {
    check([withRegions(constrainedProblems(1, 9))], 60, (input) => expectSolved(input));
  });

  test("under NO_TOUCH", () => {
    const problems = fc.oneof(constrainedProblems(1, 7), withRegions(constrainedProblems(1, 8)));
    check([noTouch(problems)], 80, (input) => expectSolved(input));
  });

  test("under any rules, with any constraints", () => {
    const solvable = new Set();
    check([anyProblems], 400, (input) => {
      const boards = oracle(input);
      expectSolved(input, boards);
      for (const { name } of boards.length > 0 ? constraintsOf(input) : []) {
        solvable.add(`${input.rules} ${name}`);
      }
    });
    // Four sets of rules by six constraints, less classic rules as a constraint.
    expect(solvable.size).toBe(23);
  });

  test("with a symmetry", () => {
    check([symmetricProblems(1, 8)], 120, (input) => expectSolved(input));
    const stripes = Array(12).fill("ABCDEFGHIJKL");
    for (const symmetry of ["HALF_TURN", "QUARTER_TURN"]) {
      const boards = oracle({ n: 12, symmetry });
      expectSolved({ n: 12, symmetry }, boards);
      expectSolved({ n: 12, symmetry, rules: "CLASSIC", regions: stripes }, boards);
    }
  });

  // The odd columns and then the even ones, mended for n=32, are a solution of each size.
  const evens = (n) => [...Array(n).keys()].filter((column) => column % 2 === 0);
  const odds = (n) => [...Array(n).keys()].filter((column) => column % 2 === 1);
  test.each([
    [31, [...odds(31), ...evens(31)]],
    [32, [...odds(32), 2, 0, ...evens(32).slice(3), 4]],
  ])("on n=%i, wherever the open rows lie", (n, board) => {
    const rows = [...board.keys()];
    const scattered = fc.shuffledSubarray(rows, { minLength: 8, maxLength: 14 });
    const adjacent = fc.nat(n - 11).map((first) => rows.slice(first, first + 11));
    check([fc.oneof(scattered, adjacent)], 16, (open) => {
      const queens = rows
        .filter((row) => !open.includes(row))
        .map((row) => ({ row, column: board[row] }));
      // The oracle sees a placed queen's diagonals only on reaching its row, unless they are blocked.
      const blocked = open.flatMap((row) =>
        rows
          .filter((column) =>
            queens.some((queen) => (queen.row - row) ** 2 === (queen.column - column) ** 2),
          )
          .map((column) => ({ row, column })),
      );
      const boards = oracle({ n, queens, blocked });
      expect(boards).toContainEqual(board);
      expectSolved({ n, queens }, boards);
    });
  });
});

describe("a shard at its work limit", () => {
  const kinds = fc.constantFrom("BOARDS", "INDEX", "COUNT");

  test("hands on the rest: the same boards, in order, with the same weight", () => {
    let splitJobs = 0;
    check([anyProblems, kinds, fc.nat(20)], 60, (input, kind, microseconds) => {
      const problem = parseProblem(input);
      // The counter's shards are not ranges of boards.
      fc.pre(kind !== "COUNT" || !isUnconstrained(problem));
      const boards = oracle(input);
      const job = runJob(problem, kind, (...args) => solveShard(...args, microseconds / 1e6));

      if (job.shards.length > 2) splitJobs++;
      expect(job.count).toBe(boards.length);
      if (kind !== "COUNT") expect(textOfRun(runOf(problem, job), problem.n)).toBe(textOf(boards));
      const weightOf = (shards) => shards.reduce((sum, { weight }) => sum + weight, 0);
      job.shards.forEach(({ start, chunks, rest, weight }, index) => {
        const next = job.shards[index + 1]?.start ?? [problem.n];
        expect(compareBoards(start, next)).toBeLessThan(0);
        expect(weightOf(rest)).toBeLessThanOrEqual(weight);
        for (const chunk of chunks) {
          expect(compareBoards(start, chunk.start)).toBeLessThanOrEqual(0);
          expect(compareBoards(chunk.start, next)).toBeLessThan(0);
        }
      });
    });
    expect(splitJobs).toBeGreaterThan(10);
  });
});

test("findInChunk inverts readChunk, and any range is that slice of the chunk", () => {
  const problems = fc.oneof(anyProblems, fc.constantFrom({ n: 13 }, { n: 8, rules: "NO_TOUCH" }));
  const kinds = fc.constantFrom("BOARDS", "INDEX");
  check([problems, kinds, fc.nat(), fc.nat()], 50, (input, kind, place, length) => {
    const problem = parseProblem(input);
    const { n } = problem;
    const { chunks } = runJob(problem, kind);
    fc.pre(chunks.length > 0);
    const chunk = chunks[place % chunks.length];
    const from = place % chunk.boardCount;
    const to = from + 1 + (length % (chunk.boardCount - from));
    const run = readChunk(problem, chunk, from, to);
    const whole = readChunk(problem, chunk, 0, chunk.boardCount);
    expect(Buffer.compare(run, whole.subarray(from * n, to * n))).toBe(0);

    const board = run.slice(0, n);
    const found = chunks.map((each) => findInChunk(problem, each, board));
    expect(found).toEqual(chunks.map((each) => (each === chunk ? from : null)));
    expect(findInChunk(problem, chunk, board.with(n - 1, board[n - 1] + 1))).toBeNull();
  });
});
