import fc from "fast-check";
import { isFundamental } from "../../src/engine/queens/symmetry.js";
import { frequencies } from "../support/narrowing.js";
import { oracle } from "../support/oracle.js";
import { allBoards, pagesOf, pagesOfJob, refusal, refusalIn, toCsv } from "../support/pages.js";
import { constrainedProblems, SEED } from "../support/problems.js";
import { useServer } from "../support/server.js";

const server = useServer();

const INDEX_OF = `query ($problem: ProblemInput!, $columns: [Int!]!) {
  indexOf(problem: $problem, columns: $columns)
}`;
const SAMPLE = `query ($problem: ProblemInput!, $count: Int! = 1, $seed: String) {
  sample(problem: $problem, count: $count, seed: $seed) { columns }
}`;
const sample = async (problem, count, seed) =>
  (await server.get(SAMPLE, { problem, count, seed })).map(({ columns }) => columns);

/** Holds every source of a problem's boards to `expected`: from scratch, indexed, then stored. */
async function expectEverywhere(problem, expected) {
  const probes = [0, expected.length >> 1, expected.length - 1].filter((index) => expected[index]);
  const samples = new Set();
  const jobs = [];
  for (const storage of [null, "INDEX", "BOARDS"]) {
    if (storage) {
      const job = await server.solve(problem, { storage }, "id solutionCount squareFrequency");
      expect(job.solutionCount).toBe(String(expected.length));
      expect(job.squareFrequency).toEqual(frequencies(problem.n, expected));
      expect(toCsv(await allBoards(pagesOfJob(server, job.id)))).toBe(toCsv(expected));
      jobs.push(job);
    } else {
      expect(toCsv(await allBoards(pagesOf(server, problem)))).toBe(toCsv(expected));
    }
    expect((await pagesOf(server, problem)({ first: 0 })).job?.storage ?? null).toBe(storage);
    for (const index of probes) {
      expect(await server.get(INDEX_OF, { problem, columns: expected[index] })).toBe(String(index));
    }
    samples.add(toCsv(await sample(problem, 3, "seed")));
  }
  expect(samples.size).toBe(1);

  const count = await server.solve(problem, { goal: "COUNT" });
  const outcome = expected.length > 0 ? "SOLVABLE" : "UNSOLVABLE";
  expect(count).toMatchObject({ solutionCount: String(expected.length), outcome, progress: 1 });
  const one = await server.solve(problem, { goal: "ONE" }, "id outcome board { columns }");
  expect(one.outcome).toBe(outcome);
  if (one.board) expect(toCsv(expected)).toContain(toCsv([one.board.columns]));
  for (const { id } of [...jobs, count, one]) await server.remove(id);
}

test("solveNQueens gives LeetCode's answers", async () => {
  const { data } = await server.send(`{
    four: solveNQueens(n: 4) one: solveNQueens(n: 1) two: solveNQueens(n: 2) top: solveNQueens(n: 11)
  }`);
  expect(JSON.stringify(data.four)).toBe(
    '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]',
  );
  expect([data.one, data.two, data.top.length]).toEqual([[["Q"]], [], 2680]);
});

test.each([1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12])("n=%i has the oracle's boards", (n) =>
  expectEverywhere({ n }, oracle({ n })),
);

test.each([1, 6, 9])("n=%i has the oracle's fundamental boards", (n) =>
  expectEverywhere({ n, fundamental: true }, oracle({ n }).filter(isFundamental)),
);

test("constrained problems have the oracle's boards", () =>
  fc.assert(
    fc.asyncProperty(constrainedProblems(5, 10), (problem) =>
      expectEverywhere(problem, oracle(problem)),
    ),
    { seed: SEED, numRuns: 6 },
  ));

test.each([
  { n: 6, rules: "NO_TOUCH" },
  { n: 7, rules: "TOROIDAL" },
  { n: 11, rules: "SUPERQUEEN" },
  { n: 8, fundamental: true, queens: [{ row: 0, column: 1 }] },
  { n: 5, rules: "NO_TOUCH", regions: ["aabbb", "aabcc", "ddbcc", "ddeec", "adeee"] },
  { n: 5, rules: "CLASSIC", regions: ["aaaaa", "bbbbb", "ccccc", "ddddd", "eeeed"] },
  {
    n: 8,
    queens: [
      { row: 0, column: 0 },
      { row: 7, column: 7 },
    ],
  },
])("%j has the oracle's boards", (problem) => expectEverywhere(problem, oracle(problem)));

test.each([31, 32])("n=%i with most of its queens placed needs no job", async (n) => {
  const { board } = await server.solve({ n }, { goal: "ONE" }, "board { queens { row column } }");
  const problem = { n, queens: board.queens.filter(({ row }) => row % 3 !== 0) };
  const boards = await allBoards(pagesOf(server, problem));
  expect(boards).toContainEqual(board.queens.map(({ column }) => column));
  expect((await server.solve(problem)).solutionCount).toBe(String(boards.length));
});

