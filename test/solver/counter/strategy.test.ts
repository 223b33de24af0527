import { parseProblem } from "../../../src/engine/queens/problem.js";
import { toShards } from "../../../src/engine/solver/counter/scope.js";
import { canCount, estimate, plan, solve } from "../../../src/engine/solver/counter/strategy.js";
import { countByShards } from "./count-by-shards.js";

const SIZES = Array.from({ length: 19 }, (_, i) => i + 4);
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const weightOf = (shards) => sum(shards.map(({ weight }) => weight));
const nameOf = ({ start }) => Buffer.from(start).toString("hex");

test("takes empty boards from n=4 to 22", () => {
  const takes = (input) => canCount(parseProblem(input));
  expect([3, 4, 22, 23].map((n) => takes({ n }))).toEqual([false, true, true, false]);
  expect(takes({ n: 8, fundamental: true })).toBe(true);
  expect(takes({ n: 8, rules: "NO_TOUCH" })).toBe(false);
  expect(takes({ n: 8, queens: [{ row: 0, column: 0 }] })).toBe(false);
  expect(takes({ n: 8, blocked: [{ row: 0, column: 0 }] })).toBe(false);
});

test.each([
  [4, 2n, 1n],
  [5, 10n, 2n],
  [6, 4n, 1n],
  [7, 40n, 6n],
  [8, 92n, 12n],
  [9, 352n, 46n],
  [12, 14_200n, 1_787n],
  [13, 73_712n, 9_233n],
  [14, 365_596n, 45_752n],
  [15, 2_279_184n, 285_053n],
])("n=%i has %s solutions, %s of them fundamental", (n, all, classes) => {
  expect(countByShards(parseProblem({ n }))).toBe(all);
  expect(countByShards(parseProblem({ n, fundamental: true }))).toBe(classes);
});

test.each(SIZES)("the plan for n=%i has a fitting number of shards, in order", (n) => {
  const problem = parseProblem({ n });
  const { seconds } = estimate(problem);
  const { shards } = plan(problem);
  expect(shards.length).toBeGreaterThanOrEqual(seconds > 1 ? 8 : 1);
  expect(shards.length).toBeLessThanOrEqual(seconds < 0.25 ? 1 : 512);
  expect(shards.map(nameOf)).toEqual([...new Set(shards.map(nameOf))].sort());
  expect(weightOf(shards)).toBeCloseTo(1, 9);
});

test.each([
  [5, 2n],
  [12, 1_787n],
  [13, 9_233n],
])("shards of n=%i hand on the rest of their slices, and lose none", (n, classes) => {
  const problem = parseProblem({ n, fundamental: true });
  const shards = toShards({ first: 0, end: 23, of: 23 }, 2);
  let scaledCount = 0n;
  for (const shard of shards) {
    const result = solve(problem, shard);
    expect(weightOf(result.rest)).toBeCloseTo(shard.weight - 1 / 23, 9);
    scaledCount += result.scaledCount;
    shards.push(...result.rest);
  }
  expect(shards).toHaveLength(23);
  expect(new Set(shards.map(nameOf)).size).toBe(23);
  expect(scaledCount).toBe(classes * BigInt(plan(problem).countScale));
});

test("the largest scaled count fits a signed 64-bit integer", () => {
  const { countScale } = plan(parseProblem({ n: 22, fundamental: true }));
  expect(2_691_008_701_644n * BigInt(countScale)).toBeLessThan(2n ** 63n);
});

test("reads a scope that is a view into a larger buffer", () => {
  const problem = parseProblem({ n: 8 });
  const [shard] = plan(problem).shards;
  const scope = Uint8Array.of(9, ...shard.scope, 9).subarray(1, -1);
  expect(solve(problem, { ...shard, scope })).toEqual(solve(problem, shard));
});

test.each([
  ["", "has 12 bytes, not 0"],
  ["00000000 00000001 00000001 00", "has 12 bytes, not 13"],
  ["00000000 00000000 00000000", "cannot be slices 0 up to 0 of 0"],
  ["00000002 00000001 00000003", "cannot be slices 2 up to 1 of 3"],
  ["00000000 00000004 00000003", "cannot be slices 0 up to 4 of 3"],
])("the scope '%s' is an error", (hex, message) => {
  const scope = Buffer.from(hex.replaceAll(" ", ""), "hex");
  expect(() => solve(parseProblem({ n: 8 }), { start: scope, scope, weight: 1 })).toThrow(message);
});

test.each([3, 23])("solving n=%i is an error", (n) => {
  const [shard] = plan(parseProblem({ n: 8 })).shards;
  expect(() => solve(parseProblem({ n }), shard)).toThrow(`from 4 to 22, not ${n}`);
});
