// A Parquet row group: some consecutive boards, column by column. hyparquet-writer frames the pages,
// and the kernel fills them: the library's own encoder takes over ten times as long as a CSV.

import { ByteWriter } from "hyparquet-writer";
import { writePageHeader } from "hyparquet-writer/src/datapage.js";
import type { BoardRun } from "../../engine/queens/board.js";
import { type ColumnPage, columnPages, PAGE_BOARDS } from "../../engine/solver/file-kernel.js";

export const GROUP_BOARDS = 8 * PAGE_BOARDS;

/** What the footer must say of one column in one group. */
export interface ColumnSummary {
  dictionaryBytes: number;
  bytes: number;
  min: number;
  max: number;
}

export interface GroupSummary {
  boardCount: number;
  columns: ColumnSummary[];
}

export interface RowGroup {
  bytes: Uint8Array;
  summary: GroupSummary;
}

/** Given a `firstIndex`, the first column holds the boards' indexes. The run must not be empty. */
export function rowGroup(run: BoardRun, n: number, firstIndex: number | null): RowGroup {
  const boardCount = run.length / n;
  const blocks = Array.from({ length: Math.ceil(boardCount / PAGE_BOARDS) }, (_, block) =>
    columnPages(run.subarray(block * PAGE_BOARDS * n, (block + 1) * PAGE_BOARDS * n), n),
  );
  const writer = new ByteWriter(Math.ceil(run.length / 2));
  const columns = firstIndex === null ? [] : [writeIndexes(writer, firstIndex, boardCount)];
  for (let row = 0; row < n; row++) {
    const pages = blocks.map((block) => block[row]);
    columns.push(writeRow(writer, pages, n));
  }
  return { bytes: writer.getBytes(), summary: { boardCount, columns } };
}

function writeRow(writer: ByteWriter, pages: ColumnPage[], n: number): ColumnSummary {
  const start = writer.offset;
  writePageHeader(writer, {
    type: "DICTIONARY_PAGE",
    uncompressed_page_size: 4 * n,
    compressed_page_size: 4 * n,
    dictionary_page_header: { num_values: n, encoding: "PLAIN" },
  });
  for (let column = 0; column < n; column++) writer.appendInt32(column);
  const dictionaryBytes = writer.offset - start;
  for (const { bytes, count } of pages) writePage(writer, "RLE_DICTIONARY", bytes, count);
  return {
    dictionaryBytes,
    bytes: writer.offset - start,
    min: Math.min(...pages.map(({ min }) => min)),
    max: Math.max(...pages.map(({ max }) => max)),
  };
}

/** As the first index and the steps from it, in blocks of 128. Every step is 1, and takes no bits. */
function writeIndexes(writer: ByteWriter, first: number, count: number): ColumnSummary {
  const [blockSize, miniblocks] = [128, 4];
  const page = new ByteWriter();
  for (const value of [blockSize, miniblocks, count]) page.appendVarInt(value);
  page.appendZigZag(BigInt(first));
  for (let written = 1; written < count; written += blockSize) {
    page.appendZigZag(1);
    for (let miniblock = 0; miniblock < miniblocks; miniblock++) page.appendUint8(0);
  }
  const start = writer.offset;
  writePage(writer, "DELTA_BINARY_PACKED", page.getBytes(), count);
  return { dictionaryBytes: 0, bytes: writer.offset - start, min: first, max: first + count - 1 };
}

function writePage(
  writer: ByteWriter,
  encoding: "RLE_DICTIONARY" | "DELTA_BINARY_PACKED",
  bytes: Uint8Array,
  count: number,
): void {
  writePageHeader(writer, {
    type: "DATA_PAGE",
    uncompressed_page_size: bytes.length,
    compressed_page_size: bytes.length,
    data_page_header: {
      num_values: count,
      encoding,
      definition_level_encoding: "RLE",
      repetition_level_encoding: "RLE",
    },
  });
  writer.appendBytes(bytes);
}
