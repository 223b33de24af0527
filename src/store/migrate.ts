/**
 * `prisma migrate deploy` without Prisma's native engine, which would be a download. The ledger
 * and the advisory lock are Prisma's own, so either can follow the other.
 */

import { createHash, randomUUID } from "node:crypto";
import fs from "node:fs";
import pg from "pg";
import { QueensideError } from "../queens/errors.js";

interface Migration {
  name: string;
  sql: string;
}

const MIGRATIONS = new URL("../../prisma/migrations/", import.meta.url);
const PRISMA_LOCK = 72707369;

const CREATE_LEDGER = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

const READ_LEDGER = `
  SELECT migration_name AS name, checksum FROM _prisma_migrations
  WHERE finished_at IS NOT NULL AND rolled_back_at IS NULL`;

const ADD_TO_LEDGER = `
  INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
  VALUES ($1, $2, $3, now(), 1)`;

const digest = (text: string): string => createHash("sha256").update(text).digest("hex");

/** A checkout's line endings do not matter. Prisma records the digest of either kind. */
const checksums = (sql: string): string[] =>
  ["\n", "\r\n"].map((ending) => digest(sql.replace(/\r?\n/g, ending)));

function readMigrations(folder: URL): Migration[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort()
    .map((name) => ({
      name,
      sql: fs.readFileSync(new URL(`${name}/migration.sql`, folder), "utf8"),
    }));
}

async function findPending(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(READ_LEDGER);
  for (const { name, checksum } of applied) {
    const migration = migrations.find((known) => known.name === name);
    if (!migration) {
      throw new QueensideError(
        "UNAVAILABLE",
        `A newer release has migrated this database (${name}). Upgrade Queenside to use it.`,
      );
    }
    if (!checksums(migration.sql).includes(checksum)) {
      throw new QueensideError(
        "UNAVAILABLE",
        `The migration ${name} was edited after this database applied it. Restore the original.`,
      );
    }
  }
  return migrations.filter(({ name }) => !applied.some((row) => row.name === name));
}

/** Each migration commits by itself: a new enum value cannot be used before it has. */
async function apply(client: pg.Client, { name, sql }: Migration): Promise<void> {
  try {
    await client.query("BEGIN");
    await client.query(sql);
    await client.query(ADD_TO_LEDGER, [randomUUID(), checksums(sql)[0], name]);
    await client.query("COMMIT");
  } catch (cause) {
    throw new Error(`The migration ${name} failed: ${(cause as Error).message}`, { cause });
  }
}

/** Applies the migrations that a database lacks. Any number of processes may do so at once. */
export async function migrate(config: pg.PoolConfig, folder: URL = MIGRATIONS): Promise<void> {
  const migrations = readMigrations(folder);
  // A broken connection also fails the query in flight, which is how it is reported.
  const client = new pg.Client(config).on("error", () => {});
  await client.connect();
  try {
    // Limits meant for requests must not cut short a long migration, or the wait for one.
    await client.query("SET statement_timeout = 0; SET lock_timeout = 0");
    await client.query("SELECT pg_advisory_lock($1)", [PRISMA_LOCK]);
    await client.query(CREATE_LEDGER);
    for (const migration of await findPending(client, migrations)) await apply(client, migration);
  } finally {
    // Releases the lock, and rolls back a migration that failed.
    await client.end();
  }
}
