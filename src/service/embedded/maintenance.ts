/**
 * Stands in for autovacuum and the checkpointer, which PGlite lacks. It is an ordinary client, so
 * each statement waits its turn between transactions, and none holds the session for long.
 */

import pg from "pg";
import { Loop } from "../threads/loop.js";

/** How much must have been written to the log for each duty to be worth its pause. */
const VACUUM_AFTER_BYTES = 512 * 1024;
const CHECKPOINT_AFTER_BYTES = 8 * 1024 * 1024;

/** Autovacuum's rules, with a lower share of dead rows so that each pass is shorter. */
const CHORES = `
  SELECT 'VACUUM ' || oid::regclass AS sql FROM pg_class
  WHERE relkind IN ('r', 't') AND (
    pg_stat_get_dead_tuples(oid) > 50 + 0.05 * reltuples OR age(relfrozenxid) > 200000000)
  UNION ALL
  SELECT 'ANALYZE ' || oid::regclass FROM pg_class
  WHERE relkind = 'r' AND relname <> 'pg_statistic'
    AND pg_stat_get_mod_since_analyze(oid) > 50 + 0.1 * reltuples`;

/**
 * A read of a table with no visibility map may have to make one, which fails on a full disk. VACUUM
 * makes it while there is room. Numbers below 16384 are Postgres's own tables.
 */
const MISSING_MAPS = `
  SELECT 'VACUUM (TRUNCATE false) ' || oid::regclass AS sql FROM pg_class
  WHERE oid >= 16384 AND relkind IN ('r', 't')
    AND pg_relation_size(oid) > 0 AND pg_relation_size(oid, 'vm') = 0`;

/** Also brings up to date the counts of dead rows, which Postgres publishes lazily. */
const LOG_POSITIONS = `
  SELECT pg_stat_force_next_flush(),
    (pg_current_wal_insert_lsn() - '0/0')::float8 AS written,
    (redo_lsn - '0/0')::float8 AS checkpointed
  FROM pg_control_checkpoint()`;

export interface MaintenanceOptions {
  intervalMs: number;
  onWarning?: (message: string) => void;
}

/** Runs until the returned function is called. */
export function startMaintenance(
  config: pg.PoolConfig,
  { intervalMs, onWarning }: MaintenanceOptions,
): () => void {
  // The connection breaks only when the database stops, which is reported elsewhere.
  const pool = new pg.Pool({ ...config, max: 1, idleTimeoutMillis: 0 }).on("error", () => {});
  let vacuumed = 0;

  async function runAll(statements: string): Promise<void> {
    const { rows } = await pool.query<{ sql: string }>(statements);
    for (const { sql } of rows) await pool.query(sql);
  }

  async function pass(): Promise<void> {
    await runAll(MISSING_MAPS);
    const positions = await pool.query<{ written: number; checkpointed: number }>(LOG_POSITIONS);
    const [{ written, checkpointed }] = positions.rows;
    if (written - checkpointed >= CHECKPOINT_AFTER_BYTES) await pool.query("CHECKPOINT");
    if (written - vacuumed < VACUUM_AFTER_BYTES) return;
    vacuumed = written;
    await runAll(CHORES);
  }

  const loop = new Loop(pass, {
    everyMs: intervalMs,
    onError: (error) =>
      onWarning?.(`Maintenance of the database failed: ${(error as Error).message}`),
  });
  return () => void loop.stop().then(async () => pool.ending || (await pool.end()));
}
