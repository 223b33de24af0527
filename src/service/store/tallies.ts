// A job's tallies are read together. Each must match its checksum, and they must add up to the job's own.

import type { Chunk } from "../../engine/solver/shard.js";
import { tallyChecksum } from "./checksum.js";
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

type TallyRow = DamageSighting &
  Pick<Chunk, "start" | "tally"> & { firstIndex: string; checksum: string | null };

/** Of each chunk of a finished job, in order. Null if any has none, or if the job has been deleted or restarted. */
export async function readTallies(database: Database, job: Job): Promise<ChunkTally[] | null> {
  const rows = await database.queryPrepared<TallyRow>(
    "tallies",
    Prisma.sql`
      SELECT id, repairs, start, "firstIndex", tally, "tallyChecksum" AS checksum
      FROM "Job" JOIN "Chunk" ON "jobId" = id WHERE id = ${job.id}::uuid AND progress = 1
      ORDER BY "firstIndex"`,
  );
  if (rows.length === 0 || rows.some(({ tally }) => !tally)) return null;
  const altered = rows.find(
    ({ start, tally, checksum }) => String(tallyChecksum(job.id, start, tally!)) !== checksum,
  );
  if (altered) throw await markDamaged(database, altered, "a chunk's tally fails its checksum");
  const { n } = job;
  const squares = n * n;
  const all = new Uint16Array(squares * rows.length);
  const bytes = new Uint8Array(all.buffer);
  const sums = new Float64Array(squares);
  let end = 0;
  const chunks = rows.map((row, place) => {
    bytes.set(row.tally!.subarray(0, 2 * squares), 2 * squares * place);
    const tally = all.subarray(place * squares, (place + 1) * squares);
    for (let square = 0; square < squares; square++) sums[square] += tally[square];
    // Each board has one queen in the first row.
    const firstIndex = end;
    for (let column = 0; column < n; column++) end += tally[column];
    return { firstIndex, boardCount: end - firstIndex, tally };
  });
  const addsUp = sums.every((sum, square) => sum === Number(job.tallies[square]));
  const joinsUp = chunks.every(
    ({ firstIndex }, place) => String(firstIndex) === rows[place].firstIndex,
  );
  if (addsUp && joinsUp && end === Number(job.readable)) return chunks;
  throw await markDamaged(database, rows[0], "its chunks' tallies do not add up to its own");
}
