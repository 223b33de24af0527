import fc from "fast-check";
import { LIST_START, placeAfter } from "../../src/service/solutions/cursor.js";
import { boardsOf } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { searchPage } from "../../src/engine/solver/search-page.js";
import { oracle } from "../support/oracle.js";
import { anyProblems, SEED } from "../support/problems.js";
import { textOf } from "../support/solver.js";
import { mixedProblems, symmetricProblems } from "./one/problems.js";

test("pages that the work limit cuts short still give each board once", () => {
  const problems = fc.oneof(
    fc.record({ n: fc.integer({ min: 1, max: 9 }) }),
    anyProblems,
    mixedProblems(4, 8),
    symmetricProblems(4, 8),
  );
  const pageSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 4 });
  const cutPages = { short: 0, empty: 0 };
  const property = fc.property(problems, pageSizes, fc.nat(20), (input, sizes, microseconds) => {
    const problem = parseProblem(input);
    const listed = [];
    for (let from = LIST_START.prefix, turn = 0; ; turn++) {
      const size = sizes[turn % sizes.length];
      const page = searchPage(problem, { from, size }, microseconds / 1e6);
      const boards = boardsOf(page.boards, problem.n);
      listed.push(...boards);
      if (boards.length > size) return false;
      if (!page.hasMore) break;
      from = page.stoppedAt ?? placeAfter(boards.at(-1), 0).prefix;
      if (boards.length < size) cutPages[boards.length > 0 ? "short" : "empty"]++;
    }
    expect(textOf(listed)).toBe(textOf(oracle(input)));
  });
  fc.assert(property, { seed: SEED, numRuns: 80 });
  expect(Math.min(cutPages.short, cutPages.empty)).toBeGreaterThan(50);
});

test("a late page takes no more work than an early one", () => {
  const problem = parseProblem({ n: 20 });
  const early = searchPage(problem, { from: LIST_START.prefix, size: 100 }, 1);
  const late = searchPage(problem, { from: Uint8Array.of(17, 3, 9), size: 100 }, 1);
  expect(late.boards).toHaveLength(100 * 20);
  expect(late.seconds).toBeLessThan(early.seconds);
});

test("a page can start some boards further on", () => {
  const expected = oracle({ n: 10 });
  for (const skip of [0, 1, 63, 64, 500, 720, 724, 900]) {
    const page = searchPage(parseProblem({ n: 10 }), { from: LIST_START.prefix, skip, size: 9 }, 1);
    expect(textOf(boardsOf(page.boards, 10))).toBe(textOf(expected.slice(skip, skip + 9)));
    expect(page).toMatchObject({ skipped: Math.min(skip, 724), hasMore: skip + 9 < 724 });
  }
});
