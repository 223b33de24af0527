import { refusal, refusalIn } from "../support/pages.js";
import { useServer } from "../support/server.js";

const server = useServer();

const TRACE = `query ($problem: ProblemInput!, $first: Int, $after: String) {
  trace(problem: $problem, first: $first, after: $after) {
    nodes { kind square { row column } columns conflict { kind squares { row column } } }
    pageInfo { hasNextPage endCursor }
  }
}`;
const ANALYZE = `query ($problem: ProblemInput!, $moves: [SquareInput!], $marks: [SquareInput!]) {
  analyze(problem: $problem, moves: $moves, marks: $marks) {
    outcome
    hint { action }
    wrongMarks { row column }
    deduction { technique place { row column } ruleOut { row column } because { row column } reason }
  }
}`;
const puzzle = (args) =>
  server.get(`{
    puzzle(${args}) { difficulty version problem { n rules regions } solution { columns } }
  }`);

test("a trace is paged to its end, and the largest page is within the limit of cost", async () => {
  const problem = { n: 5 };
  const first = await server.get(TRACE, { problem });
  const rest = await server.get(TRACE, { problem, first: 1000, after: first.pageInfo.endCursor });
  expect([first.nodes.length, rest.pageInfo.hasNextPage]).toEqual([100, false]);
  const steps = [...first.nodes, ...rest.nodes];
  expect(steps.filter(({ kind }) => kind === "SOLUTION")).toHaveLength(10);
  expect((await server.get(TRACE, { problem: { n: 12 }, first: 1000 })).nodes).toHaveLength(1000);
});

test("a player who follows the deductions solves a hard puzzle", async () => {
  const { problem, solution, ...grade } = await puzzle(
    'n: 7, kind: REGIONS, seed: "a", difficulty: HARD',
  );
  expect(grade).toEqual({ difficulty: "HARD", version: 2 });
  const [moves, marks] = [[], []];
  const analyze = () => server.get(ANALYZE, { problem, moves, marks });
  for (let step; (step = (await analyze()).deduction);) {
    if (step.place) moves.push(step.place);
    marks.push(...step.ruleOut);
  }
  expect(moves.toSorted((a, b) => a.row - b.row).map(({ column }) => column)).toEqual(
    solution.columns,
  );
  expect(await analyze()).toMatchObject({ outcome: "SOLVABLE", hint: null, wrongMarks: [] });
});

test("a wrong mark is named and stops the deductions, but changes no other field", async () => {
  const { problem, solution, version } = await puzzle('n: 6, kind: REGIONS, seed: "a"');
  const marks = [{ row: 2, column: solution.columns[2] }];
  expect(version).toBe(2);
  expect(await server.get(ANALYZE, { problem, marks })).toEqual({
    outcome: "SOLVABLE",
    hint: { action: "PLACE" },
    wrongMarks: marks,
    deduction: null,
  });
});

test.each([
  ['trace(problem: { n: 8 }, after: "P0.abc")', "BAD_USER_INPUT", /not a cursor/],
  ["trace(problem: { n: 8 }, first: -1)", "BAD_USER_INPUT", /negative/],
  ["trace(problem: { n: 8 }, first: 1001)", "LIMIT_EXCEEDED", /1,000/],
  ["trace(problem: { n: 13 })", "LIMIT_EXCEEDED", /12/],
  ["analyze(problem: { n: 4 }, marks: [{ row: 4, column: 0 }])", "BAD_USER_INPUT", /off the board/],
  ['puzzle(n: 8, seed: "", difficulty: EASY)', "BAD_USER_INPUT", /REGIONS/],
  ['puzzle(n: 8, seed: "", version: 3)', "BAD_USER_INPUT", /1 to 2/],
])("%s is refused", async (field, code, words) => {
  expect(refusalIn(await server.send(`{ ${field} { __typename } }`))).toEqual(refusal(code, words));
});

test("each deduction that is asked for is paid for", async () => {
  const fields = Array.from({ length: 10 }, (_, i) => `d${i}: deduction { reason }`);
  expect(refusalIn(await server.send(`{ analyze(problem: { n: 64 }) { ${fields} } }`))).toEqual(
    refusal("LIMIT_EXCEEDED", /costs/),
  );
});
