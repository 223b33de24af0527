// The portable build, beside Node's. test/stacks runs it in real browsers.

import { execFile } from "node:child_process";
import { promisify } from "node:util";
import fc from "fast-check";
import * as portable from "../../dist/assets/portable.js";
import * as node from "../../src/index.js";
import { mixedProblems, symmetricProblems, tooFewDiagonals } from "../solver/one/problems.js";
import { anyProblems, SEED } from "../support/problems.js";

async function answersOf(library, problem) {
  const boards = [];
  for await (const board of library.solutions(problem, { limit: 50 })) boards.push(board.columns);
  const one = await library.findOne(problem);
  const random = await library.randomBoard(problem, { seed: "portable" });
  return [boards, await library.count(problem), one?.columns, random?.columns];
}

test("it has the same exports, and gives the same answers", async () => {
  expect(Object.keys(portable)).toEqual(Object.keys(node));
  const empty = fc.record({ n: fc.integer({ min: 1, max: 12 }), fundamental: fc.boolean() });
  const problems = fc.oneof(empty, anyProblems, mixedProblems(1, 8), symmetricProblems(1, 10));
  const property = fc.asyncProperty(problems, async (problem) => {
    expect(await answersOf(portable, problem)).toEqual(await answersOf(node, problem));
  });
  await fc.assert(property, { seed: SEED, numRuns: 60 });
});

test.each([
  { n: 15 },
  { n: 15, fundamental: true },
  { n: 14, blocked: [{ row: 2, column: 3 }] },
  { n: 12, rules: "NO_TOUCH" },
])("a count of %j reports rising progress, and is exact", async (problem) => {
  const reports = [];
  const onProgress = ({ progress }) => reports.push(progress);
  expect(await portable.count(problem, { onProgress })).toBe(await node.count(problem));
  expect(reports).toEqual(reports.toSorted((a, b) => a - b));
  expect(reports.at(-1)).toBe(1);
});

test.each([
  ["count", { n: 19 }],
  ["count", { n: 32 }],
  ["findOne", tooFewDiagonals(30)],
  ["randomBoard", tooFewDiagonals(30)],
])("a timer stops a long %s", async (name, problem) => {
  const search = portable[name](problem, { signal: AbortSignal.timeout(50) });
  await expect(search).rejects.toMatchObject({ name: "TimeoutError" });
});

test("it needs none of the globals that jsdom lacks", async () => {
  const program = `
    for (const name of ["TextEncoder", "TextDecoder", "MessageChannel", "structuredClone"]) {
      delete globalThis[name];
    }
    const { check, count } = await import("./dist/assets/portable.js");
    console.log(await count({ n: 16 }), (await check("♛ 1 3 0 2")).n);`;
  const args = ["--input-type=module", "--eval", program];
  expect((await promisify(execFile)(process.execPath, args)).stdout).toBe("14772512n 4\n");
});