test("a board gives each of its notations", async () => {
  const { nodes } = await server.get(`{
    solutions(problem: { n: 4 }, first: 1) { nodes { n rows columns fen classSize queens { row column } } }
  }`);
  expect(nodes).toEqual([
    {
      n: 4,
      rows: [".Q..", "...Q", "Q...", "..Q."],
      columns: [1, 3, 0, 2],
      fen: "1Q2/3Q/Q3/2Q1",
      classSize: 2,
      queens: [1, 3, 0, 2].map((column, row) => ({ row, column })),
    },
  ]);
});

test.each([[[0, 1, 2, 3]], [[1, 3, 0]], [[1, 3, 0, 258]], [[1, 3, 0, -2]], [[]]])(
  "indexOf %j is null",
  async (columns) => expect(await server.get(INDEX_OF, { problem: { n: 4 }, columns })).toBeNull(),
);

test("a sample is distinct, is the whole set at most, and follows its seed", async () => {
  expect((await sample({ n: 6 }, 10)).sort()).toEqual(oracle({ n: 6 }));
  expect(new Set((await sample({ n: 12 }, 200, "a")).map(String)).size).toBe(200);
  expect(await sample({ n: 10 }, 5, "a")).not.toEqual(await sample({ n: 10 }, 5, "b"));
});

test.each([
  ["solveNQueens(n: 12)", "LIMIT_EXCEEDED", /limit of solveNQueens is 11/],
  ["solveNQueens(n: 0)", "BAD_USER_INPUT", /at least 1, not 0/],
  ["solutions(problem: { n: -1 }) { totalCount }", "BAD_USER_INPUT", /not -1/],
  ["solutions(problem: { n: 16 }) { totalCount }", "NOT_SOLVED", /mutation solve/],
  ["solutions(problem: { n: 33 }) { totalCount }", "LIMIT_EXCEEDED", /limit for listing is 32/],
  ["sample(problem: { n: 8 }, count: 1001) { n }", "LIMIT_EXCEEDED", /1,000/],
  ["sample(problem: { n: 8 }, count: -1) { n }", "BAD_USER_INPUT", /negative/],
  ["sample(problem: { n: 16 }) { n }", "NOT_SOLVED", /mutation solve/],
  ['check(input: { text: "hello" }) { n }', "BAD_USER_INPUT", /board/],
  ['check(input: { text: "1 3 0 2", offset: -1 }) { n }', "BAD_USER_INPUT", /negative/],
  ['puzzle(n: 13, seed: "a") { solution { n } }', /BAD_USER_INPUT|LIMIT_EXCEEDED/, /12/],
  [
    "analyze(problem: { n: 4 }, moves: [{ row: 4, column: 0 }]) { outcome }",
    "BAD_USER_INPUT",
    /off/,
  ],
])("%s is refused", async (field, code, words) => {
  expect(refusalIn(await server.send(`{ ${field} }`))).toEqual(
    refusal(expect.stringMatching(code), words),
  );
});

test("check's offset skips findings in each list, and changes no count", async () => {
  const [right, wrong] = ["0 2 4 1 3\n", "0 1 2 3 4\n"];
  const text = `Boards:\n${(right + wrong).repeat(4)}The end`;
  const from = (offset) =>
    server.get(
      `query ($input: CheckInput!) { check(input: $input) {
        missingCount invalid { line } duplicates { line } missing { columns } ignoredLines { line }
      } }`,
      { input: { text, offset } },
    );
  const { missingCount, ...lists } = await from(0);
  expect(Object.values(lists).map((list) => list.length)).toEqual([4, 3, 9, 2]);
  for (const offset of [1, 3, 9, 20]) {
    const rest = Object.entries(lists).map(([name, list]) => [name, list.slice(offset)]);
    expect(await from(offset)).toEqual({ missingCount, ...Object.fromEntries(rest) });
  }
});

test("check takes all of n=12 as indented LeetCode JSON", async () => {
  const rows = (board) => board.map((c) => `${".".repeat(c)}Q${".".repeat(11 - c)}`);
  const [first, ...others] = oracle({ n: 12 });
  const report = await server.get(
    `query ($text: String!) { check(input: { text: $text }) {
      boardCount isCompleteSet missingCount missing { columns } duplicates { index firstIndex }
    } }`,
    { text: JSON.stringify([...others, others[0]].map(rows), null, 4) },
  );
  expect(report).toEqual({
    boardCount: 14200,
    isCompleteSet: false,
    missingCount: "1",
    missing: [{ columns: first }],
    duplicates: [{ index: 14199, firstIndex: 0 }],
  });
});
