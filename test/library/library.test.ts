import { execFile } from "node:child_process";
import fs from "node:fs";
import { promisify } from "node:util";
import { buildSchema } from "graphql";
import {
  analyze,
  check,
  count,
  findOne,
  puzzle,
  QueensideError,
  randomBoard,
  solutions,
  solveNQueens,
} from "../../src/index.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { isSolution } from "../../src/engine/queens/rules.js";
import { oracle } from "../support/oracle.js";

/** Resolves only if the program ends by itself. Inside the package, its own name imports it. */
const run = (program, env) =>
  promisify(execFile)(process.execPath, ["--input-type=module", "--eval", program], {
    env: { ...process.env, ...env },
    maxBuffer: Infinity,
  });

const at = (row, column) => ({ row, column });

async function columnsOf(boards) {
  const columns = [];
  for await (const board of boards) columns.push(board.columns);
  return columns;
}

test("solveNQueens gives LeetCode's answer", () => {
  expect(solveNQueens(4)).toEqual([
    [".Q..", "...Q", "Q...", "..Q."],
    ["..Q.", "Q...", "...Q", ".Q.."],
  ]);
  expect([1, 2, 9].map((n) => solveNQueens(n).length)).toEqual([1, 0, 352]);
});

test.each([
  { n: 8, blocked: [{ row: 0, column: 0 }] },
  { n: 8, rules: "NO_TOUCH" },
  { n: 11, rules: "TOROIDAL", fundamental: true, queens: [at(0, 0)] },
  { n: 3 },
])("solutions, count and findOne agree with the plain search on %j", async (problem) => {
  const expected = oracle(problem);
  expect(await columnsOf(solutions(problem))).toEqual(expected);
  expect(await columnsOf(solutions(problem, { limit: 2 }))).toEqual(expected.slice(0, 2));
  expect(await count(problem)).toBe(BigInt(expected.length));
  const board = await findOne(problem);
  expect(board && isSolution(parseProblem(problem), board.columns)).toBe(
    expected.length > 0 || null,
  );
});

test("a list that pauses many times has every board once", async () => {
  let boards = 0;
  let previous = "";
  for await (const { columns } of solutions({ n: 14 })) {
    const text = String.fromCharCode(...columns);
    if (text > previous) boards++;
    previous = text;
  }
  expect(boards).toBe(365_596);
});

test("a puzzle can be analysed, and its solution checked", async () => {
  const { problem, solution } = await puzzle({ n: 6, seed: "library" });
  const { completions, example } = await analyze(problem);
  expect([completions, example.rows]).toEqual([1n, solution.rows]);
  expect(await check(solution.fen)).toMatchObject({ n: 6, invalidCount: 0, missingCount: 3n });
});

test("check reads only the notation that its format names", async () => {
  const text = "1Q2/3Q/Q3/2Q1\n2,0,3,1";
  await expect(check(text)).rejects.toThrow(/format option/);
  expect((await check(text, { format: "FEN" })).missing).toEqual([[2, 0, 3, 1]]);
  expect((await check(text, { format: "COLUMNS" })).missing).toEqual([[1, 3, 0, 2]]);
  await expect(check(text, { format: "csv" })).rejects.toThrow(/one of GRID/);
});

