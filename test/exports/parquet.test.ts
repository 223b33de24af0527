import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { parquetMetadata, parquetMetadataAsync, parquetReadObjects } from "hyparquet";
import { EXPORT_FORMATS } from "../../src/engine/queens/formats.js";
import { checkFileSize } from "../../src/service/exports/file-options.js";
import { parquetStream, singleBoardParquet } from "../../src/service/exports/parquet/file.js";
import { GROUP_BOARDS } from "../../src/service/exports/parquet/row-group.js";
import { sectionsOf, sizeOf } from "../../src/service/exports/sections.js";
import { oracle } from "../support/oracle.js";
import { sha256 } from "../support/pages.js";
import { readParquet } from "../support/parquet.js";
import { SEED } from "../support/problems.js";
import { anyBoards, fileOf, firstIndexes, sliceFile } from "./boards.js";

const [PLAIN, INDEXED] = [false, true].map((index) => ({ format: "PARQUET", index }));

/** A file as hyparquet takes it, of which only the ranges that it asks for are made. */
const byRanges = ({ size, read }) => ({
  byteLength: size,
  slice: async (start, end = size) => new Uint8Array(await read({ start, end })).buffer,
});

/** An ascending list of any length: a board is its index, written in base n. */
const digitsOf = (index, n) =>
  Array.from({ length: n }, (_, row) => Math.floor(index / n ** (n - 1 - row)) % n);
const countingFile = (options, n, count) =>
  fileOf(options, n, count, (from, to) => {
    const run = new Uint8Array((to - from) * n);
    for (let at = run.length, index = to - 1; at > 0; index--) {
      for (let rest = index, row = 0; row < n; row++, rest = (rest / n) | 0) run[--at] = rest % n;
    }
    return run;
  });

test("any boards are read back from a file of the promised size, with true bounds", () =>
  fc.assert(
    fc.asyncProperty(anyBoards(600), firstIndexes, fc.boolean(), async (list, from, index) => {
      const table = list.boards.map((board, i) => (index ? [from + i, ...board] : board));
      const file = sliceFile({ format: "PARQUET", index }, list, from);
      const bytes = await file.read();
      const { rows, bounds } = await readParquet(bytes);
      expect([bytes.length, rows.join("\n")]).toEqual([file.size, table.join("\n")]);
      expect(bounds.length).toBe(Math.sign(table.length));
      bounds[0]?.forEach(({ min, max, isExact }, field) => {
        const values = table.map((row) => row[field]);
        const truth = [Math.min(...values), Math.max(...values)];
        expect([min, max]).toEqual(isExact ? truth : [0, list.n - 1]);
        if (field <= Number(index)) expect(isExact).toBe(true);
      });
    }),
    { seed: SEED, numRuns: 40 },
  ));

describe("a file of several groups", () => {
  const count = 2 * GROUP_BOARDS + 1;

  test("has the same bytes in any range", async () => {
    const file = countingFile(INDEXED, 7, count);
    const whole = await file.read();
    expect(whole.length).toBe(file.size);
    const position = fc.oneof(
      fc.nat(file.size),
      fc.integer({ min: file.size - 4000, max: file.size }),
    );
    await fc.assert(
      fc.asyncProperty(position, position, async (a, b) => {
        const [start, end] = [Math.min(a, b), Math.max(a, b)];
        expect(sha256(await file.read({ start, end }))).toBe(sha256(whole.subarray(start, end)));
      }),
      { seed: SEED, numRuns: 12 },
    );
  });

  test("is the same when its length is not known in advance", async () => {
    const run = new Uint8Array(7 * count).map((_, at) => (at % 7 ? at % 5 : (at / count) | 0));
    const file = fileOf(PLAIN, 7, count, (from, to) => run.subarray(7 * from, 7 * to));
    const streamed = parquetStream([run.subarray(0, 700), run.subarray(700)], 7);
    expect(sha256(await buffer(streamed))).toBe(sha256(await file.read()));
  });
});

test.each([14, 15, 16, 2100])("the last of %i groups is found from the footer", async (groups) => {
  const [n, count] = [10, (groups - 1) * GROUP_BOARDS + 3];
  const file = byRanges(countingFile(INDEXED, n, count));
  const metadata = await parquetMetadataAsync(file);
  expect([metadata.row_groups.length, metadata.num_rows]).toEqual([groups, BigInt(count)]);
  const [row] = await parquetReadObjects({ file, metadata, rowStart: count - 1 });
  expect(Object.values(row).map(Number)).toEqual([count - 1, ...digitsOf(count - 1, n)]);
});

test("the footer has logical types, and no column has a file_offset", async () => {
  const bytes = await sliceFile(INDEXED, { n: 4, boards: oracle({ n: 4 }) }, 0).read();
  const { schema, row_groups: groups } = parquetMetadata(new Uint8Array(bytes).buffer);
  expect(schema.slice(1).map((field) => field.logical_type)).toEqual(
    [64, 8, 8, 8, 8].map((bitWidth) => ({ type: "INTEGER", bitWidth, isSigned: true })),
  );
  expect(groups[0].columns.map((column) => column.file_offset)).toEqual(Array(5).fill(0n));
});

test("a board of n=16 takes at most 8.2 bytes, with its index too", () => {
  const count = 14_772_512;
  expect(fileOf(INDEXED, 16, count).size / count).toBeLessThanOrEqual(8.2);
});

test("the bytes change only with the format's revision, which the ETag holds", async () => {
  const bytes = await sliceFile(INDEXED, { n: 8, boards: oracle({ n: 8 }) }, 0).read();
  expect([EXPORT_FORMATS.PARQUET.revision, sha256(bytes).slice(0, 16)]).toEqual([
    2,
    "220428cb3c211671",
  ]);
});

test("an empty file still names its columns", async () => {
  const { names, rows } = await readParquet(await fileOf(INDEXED, 2, 0).read());
  expect([names, rows]).toEqual([["index", "row0", "row1"], []]);
});

test("one board may have more columns than a byte holds", async () => {
  const board = [...Array(300).keys()].reverse();
  expect((await readParquet(singleBoardParquet(board))).rows).toEqual([board]);
});

test("a list that is too long for one file is refused, and its slices are not", () => {
  const [count, limit] = [314_666_222_712, 10n ** 11n];
  expect(() => checkFileSize({ format: "PARQUET" }, count)).toThrow(/with offset and limit/);
  expect(() => checkFileSize({ format: "CSV" }, count)).not.toThrow();
  const [, , , entries] = sectionsOf({ ...INDEXED, limit }, 32, count);
  expect(sizeOf([entries])).toBeLessThan(2 ** 31);
});
