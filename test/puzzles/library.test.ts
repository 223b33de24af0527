import { analyze, puzzle } from "../../src/index.js";

const at = (row, column) => ({ row, column });

test("a puzzle has the difficulty and version asked for, and deductions solve it", async () => {
  const made = await puzzle({ n: 6, kind: "REGIONS", seed: "a", difficulty: "MEDIUM" });
  expect(made).toMatchObject({ difficulty: "MEDIUM", version: 2 });
  const [moves, marks] = [[], []];
  for (let step; (step = (await analyze(made.problem, { moves, marks })).deduction);) {
    if (step.place) moves.push(step.place);
    marks.push(...step.ruleOut);
  }
  expect(moves.toSorted((a, b) => a.row - b.row)).toEqual(made.solution.queens);
  expect((await puzzle({ n: 6, seed: "a" })).version).toBe(2);
});

test("an analysis is of the marks as they were at the call", async () => {
  const marks = [at(1, 3)];
  const analysis = await analyze({ n: 4 }, { moves: [at(0, 1)], marks });
  marks.pop();
  expect([analysis.wrongMarks, analysis.deduction]).toEqual([[at(1, 3)], null]);
});

test.each([
  ["marks", () => analyze({ n: 4 }, { marks: [[0, 1]] })],
  ["kind", () => puzzle({ n: 6, seed: "", kind: "regions" })],
  ["difficulty", () => puzzle({ n: 6, seed: "", kind: "REGIONS", difficulty: "easy" })],
  ["version", () => puzzle({ n: 6, seed: "", version: "2" })],
])("a bad %s is refused", async (field, call) => {
  await expect(call()).rejects.toMatchObject({ code: "BAD_USER_INPUT", field: [field] });
});
