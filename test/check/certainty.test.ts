// A right answer is never "Wrong", and a spoiled one is never "Correct".

import fc from "fast-check";
import { checkText } from "../../src/engine/check/tasks.js";
import { oracle } from "../support/oracle.js";
import { SEED } from "../support/problems.js";
import { decorations, WRAPPINGS } from "./decorations.js";
import { digitStrings, NOTATIONS, printers } from "./notations.js";
import { verdictOn } from "./verdicts.js";

const SETS = [4, 5, 6, 7, 8].map((n) => oracle({ n }));
const [FOUR, , , , EIGHT] = SETS;
const GRIDS = ". Q . .\n. . . Q\nQ . . .\n. . Q .\n\n. . Q .\nQ . . .\n. . . Q\n. Q . .";

test("decorations at any line never turn a verdict round", () => {
  const writers = fc.oneof(fc.constantFrom(...Object.values(NOTATIONS), digitStrings), printers);
  const verdicts = [];
  fc.assert(
    fc.property(
      fc.constantFrom(...SETS),
      writers,
      decorations,
      fc.nat(),
      (boards, write, decorate, place) => {
        const text = decorate(write(boards));
        verdicts.push(verdictOn(text));
        expect([text, verdicts.at(-1)]).not.toEqual([text, "wrong"]);
        const at = place % boards.length;
        const [a, b, ...rest] = boards[at];
        expect(verdictOn(decorate(write(boards.with(at, [b, a, ...rest]))))).not.toBe("correct");
      },
    ),
    { seed: SEED, numRuns: 150 },
  );
  // A reader that refused everything would pass the property.
  expect(verdicts.filter((verdict) => verdict === "correct").length).toBeGreaterThan(135);
});

const anyNotation = fc.constantFrom(...Object.values(NOTATIONS), digitStrings);
const transpose = (board) => board.map((_, column) => board.indexOf(column));

test("a part of the solutions is never correct, however it is given again", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...SETS.slice(0, 3)),
      fc.uniqueArray(anyNotation, { minLength: 2, maxLength: 2 }),
      fc.boolean(),
      fc.boolean(),
      (boards, [write, again], isTransposed, isBoardByBoard) => {
        // With their transposes, these are all the solutions.
        const half = boards.filter((board) => String(board) < String(transpose(board)));
        const parts = isBoardByBoard ? half.map((board) => [board]) : [half];
        const text = parts
          .map((part) => `${write(part)}\n${again(isTransposed ? part.map(transpose) : part)}`)
          .join("\n");
        // Two ways to write one notation do add up.
        fc.pre(!isTransposed || formatOf(write) !== formatOf(again));
        expect([text, verdictOn(text)]).not.toEqual([text, "correct"]);
      },
    ),
    { seed: SEED, numRuns: 300 },
  );
});

const formatOf = (write) =>
  checkText(write(FOUR), null).readAs.match(/grids|column lists|pairs|FEN|algebraic|digit/)[0];

test("a wrapping makes no difference", () => {
  fc.assert(
    fc.property(
      fc.constantFrom(...SETS.slice(0, 3)),
      anyNotation,
      fc.constantFrom(...WRAPPINGS),
      (boards, write, wrap) => {
        expect(verdictOn(wrap(`${write(boards)}\n`))).toBe("correct");
        expect(verdictOn(wrap(`${write(boards.slice(1))}\n`))).toBe("wrong");
      },
    ),
    { seed: SEED, numRuns: 150 },
  );
});

test.each(Object.entries(NOTATIONS))(
  "a whole set that stands twice is not wrong, as %s",
  (_, write) => {
    const text = write(SETS[2]);
    expect(() => checkText(`Got:\n${text}\nExpected:\n${text}`, null)).toThrow(/Check one copy/);
  },
);

test("the refusal of two notations points to the format, which settles it", () => {
  const text = "?- draw([2,4,1,3]).\n. . Q .\nQ . . .\n. . . Q\n. Q . .";
  expect(() => checkText(text, null)).toThrow(/1 board in grids.*line 1 has a solution.*--format/);
  expect(checkText(text, null, 0, "GRID").missing).toEqual([[1, 3, 0, 2]]);
  expect(checkText(text, null, 0, "COLUMNS").missing).toEqual([[2, 0, 3, 1]]);
  expect(() => checkText(text, null, 0, "FEN")).toThrow(/no board in the format fen/);
});

