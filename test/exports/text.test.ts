import fc from "fast-check";
import {
  boardAt,
  endingOf,
  formatRun,
  headerOf,
  positionOf,
  sizeOf,
} from "../../src/service/exports/text.js";
import { fenOf, rowsOf } from "../../src/engine/queens/board.js";
import { SEED } from "../support/problems.js";
import { anyBoards, firstIndexes } from "./boards.js";

const lines = (write) => (boards) => boards.map((board) => `${write(board)}\n`).join("");
const EXPECTED = {
  JSON: (boards) => `${JSON.stringify(boards.map(rowsOf))}\n`,
  JSONL: lines((board) => JSON.stringify(rowsOf(board))),
  CSV: lines((board) => board.join(",")),
  FEN: lines(fenOf),
};

function textOf(file, boards) {
  const body =
    boards.length > 0 ? [formatRun(file, Uint8Array.from(boards.flat()), file.from)] : [];
  return Buffer.concat([headerOf(file), ...body, endingOf(file)]).toString();
}

test.each(Object.keys(EXPECTED))("%s of any size has its text, and a known length", (format) => {
  fc.assert(
    fc.property(anyBoards(1200), firstIndexes, ({ n, boards }, from) => {
      const file = { format, n, from, to: from + boards.length };
      const text = textOf(file, boards);
      expect(text).toBe(EXPECTED[format](boards));
      expect(sizeOf(file)).toBe(text.length);
    }),
    { seed: SEED, numRuns: 40 },
  );
});

test("with an index of any length, every line's place is known", () => {
  fc.assert(
    fc.property(anyBoards(600), firstIndexes, fc.nat(), ({ n, boards }, from, pick) => {
      const file = { format: "CSV", n, from, to: from + boards.length, header: true, index: true };
      const rows = Array.from({ length: n }, (_, row) => `row${row}`);
      const table = [["index", ...rows], ...boards.map((board, i) => [from + i, ...board])];
      const text = textOf(file, boards);
      expect(text).toBe(EXPECTED.CSV(table));
      expect(sizeOf(file)).toBe(text.length);

      const line = 1 + (pick % table.length);
      const [index, position] = [from + line - 1, EXPECTED.CSV(table.slice(0, line)).length];
      expect(positionOf(file, index)).toBe(position);
      expect(boardAt(file, position)).toBe(index);
      expect(boardAt(file, position - 1)).toBe(Math.max(index - 1, from));
    }),
    { seed: SEED, numRuns: 60 },
  );
});

test("FEN counts empty squares", () => {
  expect(fenOf([1, 3, 0, 2])).toBe("1Q2/3Q/Q3/2Q1");
});
