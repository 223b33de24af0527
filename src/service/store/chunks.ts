// Reads chunks, and gives none that it cannot vouch for: each must match its checksum, and together
// they must leave no gap. One statement reads them with their job, so that the two always agree.

import { compareBoards } from "../../engine/queens/board.js";
import { QueensideError } from "../../engine/queens/errors.js";
import { withCommas } from "../../engine/queens/wording.js";
import type { Chunk } from "../../engine/solver/shard.js";
import { checksumOf } from "./checksum.js";
import { markDamaged } from "./damage.js";
import type { Database } from "./database.js";
import { type Job as JobRow, Prisma } from "./generated/client.js";
import { isSolved } from "./job.js";

/** A chunk that has its place in the list. */
export interface PlacedChunk extends Chunk {
  firstIndex: number;
}

type Totals = Pick<JobRow, "id" | "repairs" | "progress" | "mirrored"> &
  Record<"readable" | "scaledCount", string>;
type StoredChunk = Pick<Chunk, "start" | "encoding" | "data"> &
  Record<"firstIndex" | "boardCount" | "checksum", string>;

const endOf = ({ firstIndex, boardCount }: PlacedChunk): number => firstIndex + boardCount;

/** The chunks that hold the boards from index `from` up to `to`. None if the job is gone. */
export async function chunksBetween(
  database: Database,
  jobId: string,
  from: number,
  to: number,
): Promise<PlacedChunk[]> {
  const found = await readVerified(
    database,
    jobId,
    "chunksBetween",
    Prisma.sql`
      SELECT * FROM "Chunk"
      WHERE "jobId" = ${jobId}::uuid AND "firstIndex" < ${to}::bigint AND "firstIndex" >= (
        SELECT max("firstIndex") FROM "Chunk"
        WHERE "jobId" = ${jobId}::uuid AND "firstIndex" <= ${from}::bigint
      )`,
  );
  if (!found) return [];
  const { job, chunks } = found;
  if (to > Number(job.readable) && !isSolved(job)) throw new SolvingAgain(jobId);
  await requireJoined(database, job, chunks, from, Math.min(to, Number(job.readable)));
  return chunks;
}

/** The only readable chunk that can hold this board. */
export async function chunkAround(
  database: Database,
  jobId: string,
  board: Uint8Array,
): Promise<PlacedChunk | undefined> {
  const readable = Prisma.sql`
    SELECT * FROM "Chunk" WHERE "jobId" = ${jobId}::uuid AND "firstIndex" IS NOT NULL`;
  // The chunk after it shows that none is missing between the two.
  const found = await readVerified(
    database,
    jobId,
    "chunkAround",
    Prisma.sql`
      (${readable} AND start <= ${board} ORDER BY start DESC LIMIT 1)
      UNION ALL (${readable} AND start > ${board} ORDER BY start LIMIT 1)`,
  );
  if (!found) return undefined;
  const { job, chunks } = found;
  const around = chunks.find(({ start }) => compareBoards(start, board) <= 0);
  const next = chunks.find((chunk) => chunk !== around);
  const to = next ? endOf(next) : Number(job.readable);
  await requireJoined(database, job, chunks, around?.firstIndex ?? 0, to);
  return around;
}

/** The chunks that `selection` gives, in order. Null if there is no such job. */
async function readVerified(
  database: Database,
  jobId: string,
  statementName: string,
  selection: Prisma.Sql,
): Promise<{ job: Totals; chunks: PlacedChunk[] } | null> {
  const rows = await database.queryPrepared<Totals & StoredChunk>(
    statementName,
    Prisma.sql`
      SELECT id, repairs, readable, progress, mirrored, parts AS "scaledCount",
        start, "firstIndex", "boardCount", encoding, checksum, data
      FROM "Job" LEFT JOIN (${selection}) AS chunk ON true
      WHERE id = ${jobId}::uuid ORDER BY "firstIndex"`,
  );
  const [job] = rows;
  if (!job) return null;
  // A chunk that is lost while it waits for its index leaves no gap, but shifts all after it.
  const listed = BigInt(job.readable) * (job.mirrored ? 2n : 1n);
  if (isSolved(job) && listed !== BigInt(job.scaledCount)) {
    throw await markDamaged(database, job, "its chunks do not add up to its count");
  }
  // With no chunk, the join gives one row of nulls.
  const stored = rows.filter(({ start }) => start !== null);
  const altered = stored.find(
    (row) => checksumOf(jobId, toPlacedChunk(row), BigInt(row.firstIndex)) !== BigInt(row.checksum),
  );
  if (altered) {
    const fault = `the chunk at index ${withCommas(BigInt(altered.firstIndex))} fails its checksum`;
    throw await markDamaged(database, job, fault);
  }
  return { job, chunks: stored.map(toPlacedChunk) };
}

/** Throws unless the chunks hold each board from `from` up to `to`, and hold it once. */
async function requireJoined(
  database: Database,
  job: Totals,
  chunks: PlacedChunk[],
  from: number,
  to: number,
): Promise<void> {
  let reached = Math.min(chunks[0]?.firstIndex ?? from, from);
  let joined = 0;
  while (chunks[joined]?.firstIndex === reached) reached = endOf(chunks[joined++]);
  if (joined === chunks.length && reached >= to) return;
  const fault = `its chunks do not join up at index ${withCommas(reached)}`;
  throw await markDamaged(database, job, fault);
}

/** For a reader that began before a repair did. */
export class SolvingAgain extends QueensideError {
  constructor(jobId: string) {
    super(
      "NOT_SOLVED",
      `Job ${jobId} is being solved again, and has not reached these boards. Wait for it to end.`,
    );
  }
}

function toPlacedChunk(row: StoredChunk): PlacedChunk {
  const { start, firstIndex, boardCount, encoding, data } = row;
  return { start, firstIndex: Number(firstIndex), boardCount: Number(boardCount), encoding, data };
}
