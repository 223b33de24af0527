// A row group: some consecutive boards, column by column. Every value takes the same number of bits,
// so a group's length is known before its boards are. hyparquet-writer frames the pages, and the
// kernel fills them: the library's own encoder takes over ten times as long as a CSV.

import { writePageHeader } from "hyparquet-writer/src/datapage.js";
import type { BoardRun } from "../../../engine/queens/board.js";
import { packRows } from "../../../engine/solver/file-kernel.js";
import { bytesOf, type FixedWidthWriter } from "./fixed-width.js";

export const GROUP_BOARDS = 2 ** 18;

/** Indexes are stored as steps, in blocks. Each block says that its steps are 1, and need no bits. */
const STEPS = { perBlock: 128, miniblocks: 4, block: Uint8Array.of(2, 0, 0, 0, 0) };

/** The bytes of a group's columns. */
export interface ColumnSizes {
  /** 0 in a file with no index. */
  index: number;
  /** Of each row's column, its dictionary included. */
  row: number;
  dictionary: number;
}

const bitsFor = (choices: number): number => Math.max(32 - Math.clz32(choices - 1), 1);
/** Values are packed eight at a time. */
const packedBytes = (choices: number, count: number): number =>
  Math.ceil(count / 8) * bitsFor(choices);
const blocksFor = (count: number): number => Math.ceil((count - 1) / STEPS.perBlock);

/** `choices` is the number of values in each row's dictionary. */
export function columnSizes(choices: number, count: number, hasIndex: boolean): ColumnSizes {
  const dictionary = dictionaryHeader(choices).length + 4 * choices;
  const row = dictionary + startOfRow(choices, count).length + packedBytes(choices, count);
  const steps = blocksFor(count) * STEPS.block.length;
  return { index: hasIndex ? startOfIndexes(0, count).length + steps : 0, row, dictionary };
}

/** Given a `firstIndex`, the first column holds the boards' indexes. The run must not be empty. */
export function rowGroup(run: BoardRun, n: number, firstIndex: number | null): Uint8Array {
  const count = run.length / n;
  const { index, row } = columnSizes(n, count, firstIndex !== null);
  const bytes = new Uint8Array(index + n * row);
  if (firstIndex !== null) bytes.set(indexColumn(firstIndex, count));
  const start = startOfColumn([...Array(n).keys()], count);
  const values = Array.from({ length: n }, (_, position) => {
    const column = bytes.subarray(index + position * row).subarray(0, row);
    column.set(start);
    return column.subarray(start.length);
  });
  packRows(values, run, bitsFor(n));
  return bytes;
}

/** The group of a board of any size. Each row's dictionary holds its one value. */
export function singleBoardGroup(board: readonly number[]): Uint8Array {
  const firstChoice = new Uint8Array(packedBytes(1, 1));
  return Buffer.concat(board.flatMap((column) => [startOfColumn([column], 1), firstChoice]));
}

/** All of a row's column but its packed values, which are positions in the dictionary. */
function startOfColumn(dictionary: number[], count: number): Uint8Array {
  return bytesOf((writer) => {
    writer.appendBytes(dictionaryHeader(dictionary.length));
    for (const value of dictionary) writer.appendInt32(value);
    writer.appendBytes(startOfRow(dictionary.length, count));
  });
}

function dictionaryHeader(choices: number): Uint8Array {
  return bytesOf((writer) =>
    writePageHeader(writer, {
      type: "DICTIONARY_PAGE",
      uncompressed_page_size: 4 * choices,
      compressed_page_size: 4 * choices,
      dictionary_page_header: { num_values: choices, encoding: "PLAIN" },
    }),
  );
}

/** The page is one run of packed values. */
function startOfRow(choices: number, count: number): Uint8Array {
  return startOfPage("RLE_DICTIONARY", count, packedBytes(choices, count), (writer) => {
    writer.appendUint8(bitsFor(choices));
    writer.appendVarInt((Math.ceil(count / 8) << 1) | 1);
  });
}

function indexColumn(first: number, count: number): Uint8Array {
  const steps = Buffer.alloc(blocksFor(count) * STEPS.block.length, STEPS.block);
  return Buffer.concat([startOfIndexes(first, count), steps]);
}

function startOfIndexes(first: number, count: number): Uint8Array {
  const stepBytes = blocksFor(count) * STEPS.block.length;
  return startOfPage("DELTA_BINARY_PACKED", count, stepBytes, (writer) => {
    for (const value of [STEPS.perBlock, STEPS.miniblocks, count]) writer.appendVarInt(value);
    writer.appendWide(BigInt(first));
  });
}

/** A page's header and what `writeStart` writes, after which `restBytes` are still to come. */
function startOfPage(
  encoding: "RLE_DICTIONARY" | "DELTA_BINARY_PACKED",
  count: number,
  restBytes: number,
  writeStart: (writer: FixedWidthWriter) => void,
): Uint8Array {
  const start = bytesOf(writeStart);
  return bytesOf((writer) => {
    writePageHeader(writer, {
      type: "DATA_PAGE",
      uncompressed_page_size: start.length + restBytes,
      compressed_page_size: start.length + restBytes,
      data_page_header: {
        num_values: count,
        encoding,
        definition_level_encoding: "RLE",
        repetition_level_encoding: "RLE",
      },
    });
    writer.appendBytes(start);
  });
}
