import fc from "fast-check";
import { compareBoards } from "../../../src/engine/queens/board.js";
import { parseProblem } from "../../../src/engine/queens/problem.js";
import { Random } from "../../../src/engine/queens/random.js";
import { Grid } from "../../../src/engine/solver/one/grid.js";
import { decodeScope, encodeScope } from "../../../src/engine/solver/one/scope.js";
import { Search, shareOf } from "../../../src/engine/solver/one/search.js";
import { oracle } from "../../support/oracle.js";
import { SEED } from "../../support/problems.js";
import { mixedProblems } from "./problems.js";

test("a search that is saved and resumed again and again visits each solution once", () => {
  let resumed = 0;
  fc.assert(
    fc.property(mixedProblems(1, 7), (input) => {
      const grid = new Grid(parseProblem(input));
      const boards = [];
      const cubes = [{ open: grid.openSquares(), share: 1 }];
      for (const cube of cubes) {
        const search = new Search(grid, new Random("test"));
        const rest = search.explore(cube, 2000, () => boards.push(search.board()) > 0);
        if (rest.length === 0) continue;
        expect(shareOf(rest)).toBeLessThan(cube.share * (1 + 1e-12));
        const saved = decodeScope(encodeScope({ failures: search.failures, cubes: rest }), grid);
        expect(saved.failures.join()).toBe(search.failures.join());
        cubes.push(...saved.cubes);
        resumed++;
      }
      expect(boards.sort(compareBoards).join(" ")).toBe(oracle(input).join(" "));
    }),
    { seed: SEED, numRuns: 200 },
  );
  expect(resumed).toBeGreaterThan(50);
});
