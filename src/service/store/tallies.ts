// A job's tallies are read together. Each must match its checksum, and they must add up to the job's own.

import { type DamageSighting, markDamaged } from "./damage.js";
import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";
import type { Job } from "./job.js";

export interface ChunkTally {
  firstIndex: number;
  boardCount: number;
  /** The chunk's queens on each square, in reading order. */
  tally: Uint16Array;
}

interface Tallies extends DamageSighting {
  /** Of all chunks, end to end. */
  bytes: Uint8Array;
  firstIndexes: string | null;
  isTallied: boolean;
  isSound: boolean;
}

/** A query takes several times its result in memory, which the embedded database never gives back. */
const BOARDS_PER_QUERY = 4_000_000;

/** One row, since the driver would take longer over thousands than all the rest of a filter does. */
async function talliesFrom(
  database: Database,
  { id }: Job,
  from: number,
): Promise<Tallies | undefined> {
  const [row] = await database.queryPrepared<Tallies>(
    "tallies",
    Prisma.sql`
      SELECT id, repairs, count("firstIndex") = count(tally) AS "isTallied",
        coalesce(string_agg(tally, '' ORDER BY "firstIndex"), '') AS bytes,
        string_agg("firstIndex"::text, ',' ORDER BY "firstIndex") AS "firstIndexes",
        bool_and("tallyChecksum" IS NOT DISTINCT FROM checksum_of(uuid_send(id) || start || tally))
          AS "isSound"
      FROM "Job" LEFT JOIN "Chunk" ON "jobId" = id
        AND "firstIndex" >= ${from}::bigint AND "firstIndex" < ${from + BOARDS_PER_QUERY}::bigint
      WHERE id = ${id}::uuid AND progress = 1 GROUP BY id`,
  );
  return row;
}

/** Of each chunk of a finished job, in order. Null if any has none, or if the job has been deleted or restarted. */
export async function readTallies(database: Database, job: Job): Promise<ChunkTally[] | null> {
  const rows: Tallies[] = [];
  for (let from = 0; from < job.readable; from += BOARDS_PER_QUERY) {
    const row = await talliesFrom(database, job, from);
    if (!row?.isTallied || row.repairs !== job.repairs) return null;
    if (!row.isSound) throw await markDamaged(database, row, "a chunk's tally fails its checksum");
    rows.push(row);
  }
  if (rows.length === 0) return null;
  const { n } = job;
  const squares = n * n;
  const all = new Uint16Array(new Uint8Array(Buffer.concat(rows.map(({ bytes }) => bytes))).buffer);
  const sums = new Float64Array(squares);
  let end = 0;
  const chunks = Array.from({ length: all.length / squares }, (_, place) => {
    const tally = all.subarray(place * squares, (place + 1) * squares);
    for (let square = 0; square < squares; square++) sums[square] += tally[square];
    // Each board has one queen in the first row.
    const firstIndex = end;
    for (let column = 0; column < n; column++) end += tally[column];
    return { firstIndex, boardCount: end - firstIndex, tally };
  });
  const addsUp = sums.every((sum, square) => sum === Number(job.tallies[square]));
  const joinsUp =
    chunks.map(({ firstIndex }) => firstIndex).join() ===
    rows.flatMap(({ firstIndexes }) => firstIndexes ?? []).join();
  if (addsUp && joinsUp && end === Number(job.readable)) return chunks;
  throw await markDamaged(database, job, "its chunks' tallies do not add up to its own");
}
