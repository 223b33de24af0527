import { compareBoards } from "../../src/engine/queens/board.js";
import { parseProblem, plainProblem } from "../../src/engine/queens/problem.js";
import { countBoards, listBoards } from "../../src/engine/solver/enumerate.js";
import { solvedRange } from "../../src/engine/solver/enumerator/range.js";
import { solveRange } from "../../src/engine/solver/enumerator/strategy.js";
import { STEPS_PER_SECOND } from "../../src/engine/solver/enumerator/work.js";
import { estimate, planJob, solveAtOnce, solveShard } from "../../src/engine/solver/tasks.js";

const sum = (values) => values.reduce((total, value) => total + value, 0);
const stepsOf = (problem, kind, range = solvedRange(problem)) =>
  solveRange(problem, kind, range, Infinity).steps;
const corner = [{ row: 0, column: 0 }];

// A changed search shows here without a timing. Change the figures only on purpose.
test("the search's signature", () => {
  const inputs = [{ n: 13 }, { n: 13, fundamental: true }, { n: 8, rules: "NO_TOUCH" }];
  const steps = inputs.map((input) => Math.round(stepsOf(parseProblem(input), "COUNT")));
  expect(steps).toEqual([32883, 28807, 464]);
});

describe("an estimate", () => {
  test.each([
    { n: 14 },
    { n: 14, fundamental: true },
    { n: 15, queens: [{ row: 14, column: 3 }], blocked: corner },
    { n: 9, rules: "NO_TOUCH" },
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

test("only cheap problems are solved at once", () => {
  const dear = [{ n: 13 }, { n: 32 }, { n: 16, blocked: corner }, { n: 12, rules: "NO_TOUCH" }];
  expect(dear.map((input) => solveAtOnce(parseProblem(input)))).toEqual(dear.map(() => null));
});

test("counting gives up at its limit, and listing is lazy", () => {
  expect(countBoards(plainProblem(32), 10_000)).toBeNull();
  expect(countBoards(plainProblem(8), 10_000)).toBe(92);
  const [run] = listBoards(plainProblem(20));
  expect(run.slice(0, 20).join()).toBe("0,2,4,1,3,12,14,11,17,19,16,8,15,18,7,9,6,13,5,10");
});
