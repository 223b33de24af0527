// Copies every job from the embedded database to another. Both must have had this release's migrations.

import pg from "pg";
import { badInput } from "../../engine/queens/errors.js";
import { type DatabaseConfig, schemaOf, sessionConfigOf, withConnection } from "./connection.js";

const BATCH_ROWS = 100;

/** Every table but the ledger, each after those that it refers to. */
const TABLES = `
  WITH RECURSIVE descent(relation, path) AS (
    SELECT oid, ARRAY[oid] FROM pg_class
    WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
    UNION ALL
    SELECT conrelid, path || conrelid FROM descent JOIN pg_constraint ON confrelid = relation
    WHERE conrelid <> ALL(path))
  SELECT relname AS name FROM descent JOIN pg_class ON oid = relation
  GROUP BY relname ORDER BY max(cardinality(path)), relname`;

const SEQUENCES = `
  SELECT quote_ident(sequencename) AS name, last_value AS value FROM pg_sequences
  WHERE schemaname = 'public' AND last_value IS NOT NULL`;

/** By the table's name. */
export type RowCounts = Record<string, number>;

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
  await target.query(`BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0;
    SET LOCAL statement_timeout = 0; LOCK "Job" IN EXCLUSIVE MODE`);
  if ((await target.query(`SELECT FROM "Job" LIMIT 1`)).rowCount) {
    throw badInput("The target database has jobs. Copy to an empty one.");
  }
  const counts: RowCounts = {};
  for (const { name } of (await source.query<{ name: string }>(TABLES)).rows) {
    // A database with no jobs may still have rows about other things, which could clash.
    await target.query(`DELETE FROM "${name}"`);
    counts[name] = await copyTable(source, target, name);
  }
  const sequences = await source.query<{ name: string; value: string }>(SEQUENCES);
  for (const { name, value } of sequences.rows) {
    await target.query("SELECT setval($1, $2)", [name, value]);
  }
  await target.query("COMMIT");
  return counts;
}

/** All or nothing: the target gets one transaction. Ids and the order of jobs are kept. */
export function copyJobs(embedded: DatabaseConfig, to: DatabaseConfig): Promise<RowCounts> {
  return withConnection(embedded, (source) =>
    withConnection(sessionConfigOf(to), async (target) => {
      await target.query(`SET search_path = ${pg.escapeIdentifier(schemaOf(to))}`);
      return copyTables(source, target);
    }),
  );
}
