import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { compareBoards } from "../../src/engine/queens/board.js";
import { fileBytes } from "../../src/service/exports/file-bytes.js";
import { footerEntries } from "../../src/service/exports/parquet/file.js";
import { rowGroup } from "../../src/service/exports/parquet/row-group.js";
import { sectionsOf, sizeOf } from "../../src/service/exports/sections.js";
import { formatRun } from "../../src/service/exports/text.js";

/** Ascending permutations of any size. Some repeat, so that many come cheaply. */
export const anyBoards = (maxCount) =>
  fc.integer({ min: 1, max: 32 }).chain((n) => {
    const board = fc.shuffledSubarray([...Array(n).keys()], { minLength: n });
    const copies = fc.oneof(fc.constant(1), fc.integer({ min: 1, max: maxCount / 10 }));
    return fc.array(fc.tuple(board, copies), { maxLength: 20, size: "max" }).map((pairs) => ({
      n,
      boards: pairs.flatMap(([columns, count]) => Array(count).fill(columns)).sort(compareBoards),
    }));
  });

/** Zero, and indexes shortly before they gain a digit or outgrow 32 bits. */
export const firstIndexes = fc
  .tuple(fc.constantFrom(0, 10, 1000, 1e6, 2 ** 31, 2 ** 32, 1e10, 1e14), fc.nat(30))
  .map(([edge, before]) => Math.max(edge - before, 0));

/**
 * The file of a list that no solver could give: `count` boards, of which `runOf` gives any run.
 * `read` gives its bytes, or a range of them.
 */
export function fileOf(options, n, count, runOf) {
  const source = {
    list: { ranges: async (from, to) => [runOf(from, to)] },
    threads: {
      textOf: (_, [run], file, first) => formatRun(file, run, first),
      rowGroupOf: (_, [run], first) => rowGroup(run, n, first),
      footerEntriesOf: (_, runs, file, first) => footerEntries(file, first, Buffer.concat(runs)),
    },
  };
  const sections = sectionsOf(options, n, count);
  return { size: sizeOf(sections), read: (range) => buffer(fileBytes(sections, source, range)) };
}

/** The file of a slice of a list, which has these boards from index `from` on. */
export function sliceFile(options, { n, boards }, from) {
  const runOf = (start, end) => Uint8Array.from(boards.slice(start - from, end - from).flat());
  return fileOf({ ...options, offset: from }, n, from + boards.length, runOf);
}
