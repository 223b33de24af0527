// The footer says where each column of each group is. It is a start, an entry of one length for each
// group, and an end, so any part of it can be made by itself. The fields are those of the format's
// parquet.thrift. The library's own footer comes in one piece, and gives LogicalType's width the
// wrong Thrift type.

import { serializeTCompactProtocol, ThriftStruct } from "hyparquet-writer/src/thrift.js";
import { fieldNames } from "../../../engine/queens/formats.js";
import { bytesOf } from "./fixed-width.js";
import { type ColumnSizes, GROUP_BOARDS } from "./row-group.js";

type Struct = Parameters<typeof serializeTCompactProtocol>[1];

/** It opens and closes a file. */
export const MARK = new TextEncoder().encode("PAR1");

const THRIFT = { true: 1, byte: 3, struct: 12, longList: 15 };
const TYPE = { int32: 1, int64: 2 };
const CONVERTED_TYPE = { 8: 15, 16: 16, 64: 18 };
const ENCODING = { plain: 0, delta: 5, dictionary: 8 };
const [REQUIRED, UNCOMPRESSED] = [0, 0];

/** What the footer says of a group. */
export interface GroupEntry {
  /** Its place in the file. */
  start: number;
  count: number;
  sizes: ColumnSizes;
  firstIndex: number;
  firstBoard: ArrayLike<number>;
  lastBoard: ArrayLike<number>;
}

const serialize = (struct: Struct): Uint8Array =>
  bytesOf((writer) => serializeTCompactProtocol(writer, struct));

/** A file's size is asked for often, and these parts of it depend on its columns alone. */
const footers = new Map<string, Footer>();

export function footerOf(n: number, hasIndex: boolean): Footer {
  const key = `${n} ${hasIndex}`;
  if (!footers.has(key)) footers.set(key, new Footer(n, hasIndex));
  return footers.get(key)!;
}

class Footer {
  readonly entryBytes: number;
  readonly #schema: Uint8Array;
  readonly #orders: Uint8Array;

  constructor(
    private readonly n: number,
    private readonly hasIndex: boolean,
  ) {
    const names = fieldNames(n, hasIndex);
    const root = { field_4: "board", field_5: names.length };
    const schema = [root, ...names.map((name) => schemaElement(name, n))];
    // The struct goes on, so its closing byte is left out.
    this.#schema = serialize({ field_1: 1, field_2: schema }).subarray(0, -1);
    // Thrift numbers a field from the one before. These are created_by and column_orders, 6 and 7.
    this.#orders = serialize({ field_2: "queenside", field_3: names.map(() => ({ field_1: {} })) });
    const [board, sizes] = [new Uint8Array(n), { index: 1, row: 1, dictionary: 1 }];
    const anyGroup = { start: 1, count: 1, sizes, firstIndex: 0 };
    this.entryBytes = this.entry({ ...anyGroup, firstBoard: board, lastBoard: board }).length;
  }

  /** The schema, num_rows, and the length of the list of entries. */
  start(boardCount: number): Uint8Array {
    const groups = Math.ceil(boardCount / GROUP_BOARDS);
    return bytesOf((writer) => {
      writer.appendBytes(this.#schema);
      // Fields 3 and 4, up to the length of the empty list.
      writer.appendBytes(serialize({ field_1: BigInt(boardCount), field_2: [] }).subarray(0, -2));
      writer.appendUint8((Math.min(groups, THRIFT.longList) << 4) | THRIFT.struct);
      if (groups >= THRIFT.longList) writer.appendVarInt(groups);
    });
  }

  entry(group: GroupEntry): Uint8Array {
    const { start, count, sizes } = group;
    const rows = rowColumns(group, this.n);
    return serialize({
      field_1: (this.hasIndex ? [indexColumn(group), ...rows] : rows).map((metadata) => ({
        field_2: 0n, // file_offset, which the format has given up
        field_3: metadata,
      })),
      field_2: BigInt(sizes.index + this.n * sizes.row),
      field_3: BigInt(count),
      field_5: BigInt(start),
    });
  }

  end(boardCount: number): Uint8Array {
    const entries = Math.ceil(boardCount / GROUP_BOARDS) * this.entryBytes;
    return bytesOf((writer) => {
      writer.appendBytes(this.#orders);
      writer.appendUint32(this.start(boardCount).length + entries + this.#orders.length);
      writer.appendBytes(MARK);
    });
  }
}

/** Rows are signed, so that subtracting one from another gives a diagonal. */
function schemaElement(name: string, n: number): Struct {
  const bits = name === "index" ? 64 : n <= 128 ? 8 : 16;
  const intType = new ThriftStruct([
    [1, THRIFT.byte, bits],
    [2, THRIFT.true, true],
  ]);
  return {
    field_1: bits === 64 ? TYPE.int64 : TYPE.int32,
    field_3: REQUIRED,
    field_4: name,
    field_6: CONVERTED_TYPE[bits],
    field_10: { field_10: intType },
  };
}

function indexColumn({ start, count, sizes, firstIndex }: GroupEntry): Struct {
  const int64 = (value: number) => bytesOf((writer) => writer.appendInt64(BigInt(value)));
  return {
    field_1: TYPE.int64,
    field_2: [ENCODING.delta],
    ...extent("index", count, sizes.index),
    field_9: BigInt(start),
    field_12: statistics(int64(firstIndex), int64(firstIndex + count - 1), true),
  };
}

/**
 * Boards are sorted, so the first and the last bound every row down to the first in which they
 * differ. Below that, only reading them all would tell more than the board's edges do.
 */
function rowColumns(group: GroupEntry, n: number): Struct[] {
  const { count, sizes, firstBoard, lastBoard } = group;
  const int32 = (value: number) => bytesOf((writer) => writer.appendInt32(value));
  let isExact = true;
  return fieldNames(n, false).map((name, row) => {
    isExact &&= row === 0 || firstBoard[row - 1] === lastBoard[row - 1];
    const [min, max] = isExact ? [firstBoard[row], lastBoard[row]] : [0, n - 1];
    const start = group.start + sizes.index + row * sizes.row;
    return {
      field_1: TYPE.int32,
      field_2: [ENCODING.plain, ENCODING.dictionary],
      ...extent(name, count, sizes.row),
      field_9: BigInt(start + sizes.dictionary),
      field_11: BigInt(start),
      field_12: statistics(int32(min), int32(max), isExact),
    };
  });
}

/** path_in_schema, codec, num_values, and the bytes before and after compression. */
function extent(name: string, count: number, bytes: number): Struct {
  return {
    field_3: [name],
    field_4: UNCOMPRESSED,
    field_5: BigInt(count),
    field_6: BigInt(bytes),
    field_7: BigInt(bytes),
  };
}

/** null_count, max_value, min_value, and whether some board has each of those. */
function statistics(min: Uint8Array, max: Uint8Array, isExact: boolean): Struct {
  return { field_3: 0n, field_5: max, field_6: min, field_7: isExact, field_8: isExact };
}
