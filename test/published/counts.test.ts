import fs from "node:fs";
import { parseProblem } from "../../src/engine/queens/problem.js";
import {
  countHalfTurnSymmetric,
  countQuarterTurnSymmetric,
} from "../../src/engine/solver/counter/rotations.js";
import { countBoards } from "../../src/engine/solver/enumerate.js";
import { countByShards } from "../solver/counter/count-by-shards.js";
import { dataPath, publishedTest } from "../support/published.js";

const sizesUpTo = (last) => Array.from({ length: last - 3 }, (_, i) => i + 4);
const WHOLE = { index: 0, of: 1 };

function published(sequence, n) {
  const counts = JSON.parse(fs.readFileSync(dataPath("published/counts.json"), "utf8"));
  return counts[sequence].values[n];
}

publishedTest.each(sizesUpTo(18))("n=%i has the published number of solutions", (n) => {
  expect(String(countByShards(parseProblem({ n })))).toBe(published("A000170", n));
});

publishedTest.each(sizesUpTo(17))("n=%i has the published number of fundamental ones", (n) => {
  const problem = parseProblem({ n, fundamental: true });
  expect(String(countByShards(problem))).toBe(published("A002562", n));
});

publishedTest.each(sizesUpTo(19))("n=%i has the published number that a half turn keeps", (n) => {
  expect(String(countHalfTurnSymmetric(n, WHOLE))).toBe(published("A032522", n));
});

publishedTest.each(sizesUpTo(22))(
  "n=%i has the published number that a quarter turn keeps",
  (n) => {
    expect(String(countQuarterTurnSymmetric(n, WHOLE))).toBe(published("A033148", n));
  },
);

publishedTest.each([
  ["HALF_TURN", 21, "A032522"],
  ["QUARTER_TURN", 31, "A033148"],
])("the symmetry %s gives the published numbers up to n=%i", (symmetry, last, sequence) => {
  const sizes = [1, 2, 3, ...sizesUpTo(last)];
  const counts = sizes.map((n) => String(countBoards(parseProblem({ n, symmetry }), Infinity)));
  expect(counts).toEqual(sizes.map((n) => published(sequence, n)));
});

publishedTest.each([
  [{ rules: "TOROIDAL" }, 1, 19, "A051906"],
  [{ rules: "SUPERQUEEN" }, 1, 18, "A051223"],
  [{ rules: "SUPERQUEEN", fundamental: true }, 10, 16, "A051224"],
  [{ rules: "NO_TOUCH" }, 1, 13, "A002464"],
])("%j gives the published numbers from n=%i to %i", (input, first, last, sequence) => {
  const sizes = [1, 2, 3, ...sizesUpTo(last)].slice(first - 1);
  const counts = sizes.map((n) => String(countBoards(parseProblem({ n, ...input }), Infinity)));
  expect(counts).toEqual(sizes.map((n) => published(sequence, n)));
});
