import type { Chunk } from "../solver/shard.js";
import type { Client, Database } from "./database.js";
import type { Chunk as ChunkRow } from "./generated/client.js";
import { hasBoards, type Job } from "./job.js";
import { asBytes } from "./shards.js";

/** A chunk that has its place in the list. */
export interface PlacedChunk extends Chunk {
  firstIndex: number;
}

/** Later than any prefix, since no column reaches 255. */
const END_OF_LIST = Uint8Array.of(255);

/**
 * Adds a shard's chunks, then numbers every chunk that lies before the first unfinished shard.
 * Returns how many boards are readable now.
 */
export async function appendChunks(
  client: Client,
  job: Pick<Job, "id" | "kind" | "readable">,
  chunks: Chunk[],
  unfinished: Uint8Array = END_OF_LIST,
): Promise<bigint> {
  if (!hasBoards(job)) return job.readable;
  await client.chunk.createMany({
    data: chunks.map(({ start, encoding, boardCount, data }) => ({
      jobId: job.id,
      start: asBytes(start),
      encoding,
      boardCount,
      data: asBytes(data),
    })),
  });
  const [{ placed }] = await client.$queryRaw<{ placed: bigint }[]>`
    WITH waiting AS (
      SELECT start, sum("boardCount") OVER (ORDER BY start) - "boardCount" AS "boardsBefore"
      FROM "Chunk" WHERE "jobId" = ${job.id}::uuid AND "firstIndex" IS NULL AND start < ${unfinished}
    ), numbered AS (
      UPDATE "Chunk" AS chunk SET "firstIndex" = ${job.readable}::bigint + "boardsBefore"
      FROM waiting
      WHERE "jobId" = ${job.id}::uuid AND "firstIndex" IS NULL AND chunk.start = waiting.start
      RETURNING "boardCount"
    )
    SELECT coalesce(sum("boardCount"), 0)::bigint AS placed FROM numbered`;
  return job.readable + placed;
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
