import fc from "fast-check";
import { fenOf, rowsOf } from "../../src/engine/queens/board.js";
import { SEED } from "../support/problems.js";
import { anyBoards, firstIndexes, sliceFile } from "./boards.js";

const lines = (write) => (boards) => boards.map((board) => `${write(board)}\n`).join("");
const EXPECTED = {
  JSON: (boards) => `${JSON.stringify(boards.map(rowsOf))}\n`,
  JSONL: lines((board) => JSON.stringify(rowsOf(board))),
  CSV: lines((board) => board.join(",")),
  FEN: lines(fenOf),
};

test.each(Object.keys(EXPECTED))("%s of any size has its text, and a known length", (format) =>
  fc.assert(
    fc.asyncProperty(anyBoards(1200), firstIndexes, async (list, from) => {
      const file = sliceFile({ format }, list, from);
      const text = String(await file.read());
      expect(text).toBe(EXPECTED[format](list.boards));
      expect(file.size).toBe(text.length);
    }),
    { seed: SEED, numRuns: 40 },
  ),
);

test("with an index of any length, every byte's place is known", () =>
  fc.assert(
    fc.asyncProperty(anyBoards(600), firstIndexes, fc.nat(), async (list, from, pick) => {
      const file = sliceFile({ format: "CSV", header: true, index: true }, list, from);
      const rows = Array.from({ length: list.n }, (_, row) => `row${row}`);
      const table = [["index", ...rows], ...list.boards.map((board, i) => [from + i, ...board])];
      const text = EXPECTED.CSV(table);
      expect([String(await file.read()), file.size]).toEqual([text, text.length]);

      const lineStart = EXPECTED.CSV(table.slice(0, 1 + (pick % table.length))).length;
      for (const cut of [lineStart - 1, lineStart, lineStart + 1]) {
        expect(String(await file.read({ start: 0, end: cut }))).toBe(text.slice(0, cut));
        expect(String(await file.read({ start: cut, end: file.size }))).toBe(text.slice(cut));
      }
    }),
    { seed: SEED, numRuns: 60 },
  ));

test("FEN counts empty squares", () => {
  expect(fenOf([1, 3, 0, 2])).toBe("1Q2/3Q/Q3/2Q1");
});
