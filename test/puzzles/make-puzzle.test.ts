import * as local from "../../src/puzzles/tasks.js";
import { problemToText } from "../../src/queens/problem-text.js";
import { ThreadPool } from "../../src/threads/pool.js";
import { oracle } from "../support/oracle.js";

const pool = new ThreadPool({ threads: 1 });
const { analyze, makePuzzle } = pool.remote("puzzles/tasks.js");
afterAll(() => pool.close());

/** The size of each connected piece of one label. */
function pieceSizes(regions) {
  const grid = regions.map((row) => [...row]);
  function erase(row, column, label) {
    if (!label || grid[row]?.[column] !== label) return 0;
    grid[row][column] = null;
    const sides = [-1, 1].map((d) => erase(row + d, column, label) + erase(row, column + d, label));
    return 1 + sides[0] + sides[1];
  }
  return grid.flatMap((cells, r) => cells.map((label, c) => erase(r, c, label))).filter(Boolean);
}

async function onlySolutionPuzzle(n, kind, seed) {
  const { problem, solution } = await makePuzzle(n, kind, seed);
  expect(oracle(problem).map(String)).toEqual([String(solution)]);
  return problem;
}

describe.each([5, 6, 7, 8, 9, 10, 11, 12])("n=%i", (n) => {
  const seeds = n < 10 ? ["2026-01-01", "", "♛"] : ["2026-01-01"];

  test.each([
    ["PLACED_QUEENS", "queens"],
    ["BLOCKED_SQUARES", "blocked"],
  ])("a %s puzzle has one solution and no clue to spare", async (kind, field) => {
    for (const seed of seeds) {
      const problem = await onlySolutionPuzzle(n, kind, seed);
      const clues = problem[field];
      expect(problem.queens.length + problem.blocked.length).toBe(clues.length);
      for (const index of clues.keys()) {
        const { completions } = await analyze(
          { ...problem, [field]: clues.toSpliced(index, 1) },
          [],
        );
        expect(completions).toBeGreaterThan(1n);
      }
    }
  });

  test("a REGIONS puzzle has one solution and connected regions of some size", async () => {
    for (const seed of seeds) {
      const { regions, rules } = await onlySolutionPuzzle(n, "REGIONS", seed);
      const sizes = pieceSizes(regions);
      expect([rules, sizes.length]).toEqual(["NO_TOUCH", n]);
      expect(sizes.filter((size) => size === 1).length).toBeLessThanOrEqual(1);
    }
  });
});

test.each([
  [8, "PLACED_QUEENS", "8;q=3.1,6.6,7.3"],
  [6, "BLOCKED_SQUARES", "6;b=1.3,3.4,4.3"],
  [
    7,
    "REGIONS",
    "7;regions=AAAABBC,AAABBBC,AAABBBD,AAAEEDD,AAFFDDD,AGGGDDD,AGGGGGD;rules=NO_TOUCH",
  ],
])("the daily puzzle of n=%i, %s, is pinned", async (n, kind, text) => {
  expect(problemToText(local.makePuzzle(n, kind, "2026-01-01").problem)).toBe(text);
  expect(problemToText((await makePuzzle(n, kind, "2026-01-01")).problem)).toBe(text);
  expect(problemToText((await makePuzzle(n, kind, "2026-01-02")).problem)).not.toBe(text);
});

test.each([
  [4, "REGIONS", "BAD_USER_INPUT", "n"],
  [7.5, "REGIONS", "BAD_USER_INPUT", "n"],
  [13, "REGIONS", "LIMIT_EXCEEDED", "n"],
  [8, "toString", "BAD_USER_INPUT", "kind"],
])("n=%d with the kind %s is refused", (n, kind, code, field) => {
  expect(() => local.makePuzzle(n, kind, "")).toThrow(
    expect.objectContaining({ code, field: [field] }),
  );
});
