import fc from "fast-check";
import { REGION_LABELS } from "../../../src/engine/queens/regions.js";
import { constrainedProblems } from "../../support/problems.js";

export const squaresOf = (n) =>
  Array.from({ length: n * n }, (_, at) => ({ row: (at / n) | 0, column: at % n }));

export const regionsBy = (n, regionOf) =>
  Array.from({ length: n }, (_, row) =>
    Array.from({ length: n }, (_, column) => REGION_LABELS[regionOf(row, column)]).join(""),
  );

/** Regions in many pieces. The first column makes sure that there are n of them. */
const scatteredRegions = (n) =>
  fc
    .array(fc.nat(n - 1), { minLength: n * n, maxLength: n * n })
    .map((labels) => regionsBy(n, (row, column) => (column ? labels[row * n + column] : row)));

/** Problems with every sort of constraint. */
export const mixedProblems = (min, max) =>
  constrainedProblems(min, max).chain((problem) =>
    fc
      .tuple(
        fc.option(scatteredRegions(problem.n), { freq: 2 }),
        fc.constantFrom("CLASSIC", "NO_TOUCH"),
      )
      .map(([regions, rules]) => ({ ...problem, regions, rules })),
  );

/** Few classic boards are symmetric, so these have few other constraints, or none would be left. */
export const symmetricProblems = (min, max) =>
  fc
    .tuple(
      mixedProblems(min, max),
      fc.constantFrom("HALF_TURN", "QUARTER_TURN"),
      fc.nat(1),
      fc.nat(3),
    )
    .map(([problem, symmetry, queens, blocked]) => ({
      ...problem,
      symmetry,
      queens: problem.queens.slice(0, queens),
      blocked: problem.blocked.slice(0, blocked),
    }));

/** Only n - 1 diagonals are open, so it has no solution, and nothing short of a search shows that. */
export const tooFewDiagonals = (n) => ({
  n,
  blocked: squaresOf(n).filter(({ row, column }) => Math.abs(row - column) >= n / 2),
});
