import fc from "fast-check";
import { randomBoard } from "../../src/index.js";
import { symmetricProblems, tooFewDiagonals } from "../solver/one/problems.js";
import { allBoards, boardsOn, pagesOf, pagesOfJob, refusal, refusalIn } from "../support/pages.js";
import { anyProblems, SEED } from "../support/problems.js";
import { useServer } from "../support/server.js";

const server = useServer();

const SEARCH = `query ($problem: ProblemInput!, $first: Int, $after: String) {
  searchSolutions(problem: $problem, first: $first, after: $after) {
    pageInfo { hasPreviousPage hasNextPage startCursor endCursor }
    edges { cursor index node { columns } }
  }
}`;
const search = (problem, args) => server.get(SEARCH, { problem, ...args });
const refusalOf = async (problem, args) =>
  refusalIn(await server.send(SEARCH, { problem, ...args }));

describe("searchSolutions", () => {
  // Only a complete list knows, without a search, that an empty page is its last.
  const comparable = ({ edges, pageInfo: { hasPreviousPage, hasNextPage } }, first) => ({
    edges,
    hasPreviousPage,
    hasNextPage: first > 0 && hasNextPage,
  });

  test("gives the pages of solutions, for any problem and page sizes", async () => {
    const problems = fc.oneof(
      fc.record({ n: fc.integer({ min: 1, max: 9 }), fundamental: fc.boolean() }),
      anyProblems,
      symmetricProblems(4, 8),
    );
    const pageSizes = fc.array(fc.nat(60), { minLength: 1, maxLength: 5 });
    const property = fc.asyncProperty(problems, pageSizes, async (problem, sizes) => {
      let [after, offset] = [null, 0];
      for (const first of sizes) {
        const page = await search(problem, { first, after });
        const expected = await pagesOf(server, problem)({ first, offset });
        expect(comparable(page, first)).toEqual(comparable(expected, first));
        after = page.pageInfo.endCursor;
        offset += page.edges.length;
      }
    });
    await fc.assert(property, { seed: SEED, numRuns: 30 });
  });

  test("goes on from any edge of a problem that no job could finish", async () => {
    const { edges, pageInfo } = await search({ n: 24 });
    expect(edges).toHaveLength(100);
    expect(pageInfo).toMatchObject({ startCursor: edges[0].cursor, endCursor: edges[99].cursor });
    const later = await search({ n: 24 }, { first: 3, after: edges[41].cursor });
    expect(later.edges).toEqual(edges.slice(42, 45));
  });

  test("a barren stretch gives an empty page with a cursor further on", async () => {
    // The last two rows can hold only queens that attack each other.
    const blocked = [30, 31].flatMap((row) =>
      Array.from({ length: 31 }, (_, at) => ({ row, column: at < row - 15 ? at : at + 1 })),
    );
    const page = await search({ n: 32, blocked });
    expect(boardsOn(page)).toEqual([]);
    expect(page.pageInfo).toMatchObject({ hasNextPage: true, startCursor: null });
    const start = await search({ n: 4 }, { first: 0 });
    const placeOf = ({ pageInfo }) => pageInfo.endCursor.split(".")[1];
    expect(placeOf(page) > placeOf(start)).toBe(true);
  });

  test("names what is wrong with a cursor", async () => {
    const problem = { n: 8 };
    const cursor = (await search(problem, { first: 5 })).pageInfo.endCursor;
    for (const [after, cause] of [
      ["", /not a cursor/],
      ["page 2", /not a cursor/],
      [cursor.replace("4", "6"), /altered/],
      [cursor.slice(0, -1), /cut short/],
      [(await search({ n: 9 })).pageInfo.endCursor, /another problem/],
    ]) {
      expect(await refusalOf(problem, { after })).toEqual(refusal("BAD_USER_INPUT", cause));
    }
  });

  test.each([
    [{ n: 33 }, {}, "LIMIT_EXCEEDED", /limit for listing is 32/],
    [{ n: 8 }, { first: -1 }, "BAD_USER_INPUT", /negative/],
    [{ n: 8 }, { first: 1001 }, "LIMIT_EXCEEDED", /1,000/],
  ])("refuses %j with %j", async (problem, args, code, words) => {
    expect(await refusalOf(problem, args)).toEqual(refusal(code, words));
  });
});

test("a symmetry holds for every goal and read", async () => {
  const problem = { n: 16, symmetry: "HALF_TURN" };
  const boards = await allBoards((args) => search(problem, args));
  expect(new Set(boards.map(String)).size).toBe(3000);
  expect(boards.filter((board) => board.some((at, row) => at + board[15 - row] !== 15))).toEqual(
    [],
  );
  expect(await allBoards(pagesOf(server, problem))).toEqual(boards);

  const fields = "solutionCount board { columns } problem { symmetry }";
  const counted = await server.solve(problem, { goal: "COUNT" }, fields);
  expect(counted).toMatchObject({ solutionCount: "3000", problem: { symmetry: "HALF_TURN" } });
  expect(boards).toContainEqual(
    (await server.solve(problem, { goal: "ONE" }, fields)).board.columns,
  );
  for (const storage of ["INDEX", "BOARDS"]) {
    const { id } = await server.solve(problem, { storage });
    expect(await allBoards(pagesOfJob(server, id))).toEqual(boards);
  }
  const INDEX_OF = `query ($problem: ProblemInput!, $columns: [Int!]!) {
    indexOf(problem: $problem, columns: $columns)
  }`;
  const [asymmetric] = boardsOn(await search({ n: 16 }, { first: 1 }));
  expect(await server.get(INDEX_OF, { problem, columns: boards[2345] })).toBe("2345");
  expect(await server.get(INDEX_OF, { problem, columns: asymmetric })).toBeNull();
});

describe("randomBoard", () => {
  const RANDOM = `query ($problem: ProblemInput!, $seed: String) {
    randomBoard(problem: $problem, seed: $seed) { columns }
  }`;

  test.each([{ n: 1000 }, { n: 64, queens: [{ row: 5, column: 9 }] }])(
    "gives the library's board of %j for a seed, and new ones without",
    async (problem) => {
      const { columns } = await randomBoard(problem, { seed: "today" });
      expect(await server.get(RANDOM, { problem, seed: "today" })).toEqual({ columns });
      const unseeded = await server.get(RANDOM, { problem });
      expect(await server.get(RANDOM, { problem, seed: null })).not.toEqual(unseeded);
    },
  );

  test("is null only where there is no board, and says so when it cannot tell", async () => {
    expect(await server.get(RANDOM, { problem: { n: 3 } })).toBeNull();
    const reply = await server.send(RANDOM, { problem: tooFewDiagonals(30), seed: "" });
    expect(refusalIn(reply)).toEqual(refusal("NOT_SOLVED", /goal ONE/));
  });
});