test.each([
  NOTATIONS.rowPerLine(FOUR).replace('Q..",', 'Q..",  // Solution 1'),
  NOTATIONS.rowPerLine(FOUR).replace('Q..",', 'Q..",  <- the first'),
  `How many queens? ${GRIDS}`,
  GRIDS.replace("\nQ", "\nplacing the next queen\nQ"),
  GRIDS.replace(/^|\n\n/g, "\nAnswer 1  1 2 3 4\n"),
  "|   |/Q/|   |///|\n|///|   |///| Q |\n| Q |///|   |///|\n|///|   |/Q/|   |\n2,0,3,1\n1,3,0,2",
  "Solution 1 0,1 1,3 2,0 3,2\nSolution 2 0,2 1,0 2,3 3,1",
  `1,3,0,2\n2,0,3,1\n${GRIDS}`,
  `${GRIDS}\n\n${NOTATIONS.binary(FOUR)}`,
  GRIDS.replace(
    /.+/g,
    (row) => `| | | | |\n|${row.replaceAll(" ", "|").replaceAll(".", " ")}|\n|_|_|_|_|`,
  ),
  "-Q--\n---Q\nQ---\n--Q-\n----\n--Q-\nQ---\nplacing the next queen\n---Q\n-Q--\n----\n",
  GRIDS.replaceAll(".", "#").replaceAll("Q", "True").replace(/.+/g, "|$&|// 2"),
  GRIDS.replaceAll(".", "False").replaceAll("Q", "#").replace(/.+/g, "|$&| // ok"),
  `${NOTATIONS.fen(FOUR)}me@host-7:~$ `,
  "{\n--------\n  {1,3,0,2},\n  {2,0,3,1}\n}",
])("%j is correct", (text) => {
  expect(verdictOn(text)).toBe("correct");
});

test.each([
  "{. Q . .} {. . Q .}\n{. . . Q} {Q . . .}\n{Q . . .} {. . . Q}\n{. . Q .} {. Q . .}",
  "4 2 1 0.01\n5 10 2 0.01\n6 4 1 0.02\n7 40 6 0.05",
  "0,1,2,3\n1,3,0,2\n2,0,3,1",
  `${GRIDS}\nNodes on each level: 1 4 4 2`,
  "0 1 0 0  1\n0 0 0 1\n1 0 0 0\n0 0 1 0\n\n0 0 1 0  2\n1 0 0 0\n0 0 0 1\n0 1 0 0",
  "0 2 4 1 3\n0 3 1 4 2",
  NOTATIONS.objects(FOUR).replace('"row": 1\n', "$&Time: 4312\n"),
  "1 3 0 2\t1\n2 0 3 1\t2",
  '[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...\nQ",".Q.."]]',
  `. . . . Q . . . .\n${GRIDS}`,
  NOTATIONS.grid(SETS[2]).replaceAll("\n\n", "\n......\n"),
  NOTATIONS.grid(EIGHT).replace(/.$/gm, "$&."),
  "first: b, d, a, c\nsecond: c, a, d, b\nno more\nall done\nTime: 4312",
  "4: 2 2 0 0 0\n5: 10 10 0 0 0\n6: 4 4 0 0 0",
])("%j is refused, with a line of it", (text) => {
  expect(() => checkText(text, null)).toThrow(/\bline \d+\b/i);
});

test("one broken board among good ones is wrong", () => {
  const text = NOTATIONS.grid(EIGHT);
  for (const broken of [text.slice(9), text.slice(1), text.replace(".", "x")])
    expect(checkText(broken, null)).toMatchObject({ boardCount: 92, invalidCount: 1 });
});

test.each([
  ["[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q]]", [2, 0, 3], "..Q., Q..., ...Q"],
  ["[[.Q.., ...Q, Q..., ..Q.], [..Q., Q.., ...Q, .Q..]]", [2, 0, 3, 1], "..Q., Q.., ...Q, .Q.."],
  ['[[".Q..","...Q","Q...","..Q."],["..Q.","Q...', [2, 0], '"..Q.","Q...'],
  ["[[1, 3, 0, 2], [2, 0", [2, 0], "2, 0"],
  ["[2, 0, 3, -1]", [2, 0, 3], "2, 0, 3, -1"],
])("the faulty board of %j has its queens and its text", (answer, columns, text) => {
  const queens = columns.map((column, row) => ({ row, column }));
  expect(checkText(answer, null).invalid).toMatchObject([{ queens, text }]);
});

test("a working list that was emptied again is diagnosed", () => {
  expect(checkText("[[-1, -1, -1, -1], [-1, -1, -1, -1]]", null).diagnosis).toMatch(/Store a copy/);
});

test("a first board that counts up, after a prompt, takes nothing from the diagnosis", () => {
  const text = "Enter n: 0 1 2 3\n0 2 1 3\n1 3 0 2\n2 0 3 1\n3 1 2 0";
  expect(checkText(text, null).diagnosis).toMatch(/test for diagonals/);
});

test("a given size that no board has is named as the fault", () => {
  const message = /given as n=3, but every board has size 4/;
  expect(() => checkText(GRIDS, 3)).toThrow(message);
  expect(checkText("1,3,0,2", 3).diagnosis).toMatch(message);
});
