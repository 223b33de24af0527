/**
 * `prisma migrate deploy` without Prisma's native engine, which would be a download. The ledger
 * and the advisory lock are Prisma's own, so either can follow the other.
 */

import { hash, randomUUID } from "node:crypto";
import fs from "node:fs";
import type pg from "pg";
import { QueensideError } from "../../engine/queens/errors.js";
import { type DatabaseConfig, sessionConfigOf, withConnection } from "./connection.js";
import { requireNoApiRights, revokeApiRights } from "./exposure.js";
import { enterSchema } from "./schema-choice.js";

interface Migration {
  name: string;
  sql: string;
}

const MIGRATIONS = new URL("../../../prisma/migrations/", import.meta.url);
const PRISMA_LOCK = 72707369;

/** Prisma names a migration by its time, and we by a number. */
const OTHER_APPS_NAME = /^\d{14}_/;
const OWN_SCHEMA = "add ?schema=queenside to DATABASE_URL, to give Queenside a schema of its own";

export class NewerReleaseError extends QueensideError {
  constructor(migration: string) {
    super(
      "UNAVAILABLE",
      `A newer release has migrated this database (${migration}). Upgrade Queenside to use it.`,
    );
  }
}

const CREATE_LEDGER = `
  CREATE TABLE _prisma_migrations (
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

/** A checkout's line endings do not matter. Prisma records the digest of either kind. */
const checksums = (sql: string): string[] =>
  ["\n", "\r\n"].map((ending) => hash("sha256", sql.replace(/\r?\n/g, ending)));

function namesIn(folder: URL): string[] {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort();
}

export const newestMigration = (): string => namesIn(MIGRATIONS).at(-1)!;

function readMigrations(folder: URL): Migration[] {
  return namesIn(folder).map((name) => ({
    name,
    sql: fs.readFileSync(new URL(`${name}/migration.sql`, folder), "utf8"),
  }));
}

async function findPending(client: pg.Client, migrations: Migration[]): Promise<Migration[]> {
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(READ_LEDGER);
  if (applied.length > 0 && !applied.some(({ name }) => name === migrations[0].name)) {
    throw new QueensideError(
      "UNAVAILABLE",
      `Another Prisma app has migrated this schema (${applied[0].name}): ${OWN_SCHEMA}.`,
    );
  }
  for (const { name, checksum } of applied.filter(({ name }) => !OTHER_APPS_NAME.test(name))) {
    const migration = migrations.find((known) => known.name === name);
    if (!migration) throw new NewerReleaseError(name);
    if (!checksums(migration.sql).includes(checksum)) {
      throw new QueensideError(
        "UNAVAILABLE",
        `The migration ${name} was edited after this database applied it. Restore the original. If it is another app's, ${OWN_SCHEMA}.`,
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
    // Before the commit, so that a new table is never open.
    await revokeApiRights(client, { onlyNew: true });
    await client.query(ADD_TO_LEDGER, [randomUUID(), checksums(sql)[0], name]);
    await client.query("COMMIT");
  } catch (cause) {
    throw new Error(`The migration ${name} failed: ${(cause as Error).message}`, { cause });
  }
}

/**
 * Applies the migrations that a database lacks, and returns the schema that has its tables. Any
 * number of processes may do so at once.
 */
export function migrate(config: DatabaseConfig, folder: URL = MIGRATIONS): Promise<string> {
  const migrations = readMigrations(folder);
  // The session keeps the server's time zone, from which one migration corrects stored times.
  return withConnection(sessionConfigOf(config), async (client) => {
    // Limits meant for requests must not cut short a long migration, or the wait for one.
    await client.query("SET statement_timeout = 0; SET lock_timeout = 0");
    await client.query("SELECT pg_advisory_lock($1)", [PRISMA_LOCK]);
    const schema = await enterSchema(client, config.schema);
    // IF NOT EXISTS would ask for the right to create it even where it exists.
    const { rowCount } = await client.query(
      "SELECT WHERE to_regclass('_prisma_migrations') NOTNULL",
    );
    if (!rowCount) await client.query(CREATE_LEDGER);
    for (const migration of await findPending(client, migrations)) await apply(client, migration);
    await requireNoApiRights(client);
    return schema;
  });
}
