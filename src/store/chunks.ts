import { compareBoards } from "../queens/board.js";
import type { Chunk } from "../solver/shard.js";
import type { Client, Database } from "./database.js";
import { type Chunk as ChunkRow, Prisma } from "./generated/client.js";
import type { Job } from "./job.js";

/** A chunk that has its place in the list. */
export interface PlacedChunk extends Chunk {
  firstIndex: number;
}

/** Later than any prefix, since no column reaches 255. */
const END_OF_LIST = Uint8Array.of(255);

/**
 * Adds a finished shard's chunks. Every chunk before the first unfinished shard has its index, and
 * the others wait for theirs. Returns how many boards are readable now.
 */
export async function appendChunks(
  client: Client,
  job: Pick<Job, "id" | "readable">,
  shard: { start: Uint8Array; chunks: Chunk[] },
  unfinished: Uint8Array = END_OF_LIST,
): Promise<bigint> {
  const wasFirst = compareBoards(shard.start, unfinished) < 0;
  let readable = job.readable;
  const place = (boardCount: number | bigint): bigint => {
    readable += BigInt(boardCount);
    return readable - BigInt(boardCount);
  };
  const firstIndexes = shard.chunks.map(({ boardCount }) => (wasFirst ? place(boardCount) : null));
  await insertChunks(client, job.id, shard.chunks, firstIndexes);
  if (!wasFirst) return readable;

  const isWaiting = Prisma.sql`
    "jobId" = ${job.id}::uuid AND "firstIndex" IS NULL AND start < ${unfinished}`;
  const waiting = await client.$queryRaw<Pick<ChunkRow, "start" | "boardCount">[]>`
    SELECT start, "boardCount" FROM "Chunk" WHERE ${isWaiting} ORDER BY start`;
  if (waiting.length === 0) return readable;
  const starts = waiting.map(({ start }) => start);
  const indexes = waiting.map(({ boardCount }) => place(boardCount));
  // A binary search in place of a join, which stale statistics would turn into a quadratic one.
  await client.$executeRaw`
    UPDATE "Chunk" SET "firstIndex" = (${indexes}::bigint[])[width_bucket(start, ${starts}::bytea[])]
    WHERE ${isWaiting}`;
  return readable;
}

/**
 * The data travels as one value, which Postgres cuts up. `createMany` would take four times as long,
 * on the thread that answers requests: it passes every byte through Prisma's query compiler.
 */
async function insertChunks(
  client: Client,
  jobId: string,
  chunks: Chunk[],
  firstIndexes: (bigint | null)[],
): Promise<void> {
  if (chunks.length === 0) return;
  const data = Buffer.concat(chunks.map((chunk) => chunk.data));
  await client.$executeRaw`
    INSERT INTO "Chunk" ("jobId", start, "firstIndex", "boardCount", encoding, data)
    SELECT ${jobId}::uuid, start, "firstIndex", "boardCount", encoding,
      substring(${data}::bytea FROM (sum(size) OVER (ORDER BY place) - size + 1)::int FOR size)
    FROM unnest(
      ${chunks.map(({ start }) => start)}::bytea[],
      ${firstIndexes}::bigint[],
      ${chunks.map(({ boardCount }) => boardCount)}::bigint[],
      ${chunks.map(({ encoding }) => encoding)}::smallint[],
      ${chunks.map((chunk) => chunk.data.length)}::int[]
    ) WITH ORDINALITY AS chunk (start, "firstIndex", "boardCount", encoding, size, place)`;
}

/** The chunks that hold the boards from index `from` up to `to`, in order. */
export async function chunksBetween(
  database: Database,
  jobId: string,
  from: number,
  to: number,
): Promise<PlacedChunk[]> {
  const rows = await database.query(
    (client) => client.$queryRaw<ChunkRow[]>`
      SELECT start, "firstIndex", "boardCount", encoding, data FROM "Chunk"
      WHERE "jobId" = ${jobId}::uuid AND "firstIndex" < ${to}::bigint AND "firstIndex" >= (
        SELECT max("firstIndex") FROM "Chunk"
        WHERE "jobId" = ${jobId}::uuid AND "firstIndex" <= ${from}::bigint
      )
      ORDER BY "firstIndex"`,
  );
  return rows.map(toPlacedChunk);
}

/** The only readable chunk that can hold this board. */
export async function chunkAround(
  database: Database,
  jobId: string,
  board: Uint8Array,
): Promise<PlacedChunk | undefined> {
  const [row] = await database.query(
    (client) => client.$queryRaw<ChunkRow[]>`
      SELECT start, "firstIndex", "boardCount", encoding, data FROM "Chunk"
      WHERE "jobId" = ${jobId}::uuid AND start <= ${board} AND "firstIndex" IS NOT NULL
      ORDER BY start DESC LIMIT 1`,
  );
  return row && toPlacedChunk(row);
}

function toPlacedChunk({ start, firstIndex, boardCount, encoding, data }: ChunkRow): PlacedChunk {
  return { start, firstIndex: Number(firstIndex), boardCount: Number(boardCount), encoding, data };
}
