import fc from "fast-check";
import { compareBoards } from "../../../src/engine/queens/board.js";
import { parseProblem } from "../../../src/engine/queens/problem.js";
import { isSolution } from "../../../src/engine/queens/rules.js";
import { constructBoard } from "../../../src/engine/solver/one/construction.js";
import * as local from "../../../src/engine/solver/one/strategy.js";
import * as solverTasks from "../../../src/engine/solver/tasks.js";
import { ThreadPool } from "../../../src/service/threads/pool.js";
import { oracle } from "../../support/oracle.js";
import { SEED } from "../../support/problems.js";
import { mixedProblems, regionsBy, squaresOf, tooFewDiagonals } from "./problems.js";
import { runJob, strategyOn } from "./run-job.js";

const pool = new ThreadPool(solverTasks, { threads: 1 });
const strategy = strategyOn(pool);
afterAll(() => pool.close());

describe("an empty board", () => {
  test("is built for every n up to 1,000 but 2 and 3", () => {
    const isRight = (board, n) =>
      board?.length === n &&
      board.every((column) => column >= 0 && column < n) &&
      [-1, 0, 1].every((slope) => new Set(board.map((c, row) => c + slope * row)).size === n);
    const sizes = Array.from({ length: 1000 }, (_, i) => i + 1);
    expect(sizes.filter((n) => !isRight(constructBoard(n), n))).toEqual([2, 3]);
  });

  test.each([1, 4, 8, 9, 15, 200])(
    "is the first of its class when fundamental, n=%i",
    async (n) => {
      const { problem, board } = await runJob(local, { n, fundamental: true });
      expect(isSolution(problem, board)).toBe(true);
    },
  );

  test.each([2, 3])("has no solution for n=%i", async (n) => {
    const problem = parseProblem({ n });
    const result = local.solve(problem, local.plan(problem).shards[0]);
    expect(result).toEqual({ scaledCount: 0n, chunks: [], tallies: [], rest: [], seconds: 0 });
  });
});

describe("a constrained board", () => {
  test("gets one of the oracle's boards, or none when there is none", () =>
    fc.assert(
      fc.asyncProperty(mixedProblems(1, 7), async (input) => {
        const boards = oracle(input).map(String);
        const { board } = await runJob(local, input);
        if (board) expect(boards).toContain(String(board));
        else expect(boards).toEqual([]);
      }),
      { seed: SEED, numRuns: 150 },
    ));

  const queens = [
    { row: 0, column: 31 },
    { row: 32, column: 0 },
  ];
  const blocked = squaresOf(33).filter(({ row, column }) => row === column);
  test.each([
    ...[33, 56, 64].map((n) => [`n=${n} with queens and blocks`, { n, queens, blocked }]),
    ["n=64 with NO_TOUCH", { n: 64, rules: "NO_TOUCH" }],
    [
      "n=64 with regions",
      { n: 64, rules: "NO_TOUCH", regions: regionsBy(64, (r, c) => (r & ~7) + (c >> 3)) },
    ],
  ])("%s is solved by its first shard", async (_, input) => {
    const { problem, board, shards } = await runJob(strategy, input);
    expect(isSolution(problem, board)).toBe(true);
    expect(shards).toHaveLength(1);
    expect((await strategy.estimate(problem)).seconds).toBeLessThan(0.1);
  });

  test.each([
    ["every square blocked", { n: 40, blocked: squaresOf(40) }],
    ["queens that attack", { n: 64, queens: [queens[0], { row: 31, column: 0 }] }],
    ["a queen on a blocked square", { n: 64, queens, blocked: [queens[1]] }],
    [
      "41 rows with 40 columns between them",
      { n: 64, blocked: squaresOf(64).filter(({ row, column }) => row <= 40 && column >= 40) },
    ],
    [
      "40 regions within 39 rows",
      {
        n: 64,
        rules: "CLASSIC",
        regions: regionsBy(64, (r, c) => (r < 39 ? (r + c) % 40 : 40 + (c % 24))),
      },
    ],
  ])("with %s is refuted by its first shard", async (_, input) => {
    const { board, shards } = await runJob(strategy, input);
    expect([board, shards.length]).toEqual([null, 1]);
  });
});

describe("a search too long for one shard", () => {
  test("goes on in ordered, distinct shards until none is left", async () => {
    const input = {
      ...tooFewDiagonals(20),
      queens: [
        { row: 0, column: 0 },
        { row: 19, column: 12 },
      ],
    };
    const { board, shards } = await runJob(strategy, input);
    expect(board).toBeNull();
    expect(shards.length).toBeGreaterThan(2);
    const steps = shards.slice(1).map(({ start }, i) => compareBoards(shards[i].start, start));
    expect(steps.filter((step) => step >= 0)).toEqual([]);
  });

  test("hands on small scopes and no more than its weight, the same each time", async () => {
    const problem = parseProblem(tooFewDiagonals(64));
    const [first] = (await strategy.plan(problem)).shards;
    const result = await strategy.solve(problem, first);
    expect(result.rest).toHaveLength(2);
    expect(result.rest[0].weight + result.rest[1].weight).toBeLessThanOrEqual(first.weight);
    for (const { scope } of result.rest) expect(scope.length).toBeLessThan(200_000);
    expect(await strategy.solve(problem, first)).toEqual(result);
  });
});

test.each([
  ["empty", () => new Uint8Array(), "version is missing"],
  ["of another version", (scope) => scope.with(0, 9), "version is 9"],
  ["cut short", (scope) => scope.subarray(0, -1), "do not fit the problem"],
  ["without a share", (scope) => scope.fill(0, 1), "has the share 0"],
  ["with a square too many", (scope) => scope.fill(255, -4), "a square that the problem lacks"],
])("a scope that is %s is an error", (_, damage, message) => {
  const problem = parseProblem({ n: 8, blocked: [{ row: 0, column: 0 }] });
  const [shard] = local.plan(problem).shards;
  expect(() => local.solve(problem, { ...shard, scope: damage(shard.scope) })).toThrow(message);
});
