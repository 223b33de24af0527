// A checksum is the first 64 bits of a SHA-256, which Postgres can also work out with no extension,
// as a migration and a commit must. commit-shard.sql has the same definitions. Numbers are big-endian.

import { hash } from "node:crypto";
import type { Chunk, Shard } from "../../engine/solver/shard.js";
import type { Job as JobRow } from "./generated/client.js";

type Content = Omit<Chunk, "boardCount"> & { boardCount: number | bigint };

/** What a job is, and what it has found. */
export type JobContent = Pick<JobRow, "id" | "kind" | "problem" | "problemKey" | "n" | "mirrored"> &
  Pick<JobRow, "countScale" | "scaledCount" | "progress" | "readable" | "tallies" | "board">;

function digestOf(data: string | Buffer): bigint {
  return BigInt.asIntN(64, BigInt(`0x${hash("sha256", data, "hex").slice(0, 16)}`));
}

const bytesOfId = (id: string): Buffer => Buffer.from(id.replaceAll("-", ""), "hex");
const lengthOf = ({ length }: Uint8Array): Uint8Array => Uint8Array.of(length >> 8, length);

/** A chunk's first index is known only later, so it is joined by exclusive or. 0 stands for none. */
export function checksumOf(jobId: string, chunk: Content, firstIndex = 0n): bigint {
  const { start, data } = chunk;
  const numbers = Buffer.alloc(10);
  numbers.writeInt16BE(chunk.encoding);
  numbers.writeBigInt64BE(BigInt(chunk.boardCount), 2);
  const bytes = Buffer.concat([bytesOfId(jobId), numbers, lengthOf(start), start, data]);
  return digestOf(bytes) ^ firstIndex;
}

export function jobChecksum(job: JobContent): bigint {
  const what = [job.id, job.kind, job.problemKey, job.n, job.mirrored, job.countScale];
  const found = [job.scaledCount, job.progress === 1, job.readable, job.tallies, job.board];
  return digestOf([...what, ...found, job.problem].join(" "));
}

/** A sum, so that a commit can take its own shard out. Each term has 32 bits, so it cannot overflow. */
export function shardsChecksum(shards: Shard[]): bigint {
  const termOf = ({ start, scope }: Shard): bigint =>
    digestOf(Buffer.concat([lengthOf(start), start, scope])) >> 32n;
  return shards.reduce((sum, shard) => sum + termOf(shard), 0n);
}
