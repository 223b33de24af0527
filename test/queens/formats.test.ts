import { fenOf, rowsOf } from "../../src/queens/board.js";
import { bytesPerBoard, fileEnding, formatRun } from "../../src/queens/formats.js";
import { oracle } from "../support/oracle.js";

const lines = (write) => (boards) => boards.map((board) => `${write(board)}\n`).join("");
const EXPECTED = {
  JSON: (boards) => `${JSON.stringify(boards.map(rowsOf))}\n`,
  JSONL: lines((board) => JSON.stringify(rowsOf(board))),
  CSV: lines((board) => board.join(",")),
  FEN: lines(fenOf),
};

describe.each(Object.keys(EXPECTED))("%s", (format) => {
  test.each([1, 2, 4, 11])("writes n=%i with boards of one length", (n) => {
    const boards = oracle({ n });
    const body = formatRun(format, n, Uint8Array.from(boards.flat()), 0);
    const file = Buffer.concat([body, fileEnding(format, boards.length)]).toString();
    expect(file).toBe(EXPECTED[format](boards));
    expect(body.length).toBe(boards.length * bytesPerBoard(format, n));
  });
});

test("FEN counts empty squares", () => {
  expect(fenOf([1, 3, 0, 2])).toBe("1Q2/3Q/Q3/2Q1");
});
