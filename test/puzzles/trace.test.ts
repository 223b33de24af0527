import fc from "fast-check";
import { tracePage } from "../../src/engine/puzzles/trace.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { mixedProblems } from "../solver/one/problems.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";

const at = (row, column) => ({ row, column });
const page = (input, first, after) => tracePage(parseProblem(input), first, after);
const ofKind = (steps, ...kinds) => steps.filter(({ kind }) => kinds.includes(kind));
const refusal = (code, ...field) => expect.objectContaining({ code, field });

function allSteps(input, pageSize = 1000) {
  const steps = [];
  for (let after = null; ;) {
    const { nodes, pageInfo } = page(input, pageSize, after);
    expect(nodes.length).toBeGreaterThan(0);
    steps.push(...nodes);
    if (!pageInfo.hasNextPage) return steps;
    after = pageInfo.endCursor;
  }
}

test.each([
  [1, 1, 1, 1],
  [4, 60, 16, 2],
  [8, 15720, 2056, 92],
])("n=%i tries %i squares, places %i queens and has %i solutions", (n, tries, places, count) => {
  const steps = allSteps({ n });
  const counts = [["PLACE", "REJECT"], ["PLACE"], ["BACKTRACK"], ["SOLUTION"]].map(
    (kinds) => ofKind(steps, ...kinds).length,
  );
  expect(counts).toEqual([tries, places, places, count]);
});

test("n=8 has its first solution after 876 tries", () => {
  const { nodes } = page({ n: 8 }, 1000);
  const index = nodes.findIndex(({ kind }) => kind === "SOLUTION");
  expect(ofKind(nodes.slice(0, index), "PLACE", "REJECT")).toHaveLength(876);
  const columns = [0, 4, 7, 5, 2, 6, 1, 3];
  expect(nodes.slice(index, index + 2)).toEqual([
    { kind: "SOLUTION", square: null, columns, conflict: null },
    { kind: "BACKTRACK", square: at(7, 3), columns: columns.slice(0, 7), conflict: null },
  ]);
});

test.each([
  [{ n: 4 }, 1, "COLUMN", [at(0, 0), at(1, 0)]],
  [{ n: 4 }, 2, "DIAGONAL", [at(0, 0), at(1, 1)]],
  [{ n: 4, blocked: [at(0, 0)] }, 0, "BLOCKED", [at(0, 0)]],
  [{ n: 4, queens: [at(0, 2)] }, 0, "ROW", [at(0, 2), at(0, 0)]],
  [{ n: 4, queens: [at(3, 0)] }, 0, "COLUMN", [at(3, 0), at(0, 0)]],
  [{ n: 3, rules: "CLASSIC", regions: ["AAA", "BBA", "CCC"] }, 3, "REGION", [at(0, 0), at(1, 2)]],
])("in %j, step %i is rejected for its %s", (input, index, kind, squares) => {
  expect(page(input, 5).nodes[index]).toMatchObject({
    kind: "REJECT",
    conflict: { kind, squares },
  });
});

test("it finds the oracle's boards under any constraints, whatever the size of the pages", () => {
  let boards = 0;
  fc.assert(
    fc.property(mixedProblems(1, 6), fc.integer({ min: 1, max: 5 }), (input, pageSize) => {
      const steps = allSteps(input);
      const found = ofKind(steps, "SOLUTION").map(({ columns }) => columns);
      expect(found).toEqual(oracle(input));
      expect(allSteps(input, pageSize)).toEqual(steps);
      boards += found.length;
    }),
    { seed: SEED, numRuns: 120 },
  );
  expect(boards).toBeGreaterThan(30);
});

test("a cursor holds its place in columns past 9, and after the last step", () => {
  const { nodes } = page({ n: 12 }, 1000);
  expect(page({ n: 12 }, 500, page({ n: 12 }, 500).pageInfo.endCursor).nodes).toEqual(
    nodes.slice(500),
  );
  expect(page({ n: 4 }, 5, page({ n: 4 }, 78).pageInfo.endCursor)).toEqual({
    nodes: [],
    pageInfo: { hasPreviousPage: true, hasNextPage: false, startCursor: null, endCursor: null },
  });
});

test("a garbled cursor, or another problem's, is refused", () => {
  const { endCursor } = page({ n: 8 }, 40).pageInfo;
  const garbled = [...endCursor].flatMap((character, index) =>
    ["", character === "1" ? "2" : "1"].map((other) => [...endCursor].with(index, other).join("")),
  );
  for (const cursor of [...garbled, "", "P", `${endCursor} `, `P${"0".repeat(9999)}.`]) {
    expect(() => page({ n: 8 }, 1, cursor)).toThrow(refusal("BAD_USER_INPUT", "after"));
  }
  for (const input of [{ n: 9 }, { n: 8, blocked: [at(7, 7)] }]) {
    expect(() => page(input, 1, endCursor)).toThrow(refusal("BAD_USER_INPUT", "after"));
  }
});

test.each([
  [{ n: 13 }, "LIMIT_EXCEEDED", "n"],
  [{ n: 8, fundamental: true }, "BAD_USER_INPUT", "fundamental"],
  [{ n: 8, symmetry: "HALF_TURN" }, "BAD_USER_INPUT", "symmetry"],
])("%j is refused", (input, code, field) => {
  expect(() => page(input, 1)).toThrow(refusal(code, "problem", field));
});

test.each([
  [{ n: 7, rules: "TOROIDAL" }, ["COLUMN", "DIAGONAL"]],
  [{ n: 10, rules: "SUPERQUEEN" }, ["COLUMN", "DIAGONAL", "KNIGHT_MOVE"]],
])("%j finds the oracle's boards, and names each attack", (input, kinds) => {
  const steps = allSteps(input);
  expect(ofKind(steps, "SOLUTION").map(({ columns }) => columns)).toEqual(oracle(input));
  expect([...new Set(ofKind(steps, "REJECT").map(({ conflict }) => conflict.kind))]).toEqual(kinds);
});
