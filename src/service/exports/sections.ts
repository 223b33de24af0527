// A file of any format is a row of sections, and a section is a row of items: boards, row groups or
// a footer's entries. The place of every item is known before any is written. That gives a file its
// size, and lets any range of its bytes be made without the rest.

import { bytesPerBoard } from "../../engine/queens/formats.js";
import type { BoardList } from "../solutions/board-list.js";
import type { Remote } from "../threads/pool.js";
import { checkFileSize, type FileOptions, sliceOf } from "./file-options.js";
import { bytesOfGroups, firstOfGroup, groupCount, type ParquetFile } from "./parquet/file.js";
import { footerOf, MARK } from "./parquet/footer.js";
import type * as exportTasks from "./tasks.js";
import { bytesBetween, endingOf, headerOf, type TextFile } from "./text.js";

const TEXT_BATCH_BYTES = 2 ** 21;
/** Each takes a look-up in the list. */
const ENTRIES_PER_BATCH = 8;

export interface FileSource {
  list: Pick<BoardList, "problem" | "ranges">;
  threads: Remote<typeof exportTasks>;
}

export interface Section {
  itemCount: number;
  /** How many items are best made at once. */
  batchItems: number;
  /** The bytes that the first items take. */
  bytesOf(items: number): number;
  /** The bytes of the items from `from` up to `to`. */
  make(source: FileSource, from: number, to: number): Promise<Uint8Array>;
}

/** For a list of `count` boards, before any compression. */
export function sectionsOf(options: FileOptions, n: number, count: number): Section[] {
  checkFileSize(options, count);
  const { format, header, index } = options;
  const file = { n, index, ...sliceOf(options, count) };
  return format === "PARQUET" ? parquetSections(file) : textSections({ ...file, format, header });
}

export const sizeOf = (sections: Section[]): number =>
  sections.reduce((sum, section) => sum + section.bytesOf(section.itemCount), 0);

const fixed = (bytes: Uint8Array): Section => ({
  itemCount: 1,
  batchItems: 1,
  bytesOf: (items) => items * bytes.length,
  make: () => Promise.resolve(bytes),
});

function textSections(file: TextFile): Section[] {
  const boards: Section = {
    itemCount: file.to - file.from,
    batchItems: Math.ceil(TEXT_BATCH_BYTES / bytesPerBoard(file.format, file.n)),
    bytesOf: (items) => bytesBetween(file, file.from, file.from + items),
    async make({ list, threads }, from, to) {
      const ranges = await list.ranges(file.from + from, file.from + to);
      return threads.textOf(list.problem, ranges, file, file.from + from);
    },
  };
  return [fixed(headerOf(file)), boards, fixed(endingOf(file))];
}

function parquetSections(file: ParquetFile): Section[] {
  const footer = footerOf(file.n, file.index);
  const groups: Section = {
    itemCount: groupCount(file),
    batchItems: 1,
    bytesOf: (items) => bytesOfGroups(file, items),
    async make({ list, threads }, from, to) {
      const first = firstOfGroup(file, from);
      const ranges = await list.ranges(first, firstOfGroup(file, to));
      return threads.rowGroupOf(list.problem, ranges, file.index ? first : null);
    },
  };
  const entries: Section = {
    itemCount: groupCount(file),
    batchItems: ENTRIES_PER_BATCH,
    bytesOf: (items) => items * footer.entryBytes,
    async make({ list, threads }, from, to) {
      // One look-up gives the last board of a group and the first of the next.
      const lookUps = Array.from({ length: to - from + 1 }, (_, position) => {
        const border = firstOfGroup(file, from + position);
        return list.ranges(
          position > 0 ? border - 1 : border,
          from + position < to ? border + 1 : border,
        );
      });
      return threads.footerEntriesOf(list.problem, (await Promise.all(lookUps)).flat(), file, from);
    },
  };
  const count = file.to - file.from;
  return [fixed(MARK), groups, fixed(footer.start(count)), entries, fixed(footer.end(count))];
}
