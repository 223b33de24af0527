// Parquet writes a whole number in as few bytes as it needs, seven bits in each. Offsets and indexes
// grow along a file, so its parts would differ in length. Leading zeros give them all one length,
// and the place of any part then follows from its number.

import { ByteWriter } from "hyparquet-writer";

/** Enough for any safe integer. */
const WIDTH = 8;

export class FixedWidthWriter extends ByteWriter {
  /** Writes every positive 64-bit number at one width. */
  override appendZigZag(value: number | bigint): void {
    if (typeof value === "bigint" && value > 0) this.appendWide(value);
    else super.appendZigZag(value);
  }

  appendWide(value: bigint): void {
    for (let rest = value << 1n, left = WIDTH; left > 0; left--, rest >>= 7n) {
      this.appendUint8(Number(rest & 0x7fn) | (left > 1 ? 0x80 : 0));
    }
  }
}

export function bytesOf(write: (writer: FixedWidthWriter) => void, size = 64): Uint8Array {
  const writer = new FixedWidthWriter(size);
  write(writer);
  return writer.getBytes();
}
