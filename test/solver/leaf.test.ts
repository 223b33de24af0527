import { joinRuns } from "../../src/engine/queens/board.js";
import { parseProblem, plainProblem } from "../../src/engine/queens/problem.js";
import { REGION_LABELS } from "../../src/engine/queens/regions.js";
import { solveLeaf } from "../../src/engine/solver/enumerator/leaf.js";
import { wholeRange } from "../../src/engine/solver/enumerator/range.js";
import { Walk } from "../../src/engine/solver/enumerator/walk.js";
import { runJob, runOf } from "../support/solver.js";

const listed = (leaves) =>
  joinRuns(Array.from(leaves, ({ solutions }) => solutions.boards().slice()));

test("the kernel agrees with backtracking where the open rows need wide lanes", () => {
  const n = 18;
  const queens = [3, 12, 7, 16, 1].map((column, index) => ({ row: 7 + index, column }));
  // A region for each column forbids nothing more, and keeps the problem from the kernel.
  const regions = Array(n).fill(REGION_LABELS.slice(0, n));
  const [kernel, backtracking] = [
    { n, queens },
    { n, queens, rules: "CLASSIC", regions },
  ]
    .map(parseProblem)
    .map((problem) => {
      const job = runJob(problem, "BOARDS");
      return {
        count: job.count,
        tallies: job.tallies,
        boards: Buffer.from(runOf(problem, job)).toString("hex"),
      };
    });
  expect(kernel.count).toBeGreaterThan(1000);
  expect(kernel).toEqual(backtracking);
});

test("a leaf that is too wide for the kernel is solved by its children", () => {
  const problem = plainProblem(22);
  const walk = new Walk(problem, wholeRange(problem));
  const { tree } = walk;
  const leaf = [9, 11, 17, 7, 1, 21, 8, 10].reduce(
    (node, column) => tree.child(node, column),
    tree.root,
  );
  expect(tree.isLeaf(leaf)).toBe(true);
  expect(solveLeaf(tree, leaf).solutions).toBeNull();

  const children = [...Array(22).keys()]
    .filter((column) => tree.choices(leaf) & (1 << column))
    .flatMap((column) => tree.child(leaf, column) ?? []);
  const expected = joinRuns(children.map((child) => listed(walk.through(child))));
  expect(expected.length).toBeGreaterThan(0);
  expect(Buffer.compare(listed(walk.through(leaf)), expected)).toBe(0);
});
