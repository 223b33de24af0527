import { compareBoards } from "../../src/engine/queens/board.js";
import { parseProblem, plainProblem } from "../../src/engine/queens/problem.js";
import { countBoards, listBoards, solveWithin } from "../../src/engine/solver/enumerate.js";
import { countWithin } from "../../src/engine/solver/strategies.js";
import { solvedRange } from "../../src/engine/solver/enumerator/range.js";
import { solveRange } from "../../src/engine/solver/enumerator/strategy.js";
import { STEPS_PER_SECOND } from "../../src/engine/solver/enumerator/work.js";
import { estimate, planJob, solveShard } from "../../src/engine/solver/tasks.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const stepsOf = (problem, kind, range = solvedRange(problem)) =>
  solveRange(problem, kind, range, Infinity).steps;
const corner = [{ row: 0, column: 0 }];

// A changed search shows here without a timing. Change the figures only on purpose.
test("the search's signature", () => {
  const inputs = [
    { n: 13 },
    { n: 13, fundamental: true },
    { n: 10, rules: "NO_TOUCH" },
    { n: 13, rules: "TOROIDAL" },
    { n: 13, rules: "SUPERQUEEN" },
  ];
  const steps = inputs.map((input) => Math.round(stepsOf(parseProblem(input), "COUNT")));
  expect(steps).toEqual([32883, 28807, 6961, 5867, 1893]);
});

describe("an estimate", () => {
  test.each([
    { n: 14 },
    { n: 14, fundamental: true },
    { n: 15, queens: [{ row: 14, column: 3 }], blocked: corner },
    { n: 10, rules: "NO_TOUCH" },
    { n: 17, rules: "TOROIDAL" },
    { n: 16, rules: "SUPERQUEEN" },
    { n: 16, rules: "SUPERQUEEN", fundamental: true, blocked: corner },
  ])("is near the work and the bytes of %j", (input) => {
    const problem = parseProblem(input);
    const { seconds, bytes } = estimate(problem, "BOARDS");
    const { steps, chunks } = solveRange(problem, "BOARDS", solvedRange(problem), Infinity);
    const ratios = [
      (seconds * STEPS_PER_SECOND) / steps,
      bytes / sum(chunks.map(({ data }) => data.length)),
    ];
    expect(ratios.filter((ratio) => !(ratio > 0.6 && ratio < 1.6))).toEqual([]);
  });

  test("grows by more than a budget's margin with each n", () => {
    for (let n = 12; n <= 32; n++) {
      const [before, after] = [n - 1, n].map(
        (size) => estimate(plainProblem(size), "INDEX").seconds,
      );
      expect(after / before).toBeGreaterThan(3);
      expect(after / before).toBeLessThan(20);
    }
  });
});

describe("a plan", () => {
  test.each([
    [8, "BOARDS", 1, 1],
    [16, "BOARDS", 8, 32],
    [20, "INDEX", 400, 512],
  ])("of n=%i, %s, has %i to %i shards with no gap", (n, kind, fewest, most) => {
    const { mirrored, shards } = planJob(plainProblem(n), kind);
    expect(mirrored).toBe(true);
    expect(shards.length).toBeGreaterThanOrEqual(fewest);
    expect(shards.length).toBeLessThanOrEqual(most);
    expect(sum(shards.map(({ weight }) => weight))).toBeCloseTo(1, 9);
    expect(
      shards.every(({ start, scope, weight }) => compareBoards(start, scope) < 0 && weight > 0),
    ).toBe(true);
    expect([...shards.map(({ start }) => [...start]), [n / 2]]).toEqual([
      [0],
      ...shards.map(({ scope }) => [...scope]),
    ]);
  });

  test("is the same each time, and its weights follow the work", () => {
    const problem = parseProblem({ n: 15, blocked: corner });
    const { shards } = planJob(problem, "COUNT");
    expect(planJob(problem, "COUNT").shards).toEqual(shards);
    expect(shards.length).toBeGreaterThan(2);
    const steps = shards.map(({ start, scope }) =>
      stepsOf(problem, "COUNT", { from: start, to: scope }),
    );
    shards.forEach(({ weight }, index) => expect(weight).toBeCloseTo(steps[index] / sum(steps), 1));
  });
});

test.each([
  [[0], []],
  [[], [4]],
  [[0], [9]],
  [[3], [3]],
  [[0], Array(9).fill(1)],
])("a shard from %j with the scope %j is malformed", (start, scope) => {
  const shard = { start: Uint8Array.from(start), scope: Uint8Array.from(scope), weight: 1 };
  expect(() => solveShard(plainProblem(8), "BOARDS", shard)).toThrow("The shard is malformed");
});

test("work with no job stops near its limit, and a hopeless count is not begun", () => {
  const { result, seconds } = solveWithin(plainProblem(32), 0.01);
  expect([result, seconds > 0.01 && seconds < 0.02]).toEqual([null, true]);
  for (const input of [{ n: 17 }, { n: 20, blocked: corner }]) {
    expect(countWithin(parseProblem(input), 1)).toEqual({ result: null, seconds: 0 });
  }
});

test("a list with no job goes on past the bytes of one shard", () => {
  const { count, chunks } = solveWithin(parseProblem({ n: 11, rules: "NO_TOUCH" }), 1).result;
  expect([count, 2 * sum(chunks.map(({ boardCount }) => boardCount))]).toEqual([5296790, 5296790]);
});

test.each([
  [{ n: 8 }, true],
  [{ n: 1 }, false],
  [{ n: 7, rules: "TOROIDAL", queens: [{ row: 2, column: 3 }] }, true],
  [{ n: 8, blocked: [...corner, { row: 0, column: 7 }] }, true],
  [{ n: 8, symmetry: "HALF_TURN" }, true],
  [{ n: 4, rules: "NO_TOUCH", regions: ["aabb", "aabb", "ccdd", "ccdd"] }, true],
  [{ n: 4, rules: "NO_TOUCH", regions: ["aaab", "aabb", "ccdd", "ccdd"] }, false],
  [{ n: 8, blocked: corner }, false],
  [{ n: 8, fundamental: true }, false],
])("%j is mirrored: %s", (input, mirrored) => {
  expect(planJob(parseProblem(input), "BOARDS").mirrored).toBe(mirrored);
});

test("counting gives up at its limit, and listing is lazy", () => {
  expect(countBoards(plainProblem(32), 10_000)).toBeNull();
  expect(countBoards(plainProblem(8), 10_000)).toBe(92);
  const [run] = listBoards(plainProblem(20));
  expect(run.slice(0, 20).join()).toBe("0,2,4,1,3,12,14,11,17,19,16,8,15,18,7,9,6,13,5,10");
});
