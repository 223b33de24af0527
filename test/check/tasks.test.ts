import * as checkTasks from "../../src/engine/check/tasks.js";
import fc from "fast-check";
import { checkText } from "../../src/engine/check/tasks.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { NOTATIONS } from "./notations.js";
import { verdictOn } from "./verdicts.js";

const check = (text, n = null) => checkText(text, n);
const grid = (rows) => rows.replaceAll(" ", "\n");
const SECOND = grid("..Q. Q... ...Q .Q..");

test("the report names each wrong, repeated and missing board", () => {
  const squares = (...pairs) => pairs.map(([row, column]) => ({ row, column }));
  expect(check("Boards\r\n2 4 1 3\r\n\r\n2 4 1 2\r\n2 4 1 3\r\n")).toEqual({
    n: 4,
    readAs: "column lists, counted from 1",
    countsFrom: 1,
    boardCount: 3,
    isCompleteSet: false,
    invalid: [
      {
        index: 1,
        line: 4,
        queens: squares([0, 1], [1, 3], [2, 0], [3, 1]),
        reason: "The queens on row 0 column 1 and row 3 column 1 share a column.",
        text: "2 4 1 2",
        conflicts: [
          { kind: "COLUMN", squares: squares([0, 1], [3, 1]) },
          { kind: "DIAGONAL", squares: squares([1, 3], [3, 1]) },
          { kind: "DIAGONAL", squares: squares([2, 0], [3, 1]) },
        ],
      },
    ],
    invalidCount: 1,
    duplicates: [
      { index: 2, firstIndex: 0, line: 5, queens: squares([0, 1], [1, 3], [2, 0], [3, 2]) },
    ],
    ignoredLines: [{ line: 1, text: "Boards" }],
    ignoredLineCount: 1,
    diagnosis: null,
    duplicateCount: 1,
    missing: [[2, 0, 3, 1]],
    missingCount: 1n,
  });
});

test("the report agrees with the plain search on any mixture of boards, in any order", () => {
  const solutions = oracle({ n: 7 });
  const anyBoard = fc.array(fc.nat(6), { minLength: 7, maxLength: 7 });
  const boards = fc.array(fc.oneof(fc.constantFrom(...solutions), anyBoard), { size: "medium" });
  const writers = fc.constantFrom(NOTATIONS.leetCode, NOTATIONS.fen, NOTATIONS.algebraic);
  fc.assert(
    fc.property(boards, writers, (boards, write) => {
      const keys = boards.map(String);
      const isRight = (index) => solutions.map(String).includes(keys[index]);
      const report = check(write(boards), 7);
      expect(report.invalid.map(({ index }) => index)).toEqual(
        [...keys.keys()].filter((i) => !isRight(i)),
      );
      expect(report.duplicates).toMatchObject(
        keys
          .map((key, index) => ({ index, firstIndex: keys.indexOf(key) }))
          .filter(({ index, firstIndex }) => isRight(index) && firstIndex < index),
      );
      expect(report.missing).toEqual(solutions.filter((board) => !keys.includes(String(board))));
    }),
    { seed: SEED, numRuns: 20 },
  );
});

test.each([
  ['[["Q"]]', null],
  ["0", null],
  ["[[1]]", null],
  ["[[[1]]]", null],
  ['[\n  [\n    "Q"\n  ]\n]', null],
  ["Q w - - 0 1", null],
  ["x[1]=2 x[2]=4 x[3]=1 x[4]=3\nx[1]=3 x[2]=1 x[3]=4 x[4]=2", null],
  [".Q. \n . Q\nQ . \n .Q.\n\n. Q \nQ. .\n. .Q\n Q .", null],
  ["a1", null],
  ["q4,q3,q2,q1\n2.0,4.0,1.0,3.0\n3.0,1.0,4.0,2.0", null],
  ["[]", 2],
  ["", 3],
  ["0", 2],
  ["No solution exists", 3],
  ["4\n1 3 0 2\n2 0 3 1\n2", null],
  ["1) 2 4 1 3\n2) 3 1 4 2", null],
  ["b4,d3,a2,c1,Remarks\nc4,a3,d2,b1,looks right", null],
  ["1,3,0,2,,\n2,0,3,1,,", null],
  ['name,a,b,c,d,\n"run 1, 2, 3, 4, 5",1,3,0,2,\n"try 7,8",2,0,3,1,', null],
  ['2,4,1,3,"1,2,3,4,5"\n3,1,4,2,"b"', null],
  ['// <meta charset="windows-1252">\n1 3 0 2\n2 0 3 1', null],
  ["I think that 1 3 0 2 is one of them\n2,0,3,1", null],
  ["1 3 0 2\n2 0 3 1\nTime: 4312\nNodes: 15,720", null],
  ["x0=1 x1=3 x2=0 x3=2\nx0=2 x1=0 x2=3 x3=1", null],
  ["- - 1\n  - 3\n  - 0\n  - 2\n- - 2\n  - 0\n  - 3\n  - 1", null],
  ["1: [0]\n1", null],
  ["Solution 1: Q", null],
  ["{ // all of them\n};", 2],
  ["INFO 1: 1 3 0 2\nINFO 2: 2 0 3 1\nINFO 2\n", null],
  ["[[' Q  ', '   Q', 'Q   ', '  Q '], ['  Q ', 'Q   ', '   Q', ' Q  ']]", null],
  [`${grid(".Q.. ...Q Q... ..Q.")}\n2 4 1 3\n${SECOND}\n3 1 4 2`, null],
  [`${grid(".Q.. ...Q Q... ..Q.")}\n3 1 4 2\n${SECOND}\n2 4 1 3`, null],
  ["- 1-3-0-2\n- 2-0-3-1", null],
  ["1E+00,3.0,0,２\n2,0,3,1,", null],
  ["Solution 1: 2413\nSolution 2: 3142\nNodes: 2057", null],
  ["id,q1,q2,q3,q4\n1,1,3,0,2\n2,2,0,3,1", null],
  [",0,1,2,3\n0,1,3,0,2\n1,2,0,3,1", null],
  ["| a | b | c | d |\n|---|---|---|---|\n| 1 | 3 | 0 | 2 |\n| 2 | 0 | 3 | 1 |", null],
  ["Qb4 Qd3 Qa2 Qc1\n0 1 2 3\nQc4 Qa3 Qd2 Qb1", null],
  ['{"data":{"nodes":[{"fen":"1Q2/3Q/Q3/2Q1"},{"fen":"2Q1/Q3/3Q/1Q2"}]}}', null],
  ['[".Q..\\n...Q\\nQ...\\n..Q.","..Q.\\nQ...\\n...Q\\n.Q.."]', null],
])("%j is a complete set", (text, n) => {
  expect(check(text, n).isCompleteSet).toBe(true);
});

