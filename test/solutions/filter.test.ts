import fc from "fast-check";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { Random } from "../../src/engine/queens/random.js";
import { isFundamental, mirror } from "../../src/engine/queens/symmetry.js";
import { Filter } from "../../src/service/solutions/narrowing/filter.js";
import { constrainedProblems, SEED } from "../support/problems.js";
import { textOf, textOfRun } from "../support/solver.js";

/** A filter needs no solutions: any permutation will do, at sizes that no test could list. */
function permutations(n) {
  const random = new Random(String(n));
  return Array.from({ length: 300 }, () => random.shuffled([...Array(n).keys()]));
}

function tallyOf(n, boards) {
  const tally = new Uint16Array(n * n);
  for (const board of boards) board.forEach((column, row) => tally[row * n + column]++);
  return tally;
}

function expectKept(input, isMirrored, passes) {
  const { n } = input;
  const boards = permutations(n);
  const kept = boards.filter((board) => passes(isMirrored ? mirror(board) : board));
  const filter = new Filter(parseProblem(input), parseProblem({ n }), isMirrored);
  const run = Uint8Array.from(boards.flat());
  expect(textOfRun(filter.apply(run), n)).toBe(textOf(kept));
  for (const whole of [undefined, tallyOf(n, boards)]) {
    const squares = new Int32Array(n * n);
    expect(filter.count(run, squares, whole)).toBe(kept.length);
    expect(squares.join()).toBe(tallyOf(n, kept).join());
  }
}

test("a filter keeps and tallies the boards that fit its squares, at every size", () =>
  fc.assert(
    fc.property(constrainedProblems(1, 32), fc.boolean(), (input, isMirrored) =>
      expectKept(input, isMirrored, (board) => {
        const hasQueen = ({ row, column }) => board[row] === column;
        return input.queens.every(hasQueen) && !input.blocked.some(hasQueen);
      }),
    ),
    { seed: SEED, numRuns: 150 },
  ));

test.each([1, 4, 7, 16, 17, 32])("a filter keeps the fundamental boards of n=%i", (n) =>
  expectKept({ n, fundamental: true }, false, isFundamental),
);

test("fundamental combines with squares, in both halves of a list", () =>
  fc.assert(
    fc.property(constrainedProblems(2, 12), ({ n, blocked }) => {
      const input = { n, blocked: blocked.slice(0, 3), fundamental: true };
      const isOpen = (board) => !input.blocked.some(({ row, column }) => board[row] === column);
      expectKept(input, false, (board) => isOpen(board) && isFundamental(board));
      // A stored first half has no board whose mirror image is fundamental.
      const { masks } = new Filter(parseProblem(input), parseProblem({ n }), true);
      expect(masks[0] & ((1 << ((n + 1) >> 1)) - 1)).toBe(0);
    }),
    { seed: SEED, numRuns: 50 },
  ));
