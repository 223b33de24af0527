// Every statement runs under the same settings, whatever the server, the role or the address has
// set. So SQL may use unqualified names, and take times to be in UTC.

import pg from "pg";
import { type DatabaseConfig, schemaOf } from "./connection.js";
import { newestMigration } from "./migrate.js";

export type SessionSettings = Record<string, string>;

/** The only settings that matter on the embedded database. */
const EMBEDDED_DEFAULTS: SessionSettings = {
  TimeZone: "UTC",
  synchronous_commit: "on",
};

const setAll = (settings: SessionSettings, scope: "SESSION" | "LOCAL"): string =>
  Object.entries(settings)
    .map(([name, value]) => `SET ${scope} ${name} = ${pg.escapeLiteral(value)}`)
    .join("; ");

export function settingsOf(config: DatabaseConfig): SessionSettings {
  return {
    search_path: schemaOf(config),
    // Prisma's adapter sends times with no offset, and drops the offset of those that it reads.
    TimeZone: "UTC",
    DateStyle: "ISO",
    extra_float_digits: "1",
    default_transaction_isolation: "read committed",
    // Our statements are short, and compiling one takes about 100 ms each time that it runs.
    jit: "off",
    // Frees a job's row from a process that froze, or whose machine vanished, inside a commit.
    idle_in_transaction_session_timeout: "10s",
    // A trigger refuses our writes once the ledger has a later migration.
    "queenside.newest_migration": newestMigration(),
  };
}

/** The config of a pool whose connections are sessions of their own, each with these settings. */
export function withSettings(config: DatabaseConfig, settings: SessionSettings): pg.PoolConfig {
  // The embedded database's connections share a session, and keep only their startup settings.
  if (config.stream) {
    const options = Object.entries(EMBEDDED_DEFAULTS).map(
      ([name, value]) => `-c ${name}=${settings[name] ?? value}`,
    );
    return { ...config, options: options.join(" ") };
  }
  const onConnect = (client: pg.ClientBase): unknown => client.query(setAll(settings, "SESSION"));
  return { ...config, onConnect };
}

/** SQL that gives a transaction the settings, and leaves none to the session's next user. */
export const localSettingsOf = (config: DatabaseConfig): string =>
  `SET TRANSACTION ISOLATION LEVEL READ COMMITTED; ${setAll(settingsOf(config), "LOCAL")}`;

/** For a pooler that shares sessions: a lone statement gets a transaction, to hold its settings. */
export class SharedSessionPool extends pg.Pool {
  readonly #begin: string;

  constructor(config: DatabaseConfig) {
    super(config);
    this.#begin = `BEGIN; ${localSettingsOf(config)}`;
  }

  // Prisma uses this one of the driver's many signatures.
  override query = (async (statement: pg.QueryConfig) => {
    const client = await this.connect();
    let isBroken = false;
    try {
      await client.query(this.#begin);
      const result = await client.query(statement);
      await client.query("COMMIT");
      return result;
    } catch (error) {
      await client.query("ROLLBACK").catch(() => (isBroken = true));
      throw error;
    } finally {
      client.release(isBroken);
    }
  }) as pg.Pool["query"];
}
