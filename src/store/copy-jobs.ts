// Copies every job from one database to another. Both must have had this release's migrations.

import pg from "pg";
import { QueensideError } from "../queens/errors.js";
import type { DatabaseConfig } from "./database.js";

/** Parents first. */
const TABLES = ["Job", "JobRequest", "Shard", "Chunk"] as const;
const BATCH_ROWS = 100;

export type RowCounts = Record<(typeof TABLES)[number], number>;

/** Rows travel as JSON text, which Postgres writes and reads, so that no number loses a digit. */
async function copyTable(source: pg.Client, target: pg.Client, table: string): Promise<number> {
  await source.query(
    `DECLARE batches CURSOR FOR SELECT to_json(t)::text AS json FROM "${table}" t`,
  );
  let count = 0;
  for (;;) {
    const { rows } = await source.query<{ json: string }>(`FETCH ${BATCH_ROWS} FROM batches`);
    if (rows.length === 0) break;
    await target.query(
      `INSERT INTO "${table}" SELECT * FROM json_populate_recordset(NULL::"${table}", $1)`,
      [`[${rows.map(({ json }) => json).join()}]`],
    );
    count += rows.length;
  }
  await source.query("CLOSE batches");
  return count;
}

async function copyTables(source: pg.Client, target: pg.Client): Promise<RowCounts> {
  await source.query("BEGIN READ ONLY");
  await target.query(
    `BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0; LOCK "Job" IN EXCLUSIVE MODE`,
  );
  if ((await target.query(`SELECT FROM "Job" LIMIT 1`)).rowCount) {
    throw new QueensideError(
      "BAD_USER_INPUT",
      "The target database has jobs. Copy to an empty one.",
    );
  }
  const counts = { Job: 0, JobRequest: 0, Shard: 0, Chunk: 0 };
  for (const table of TABLES) counts[table] = await copyTable(source, target, table);
  await target.query(
    `SELECT setval(pg_get_serial_sequence('"Job"', 'serial'), max(serial)) FROM "Job"`,
  );
  await target.query("COMMIT");
  return counts;
}

/** All or nothing: the target gets one transaction. Ids and the order of jobs are kept. */
export async function copyJobs(from: DatabaseConfig, to: DatabaseConfig): Promise<RowCounts> {
  // A broken connection also fails the query in flight, which is how it is reported.
  const [source, target] = [from, to].map((config) => new pg.Client(config).on("error", () => {}));
  try {
    await source.connect();
    await target.connect();
    return await copyTables(source, target);
  } finally {
    await Promise.all([source.end(), target.end()]);
  }
}