test.each([
  [() => solveNQueens(0), "BAD_USER_INPUT", /at least 1/],
  [() => solveNQueens("8"), "BAD_USER_INPUT", /the text "8"/],
  [() => solveNQueens(15), "LIMIT_EXCEEDED", /solutions/],
  [() => count(8), "BAD_USER_INPUT", /such as \{ n: 8 \}/],
  [() => count({ n: 33 }), "LIMIT_EXCEEDED", /32/],
  [() => count({ n: 8, queen: [] }), "BAD_USER_INPUT", /no field "queen". Did you mean "queens"/],
  [() => count({ n: 8, queens: [[0, 0]] }), "BAD_USER_INPUT", /list of squares/],
  [() => count({ n: 8, rules: "classic" }), "BAD_USER_INPUT", /TOROIDAL or SUPERQUEEN/],
  [() => count({ n: 8, regions: 8 }), "BAD_USER_INPUT", /regions/],
  [() => count({ n: 2, regions: [1, 2] }), "BAD_USER_INPUT", /regions/],
  [() => count({ n: 8 }, { fundamental: true }), "BAD_USER_INPUT", /belongs in the problem/],
  [() => count({ n: 8 }, { limit: 1 }), "BAD_USER_INPUT", /no option "limit"/],
  [() => findOne({ n: 8 }, { onprogress() {} }), "BAD_USER_INPUT", /mean "onProgress"/],
  [() => puzzle({ n: 8, seed: "", dificulty: "HARD" }), "BAD_USER_INPUT", /mean "difficulty"/],
  [() => count({ n: 8 }, { threads: 0 }), "BAD_USER_INPUT", /threads/],
  [() => solutions({ n: 40 }).next(), "LIMIT_EXCEEDED", /findOne/],
  [() => solutions({ n: 8 }, { limit: -1 }).next(), "BAD_USER_INPUT", /limit/],
  [() => check(Buffer.from("1")), "BAD_USER_INPUT", /string/],
  [() => analyze({ n: 8 }, { moves: [null] }), "BAD_USER_INPUT", /list of squares/],
  [() => puzzle({ n: 8 }), "BAD_USER_INPUT", /seed/],
  [() => puzzle({ n: 8, seed: "", kind: "regions" }), "BAD_USER_INPUT", /REGIONS/],
  [() => analyze({ n: 8 }, [at(0, 0), at(1, 1)]), "BAD_USER_INPUT", /such as \{ moves/],
  [() => analyze({ n: 8 }, { queens: [at(0, 0)] }), "BAD_USER_INPUT", /no option "queens"/],
  [() => analyze({ n: 8 }, new Set([at(0, 0)])), "BAD_USER_INPUT", /such as \{ moves/],
  [() => analyze({ n: 8 }, { marks: Array(1) }), "BAD_USER_INPUT", /list of squares/],
  [() => count({ n: 8, queens: Array(1) }), "BAD_USER_INPUT", /list of squares/],
  [() => count({ n: 1, regions: Object.assign([], { 1: "A" }) }), "BAD_USER_INPUT", /regions/],
  [() => count({ n: 8 }, { onProgress: true }), "BAD_USER_INPUT", /onProgress must/],
  [() => solutions({ n: 8 }, { onProgress: "yes" }).next(), "BAD_USER_INPUT", /onProgress must/],
])("mistake %# is a QueensideError", async (call, code, words) => {
  const error = await Promise.resolve()
    .then(call)
    .catch((error) => error);
  expect(error).toBeInstanceOf(QueensideError);
  expect([error.code, error.message]).toEqual([code, expect.stringMatching(words)]);
});

const CALLS = {
  count: (options) => count({ n: 4 }, options),
  findOne: (options) => findOne({ n: 4 }, options),
  solutions: (options) => solutions({ n: 4 }, options).next(),
  randomBoard: (options) => randomBoard({ n: 4 }, options),
  analyze: (options) => analyze({ n: 4 }, options),
  check: (options) => check("1 3 0 2", options),
  puzzle,
};

test.each(Object.keys(CALLS))("%s refuses an unknown option", async (name) => {
  await expect(CALLS[name]({ colour: "red" })).rejects.toMatchObject({
    message: expect.stringMatching(/^There is no option "colour". Choose from \w+/),
    field: ["colour"],
  });
});

test.each(Object.keys(CALLS))("%s refuses what is not an object of options", async (name) => {
  for (const options of [null, 4, "four", [], () => {}, AbortSignal.abort()]) {
    await expect(CALLS[name](options)).rejects.toMatchObject({
      code: "BAD_USER_INPUT",
      field: ["options"],
    });
  }
});

test.each(["count", "findOne", "solutions", "randomBoard"])(
  "%s checks its signal",
  async (name) => {
    for (const signal of [new AbortController(), true, "stop"]) {
      await expect(CALLS[name]({ signal })).rejects.toMatchObject({
        code: "BAD_USER_INPUT",
        field: ["signal"],
      });
    }
    await CALLS[name]({ signal: null });
  },
);

test("a problem may have every field of the API's", async () => {
  const fields = buildSchema(fs.readFileSync("schema.graphql", "utf8"))
    .getType("Problem")
    .getFields();
  const nulls = Object.fromEntries(Object.keys(fields).map((name) => [name, null]));
  expect(await count({ ...nulls, __typename: "Problem", rulesHint: "A hint.", n: 4 })).toBe(2n);
});

test("work that is left or aborted stops, and nothing of the server is loaded", async () => {
  const { stdout, stderr } = await run(
    `import { count, solutions } from "queenside";
    for await (const board of solutions({ n: 20 })) break;
    for await (const board of solutions({ n: 20 }, { threads: 2 })) break;

    const stop = new AbortController();
    const options = { signal: stop.signal, onProgress: () => stop.abort("seen enough") };
    console.log(await count({ n: 20 }, options).catch(String));

    // The last two queens would touch, which the search learns very late.
    const blocked = [30, 31].flatMap((row) => [...Array(30).keys()].map((column) => ({ row, column })));
    const barren = solutions({ n: 32, blocked }, { signal: AbortSignal.timeout(50) });
    console.log(await barren.next().catch(({ name }) => name));`,
    { NODE_DEBUG: "esm" },
  );
  expect(stdout).toBe("seen enough\nTimeoutError\n");
  expect(stderr).toMatch(/dist\/engine\/solver\//);
  expect(stderr).not.toMatch(
    /dist\/(api|server|service\/(store|queue))\/|node_modules\/(graphql|pg|pino)\//,
  );
});

const EXAMPLE = /```js\n((?:(?!```)[^])*)```\n\n```text\n([^]*?)```/g;
const examples = [...fs.readFileSync("docs/library.md", "utf8").matchAll(EXAMPLE)];

test.each(examples.map(([, program, output]) => [program, output]))(
  "example %# of docs/library.md prints what it shows, and ends by itself",
  async (program, output) => {
    expect(await run(program)).toEqual({ stdout: output, stderr: "" });
  },
);
