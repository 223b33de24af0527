// A chunk's checksum is the first 64 bits of a SHA-256, which Postgres can also work out with no
// extension, as a migration must. The digest covers, big-endian and in this order: the job's id (16
// bytes), the encoding (2), the number of boards (8), the length of `start` (2), `start`, and the
// data. The chunk's first index is known only later, so it is joined to that by exclusive or.

import { hash } from "node:crypto";
import type { Chunk } from "../../engine/solver/shard.js";

type Content = Omit<Chunk, "boardCount"> & { boardCount: number | bigint };

/** `firstIndex` is left out for a chunk that has none yet. */
export function checksumOf(jobId: string, chunk: Content, firstIndex = 0n): bigint {
  const header = Buffer.alloc(28);
  header.write(jobId.replaceAll("-", ""), "hex");
  header.writeInt16BE(chunk.encoding, 16);
  header.writeBigInt64BE(BigInt(chunk.boardCount), 18);
  header.writeUInt16BE(chunk.start.length, 26);
  const digest = hash("sha256", Buffer.concat([header, chunk.start, chunk.data]), "hex");
  return BigInt.asIntN(64, BigInt(`0x${digest.slice(0, 16)}`)) ^ firstIndex;
}
