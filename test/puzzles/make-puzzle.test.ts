import * as local from "../../src/engine/puzzles/tasks.js";
import { problemToText } from "../../src/engine/queens/problem-text.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { oracle } from "../support/oracle.js";

const pool = new ThreadPool(local, { threads: 1 });
const { analyze, difficultyOf, makePuzzle } = pool.tasks;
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

async function onlySolutionPuzzle(n, kind, seed, options) {
  const { problem, solution } = await makePuzzle(n, kind, seed, options);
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

  test.each(["EASY", "MEDIUM", "HARD"])(
    "a REGIONS puzzle that is just %s has one solution and connected regions",
    async (difficulty) => {
      const problem = await onlySolutionPuzzle(n, "REGIONS", "a", { difficulty });
      const sizes = pieceSizes(problem.regions);
      expect([await difficultyOf(problem), sizes.length]).toEqual([difficulty, n]);
      expect(Math.min(...sizes)).toBeGreaterThan(1);
    },
  );
});

test.each([
  [8, "PLACED_QUEENS", "8;q=3.1,6.6,7.3"],
  [6, "BLOCKED_SQUARES", "6;b=1.3,3.4,4.3"],
])("the daily puzzle of n=%i, %s, is pinned", async (n, kind, text) => {
  expect(problemToText(local.makePuzzle(n, kind, "2026-01-01").problem)).toBe(text);
  expect(problemToText((await makePuzzle(n, kind, "2026-01-01")).problem)).toBe(text);
  expect(problemToText((await makePuzzle(n, kind, "2026-01-02")).problem)).not.toBe(text);
});

test("the shapes of graded puzzles vary", async () => {
  const shapes = [];
  for (let seed = 0; seed < 20; seed++) {
    const { problem } = await makePuzzle(8, "REGIONS", String(seed), { version: 2 });
    shapes.push(pieceSizes(problem.regions).sort((a, b) => a - b));
  }
  expect(shapes.filter((sizes) => sizes[1] === 2).length).toBeLessThan(5);
  expect(shapes.filter((sizes) => sizes[7] < 17).length).toBeGreaterThan(2);
  expect(new Set(shapes.map((sizes) => sizes[0])).size).toBeGreaterThan(2);
});

test.each([
  ["REGIONS", { version: 0 }, "version"],
  ["REGIONS", { version: 1.5 }, "version"],
  ["REGIONS", { version: 3 }, "version"],
  ["REGIONS", { version: 1 }, "version"],
  ["REGIONS", { difficulty: "easy" }, "difficulty"],
  ["PLACED_QUEENS", { difficulty: "EASY" }, "difficulty"],
])("the kind %s with %j is refused", (kind, options, field) => {
  expect(() => local.makePuzzle(8, kind, "", options)).toThrow(
    expect.objectContaining({ code: "BAD_USER_INPUT", field: [field] }),
  );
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