test.each([
  ["0,0,0,0", "2,0,3,1", /share a column/],
  ["0,1,2,3", "2,0,3,1", /If it is a header/],
  ["1,3,0", "2,0,3,1", /has 3 columns, and n is 4/],
  ["1,3,0,9", "2,0,3,1", /Column 9 is off the board, which runs from 0 to 3/],
  ["1,3,-1,2", "2,0,3,1", /"-1" is not a column/],
  ["#DIV/0!,3,0,2", "2,0,3,1", /"#DIV\/0!" is not a column/],
  ["ann,1,NaN,0,2", "bob,2,0,3,1", /"NaN" is not a column/],
  ["[[],", "[2,0,3,1]]", /empty/],
  ["[null,", "[2,0,3,1]]", /"null" is not a whole board/],
  ["241", "3142", /has 3 digits/],
  [grid(".Q.. ..Q Q... ..Q."), SECOND, /Row 1 has 3 squares/],
  [grid(".Q.. Q... ..Q. "), SECOND, /3 rows of 4 squares/],
  [grid(".... ...Q Q... ..Q."), SECOND, /has 3 queens, and needs 4/],
  [grid(".QQ. ...Q Q... ..Q."), SECOND, /has 5 queens/],
  [grid(".Q.. .x.Q Q... ..Q."), SECOND, /Row 1 holds more/],
  [grid(".Q.. oops Q... ..Q. "), SECOND, /3 rows of 4 squares/],
  ["0 1 0 0\n0 0 0 2\n1 0 0 0\n0 0 1 0", NOTATIONS.binary([[2, 0, 3, 1]]), /Row 1 holds more/],
  ["1Q2/3Q/K3/2Q1", "2Q1/Q3/3Q/1Q2", /Row 2 holds more/],
  ["1Q2/3Q/Q3", "2Q1/Q3/3Q/1Q2", /3 rows/],
  ["b4 d3 a2", "c4 a3 d2 b1", /has 3 queens/],
  ["b4 d3 a2 e1", "c4 a3 d2 b1", /e1 is off a board/],
  ["b4 d3 a2 a2", "c4 a3 d2 b1", /names row 2 column 0 twice/],
])("%j is one invalid board, and the next is still checked", (bad, good, reason) => {
  expect(check(`${bad}\n${good}`)).toMatchObject({
    boardCount: 2,
    invalid: [{ index: 0, line: 1, reason: expect.stringMatching(reason) }],
    missing: [[1, 3, 0, 2]],
  });
});

test.each([
  ["1,3,0,2\n2,0,3,1\n0,2"],
  ["Case #1: 2 4 1 3\nCase #2: 3 1 4 2\nCase #3: 1 3"],
  ["2 -> 4 -> 1 -> 3\n1 -> 4 -> 2\n3 -> 1 -> 4 -> 2"],
  ["{(1, 3, 0, 2), (2, 0, 3, 1), (0, 2)}"],
  ["{0: 1, 1: 3, 2: 0, 3: 2}\n{0: 2, 1: 0, 2: 3, 3: 1}\n{0: 0, 1: 2, 2: -1, 3: -1}"],
  ["(1, 3, 0, 2)\n(2, 0, 3, 1)\n(0, 2, 1,"],
  ["[[1, 3, 0, 2], [2, 0, 3, 1], [0"],
  ["2413\n3142\n123"],
  ["b4 d3 a2 c1\nc4 a3 d2 b1\nb4 d3 undefined2 undefined1"],
  ["- - 1\n  - 3\n  - 0\n  - 2\n- - 2\n  - 0\n  - 3\n  - 1\n- - 0\n  - 2"],
])("an unfinished board beside all the solutions is invalid: %j", (text) => {
  expect(check(text)).toMatchObject({ boardCount: 3, invalidCount: 1, ignoredLineCount: 0 });
});

