import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { checkFileSize } from "../../src/service/exports/file-options.js";
import {
  parquetFile,
  parquetFooter,
  singleBoardParquet,
} from "../../src/service/exports/parquet.js";
import { rowGroup } from "../../src/service/exports/row-group.js";
import { readParquet } from "../support/parquet.js";
import { SEED } from "../support/problems.js";
import { anyBoards, firstIndexes } from "./boards.js";

function fileOf(groups, n, hasIndex) {
  return buffer(parquetFile(groups, (sent) => parquetFooter(sent, n, hasIndex)));
}

test("any boards, in any groups, are read back with true bounds for each group", async () => {
  const sizes = fc.integer({ min: 100, max: 900 });
  await fc.assert(
    fc.asyncProperty(anyBoards(600), fc.option(firstIndexes), sizes, async (list, from, size) => {
      const { n, boards } = list;
      const table = boards.map((board, i) => (from === null ? board : [from + i, ...board]));
      const starts = boards.map((_, i) => i).filter((i) => i % size === 0);
      const groups = starts.map((start) => {
        const run = Uint8Array.from(boards.slice(start, start + size).flat());
        return rowGroup(run, n, from === null ? null : from + start);
      });
      const { rows, bounds } = await readParquet(await fileOf(groups, n, from !== null));
      expect(rows.join("\n")).toBe(table.join("\n"));
      expect(bounds).toEqual(
        starts.map((start) =>
          table[0].map((_, field) => {
            const values = table.slice(start, start + size).map((row) => row[field]);
            return [Math.min(...values), Math.max(...values)];
          }),
        ),
      );
    }),
    { seed: SEED, numRuns: 40 },
  );
});

test("a group of several pages, with no runs, is read back", async () => {
  const boards = Array.from({ length: 33_001 }, (_, i) => [0, 1, 2].map((row) => (i + row) % 3));
  const file = await fileOf([rowGroup(Uint8Array.from(boards.flat()), 3, null)], 3, false);
  expect((await readParquet(file)).rows.join("\n")).toBe(boards.join("\n"));
});

test("an empty file still names its columns", async () => {
  const { names, rows } = await readParquet(await fileOf([], 2, true));
  expect([names, rows]).toEqual([["index", "row0", "row1"], []]);
});

test("one board may have more columns than a byte holds", async () => {
  const board = [...Array(300).keys()].reverse();
  expect((await readParquet(singleBoardParquet(board))).rows).toEqual([board]);
});

test("a list that is too long for one file is refused, and its slices are not", () => {
  const count = 4_968_057_848;
  expect(() => checkFileSize({ format: "PARQUET" }, count)).toThrow(/with offset and limit/);
  expect(() => checkFileSize({ format: "PARQUET", limit: 10n ** 9n }, count)).not.toThrow();
  expect(() => checkFileSize({ format: "CSV" }, count)).not.toThrow();
});
