import fc from "fast-check";
import {
  boardCursorOf,
  parseSearchCursor,
  SEARCH_START,
  searchPageInfo,
} from "../../src/service/solutions/search-cursor.js";
import { boardsOf } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { searchPage } from "../../src/engine/solver/search-page.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { textOf } from "../support/solver.js";
import { mixedProblems, symmetricProblems } from "./one/problems.js";

const KEY = "a-problems-key";

test("pages that the work limit cuts short still give each board once, with its index", () => {
  const problems = fc.oneof(
    fc.record({ n: fc.integer({ min: 1, max: 9 }) }),
    mixedProblems(4, 8),
    symmetricProblems(4, 8),
  );
  const pageSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 4 });
  const cutPages = { short: 0, empty: 0 };
  const property = fc.property(problems, pageSizes, fc.nat(20), (input, sizes, microseconds) => {
    const problem = parseProblem(input);
    const listed = [];
    for (let place = SEARCH_START, turn = 0; ; turn++) {
      const size = sizes[turn % sizes.length];
      const page = searchPage(problem, place.from, size, microseconds / 1e6);
      const boards = boardsOf(page.boards, problem.n);
      const { hasNextPage, endCursor } = searchPageInfo(KEY, place, boards, page);
      listed.push(...boards);
      place = parseSearchCursor(KEY, problem.n, endCursor);
      if (boards.length > size || place.index !== listed.length) return false;
      if (!hasNextPage) break;
      if (boards.length < size) cutPages[boards.length > 0 ? "short" : "empty"]++;
    }
    expect(textOf(listed)).toBe(textOf(oracle(input)));
  });
  fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(Math.min(cutPages.short, cutPages.empty)).toBeGreaterThan(50);
});

test("a late page takes no more work than an early one", () => {
  const problem = parseProblem({ n: 20 });
  const early = searchPage(problem, SEARCH_START.from, 100);
  const late = searchPage(problem, Uint8Array.of(17, 3, 9), 100);
  expect(late.boards).toHaveLength(100 * 20);
  expect(late.seconds).toBeLessThan(early.seconds);
});

test("a cursor with any one character changed or lost is refused", () => {
  const cursor = boardCursorOf(KEY, [1, 3, 5, 0, 2, 4], 10);
  expect(parseSearchCursor(KEY, 6, cursor).index).toBe(11);
  [...cursor].forEach((character, at) => {
    for (const other of ["", "0", "2", "a", "."].filter((other) => other !== character)) {
      const altered = cursor.slice(0, at) + other + cursor.slice(at + 1);
      expect(() => parseSearchCursor(KEY, 6, altered)).toThrow(/^after is/);
    }
  });
});