test.each([
  ["[]", null, /does not show n\. Give n/],
  ["hello", 4, /line 1 is "hello"\. Write boards as/],
  ["92", null, /number by itself/],
  ["1,3,0,2\n3,1,4,2", null, /from 0 \(line 1\) as from 1 \(line 2\)/],
  ["1,3,0,2\n0,2,4,1,3", null, /several sizes: n=4 \(line 1.* n=5 \(line 2/],
  [
    ". Q . .   . . Q .\n. . . Q   Q . . .\nQ . . .   . . . Q\n. . Q .   . Q . .",
    null,
    /side by side/,
  ],
  ["[[1, 3, 0, 2],\n... 1 more item\n]", null, /cut short.*line 2/],
  [`1,3,0,2\n2,0,3,1\n${"one three zero two\n".repeat(50)}`, null, /50 lines .* could not be read/],
  ["2 8 1 4\n4 1 8 2", null, /Line 1, "2 8 1 4", is no board.*bit masks/],
  ["1,3,0,2,2,0,3,1", null, /end to end/],
  ["b4 d3 a2 c1; c4 a3 d2 b1", null, /end to end/],
  ["Q", 0, /at least 1/],
])("%j is refused with its cause", (text, n, message) => {
  expect(() => check(text, n)).toThrow(
    expect.objectContaining({ code: "BAD_USER_INPUT", message: expect.stringMatching(message) }),
  );
});

test.each(Object.keys(NOTATIONS))("a board too many is never correct below n=4, as %s", (name) => {
  const write = NOTATIONS[name];
  expect(verdictOn(write([[0], [0]]), 1)).not.toBe("correct");
  expect(verdictOn(write([[1, 0]]), 2)).not.toBe("correct");
  expect(verdictOn(write([[2, 1, 0]]), 3)).not.toBe("correct");
});

test.each(Object.keys(NOTATIONS))("what %s prints below n=4 is correct", (name) => {
  for (const n of [1, 2, 3]) expect(verdictOn(NOTATIONS[name](oracle({ n })), n)).toBe("correct");
});

test("a large board is checked, and nothing is claimed about missing ones", () => {
  const columns = Array.from({ length: 1000 }, (_, row) =>
    row < 500 ? 2 * row + 1 : 2 * row - 1000,
  );
  expect(check(columns.join(" "))).toMatchObject({
    n: 1000,
    invalidCount: 0,
    isCompleteSet: false,
    missing: null,
    missingCount: null,
  });
  expect(() => check(`${columns},1000`)).toThrow("n is 1,001, and the limit is 1,000.");
});

describe("on a request thread", () => {
  const pool = new ThreadPool(checkTasks, { threads: 1, deadlineMs: 10_000 });
  const remote = pool.tasks;
  afterAll(() => pool.close());

  test("the lists are cut, and the counts are not", async () => {
    const text = `${"0 2 5 7 9 4 8 1 3 6\n".repeat(1500)}${"0 1 2 3 4 5 6 7 8 8\n".repeat(1200)}`;
    const report = await remote.checkText(text, null);
    expect(report).toMatchObject({ invalidCount: 1200, duplicateCount: 1499, missingCount: 723n });
    expect([report.invalid.length, report.duplicates.length]).toEqual([1000, 1000]);
    expect(report.invalid.flatMap(({ conflicts }) => conflicts).length).toBe(20_000);
    expect(report.invalid[999].reason).toMatch(/Not all its conflicts are listed/);
    expect((await remote.checkText("[]", 12)).missing.length).toBe(1000);
  });

  test("a board full of queens gives a small report", async () => {
    const { invalid } = await remote.checkText(`${"Q".repeat(200)}\n`.repeat(200), null);
    expect(invalid.map(({ conflicts }) => conflicts.length)).toEqual([500]);
  });
});

test("a heading with nothing after its colon is an ignored line", () => {
  expect(check("Solutions:\n1,3,0,2").ignoredLines).toEqual([{ line: 1, text: "Solutions:" }]);
});

test.each([
  [`${grid(".X.. ...X X... ..X.")}\n\n${SECOND}`],
  ["-=-=-=  =-=-=-\nN-Queens (by me, 2024\n1 3 0 2\n2 0 3 1"],
])("other symbols, ornaments and loose brackets mislead nothing: %j", (text) => {
  expect(check(text).isCompleteSet).toBe(true);
});
