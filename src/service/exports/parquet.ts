// A Parquet file is a mark, its row groups, and a footer that says where they are. So groups can be
// made apart from each other, and sent as they come.

import { ByteWriter, parquetWriteBuffer, type SchemaElement } from "hyparquet-writer";
import { writeMetadata } from "hyparquet-writer/src/metadata.js";
import { fieldNames } from "../../engine/queens/formats.js";
import type { GroupSummary, RowGroup } from "./row-group.js";

type Metadata = Parameters<typeof writeMetadata>[1];

const MARK = new TextEncoder().encode("PAR1");

/** `footerOf` may be on another thread. */
export async function* parquetFile(
  groups: AsyncIterable<RowGroup>,
  footerOf: (groups: GroupSummary[]) => Uint8Array | Promise<Uint8Array>,
): AsyncGenerator<Uint8Array> {
  const summaries: GroupSummary[] = [];
  yield MARK;
  for await (const { bytes, summary } of groups) {
    summaries.push(summary);
    yield bytes;
  }
  yield footerOf(summaries);
}

/** Rows are signed, so that subtracting one from another gives a diagonal. */
function schemaOf(n: number, hasIndex: boolean): SchemaElement[] {
  const fields = fieldNames(n, hasIndex).map((name): SchemaElement => {
    const field = { name, repetition_type: "REQUIRED" } as const;
    if (name === "index") return { ...field, type: "INT64" };
    return { ...field, type: "INT32", converted_type: n <= 128 ? "INT_8" : "INT_16" };
  });
  return [{ name: "board", num_children: fields.length }, ...fields];
}

export function parquetFooter(groups: GroupSummary[], n: number, hasIndex: boolean): Uint8Array {
  const schema = schemaOf(n, hasIndex);
  let offset = MARK.length;
  const rowGroups = groups.map(({ boardCount, columns }): Metadata["row_groups"][number] => ({
    num_rows: BigInt(boardCount),
    total_byte_size: BigInt(columns.reduce((sum, { bytes }) => sum + bytes, 0)),
    columns: columns.map(({ dictionaryBytes, bytes, min, max }, position) => {
      const { name, type } = schema[1 + position];
      const isIndex = type === "INT64";
      const bound = isIndex ? BigInt : Number;
      const start = offset;
      offset += bytes;
      return {
        file_offset: BigInt(start),
        meta_data: {
          type: type!,
          encodings: isIndex ? ["DELTA_BINARY_PACKED"] : ["PLAIN", "RLE_DICTIONARY"],
          path_in_schema: [name],
          codec: "UNCOMPRESSED",
          num_values: BigInt(boardCount),
          total_uncompressed_size: BigInt(bytes),
          total_compressed_size: BigInt(bytes),
          dictionary_page_offset: isIndex ? undefined : BigInt(start),
          data_page_offset: BigInt(start + dictionaryBytes),
          statistics: { min_value: bound(min), max_value: bound(max), null_count: 0n },
        },
      };
    }),
  }));
  const writer = new ByteWriter();
  writeMetadata(writer, {
    version: 2,
    created_by: "queenside",
    schema,
    num_rows: rowGroups.reduce((sum, group) => sum + group.num_rows, 0n),
    row_groups: rowGroups,
    metadata_length: 0,
  });
  writer.appendBytes(MARK);
  return writer.getBytes();
}

/** A whole file of one board, which may have more columns than a run's bytes can hold. */
export function singleBoardParquet(board: readonly number[]): Uint8Array {
  const columnData = fieldNames(board.length, false).map((name, row) => ({
    name,
    data: [board[row]],
  }));
  return new Uint8Array(parquetWriteBuffer({ columnData, schema: schemaOf(board.length, false) }));
}
