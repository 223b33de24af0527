import { checkText } from "../../src/engine/check/tasks.js";
import { isFundamental } from "../../src/engine/queens/symmetry.js";
import { NOTATIONS } from "./notations.js";

const N = 7;
const attacks = (across, down) => across === 0 || Math.abs(across) === down;

/** The textbook search, with a choice of mistakes. */
function solve({ clash = attacks, keep = (board) => [...board], firstRow = N, undoes = true }) {
  const [found, board] = [[], []];
  (function place(row) {
    if (row === N) return found.push(keep(board));
    for (let column = 0; column < (row === 0 ? firstRow : N); column++) {
      if (board.slice(0, row).some((other, at) => clash(column - other, row - at))) continue;
      board[row] = column;
      place(row + 1);
      if (undoes) board.length = row;
    }
  })(0);
  return found;
}

test.each([
  [/down to the right/, { clash: (across, down) => across === 0 || across === -down }],
  [/down to the left/, { clash: (across, down) => across === 0 || across === down }],
  [/in both directions/, { clash: (across) => across === 0 }],
  [
    /in a column|row before/,
    { clash: (across, down) => (across === 0 ? down === 1 : attacks(across, down)) },
  ],
  [
    /row before/,
    { clash: (across, down) => across === 0 || (down === 1 && attacks(across, down)) },
  ],
  [/is empty/, { keep: (board) => board }],
  [/is the same/, { keep: (board) => board, undoes: false }],
  [/first row's queen in column 6.*bounds/, { firstRow: N - 1 }],
  [/Only half/, { firstRow: 4 }],
])("a solver's mistake is named: %s", (words, mistake) => {
  for (const write of [JSON.stringify, NOTATIONS.leetCode]) {
    expect(checkText(write(solve(mistake)), N).diagnosis).toMatch(words);
  }
});

test.each([
  [/stopped at its first/, (boards) => boards.slice(0, 1)],
  [/fundamental/, (boards) => boards.filter(isFundamental)],
])("a solver that leaves boards out is told which: %s", (words, select) => {
  expect(checkText(NOTATIONS.grid(select(solve({}))), null).diagnosis).toMatch(words);
});

test("a last row that skips a column is named, as the text counts", () => {
  const text = NOTATIONS.tabs(solve({}).filter((board) => board[N - 1] !== 0));
  expect(checkText(text, null).diagnosis).toMatch(/last row's queen in column 1,/);
});

test("an empty board where there is no solution is told the answer", () => {
  expect(checkText("[[]]", 3).diagnosis).toMatch(/n=3 has no solution, so the answer is \[\]/);
});

test("faults with no pattern have no diagnosis", () => {
  expect(checkText(NOTATIONS.csv(solve({}).slice(3)), null).diagnosis).toBeNull();
});
