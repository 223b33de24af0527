// From the addresses in the settings to a database that is up to date and takes writes.

import { badInput } from "../../engine/queens/errors.js";
import { configFromUrl, type DatabaseConfig, withConnection } from "./connection.js";
import { Database } from "./database.js";
import { migrate } from "./migrate.js";
import { requireSameDatabase, routeTo } from "./pooler.js";
import { usingAddress, usingSession } from "./remedies.js";
import { LEAST_POSTGRES, requirePostgres } from "./version.js";

/** Without a pooler, DIRECT_URL is not needed, and may well be another program's. */
async function findDirect(
  config: DatabaseConfig,
  directUrl?: string,
): Promise<DatabaseConfig | undefined> {
  const route = await usingAddress(config, "DATABASE_URL", routeTo);
  if (route === "direct" || (route === "session pooler" && !directUrl)) return undefined;
  if (!directUrl) {
    throw badInput(
      "DATABASE_URL leads to a pooler in transaction mode. Set DIRECT_URL to an address of the same database with no pooler, or with one in session mode.",
    );
  }
  const direct = configFromUrl(directUrl, "DIRECT_URL");
  if (direct.schema && direct.schema !== config.schema) {
    throw badInput("DIRECT_URL names a schema that DATABASE_URL does not. Give both the same one.");
  }
  if ((await usingAddress(direct, "DIRECT_URL", routeTo)) === "transaction pooler") {
    throw badInput(
      "DIRECT_URL leads to a pooler in transaction mode. Use an address with no pooler, or with one in session mode.",
    );
  }
  await requireSameDatabase(config, direct);
  return direct;
}

const checkVersion = (config: DatabaseConfig): Promise<void> =>
  withConnection(config, (client) =>
    requirePostgres(client, { least: LEAST_POSTGRES, user: "Queenside" }),
  );

async function proveWritable(config: DatabaseConfig): Promise<void> {
  const database = new Database(config, 1);
  await database.ping().finally(() => database.close());
}

/** Migrates the database, or says in one line why it cannot be used and what to do. */
export async function openPostgres(
  asked: DatabaseConfig,
  directUrl?: string,
): Promise<DatabaseConfig> {
  await usingAddress(asked, "DATABASE_URL", checkVersion);
  const routed = { ...asked, direct: await findDirect(asked, directUrl) };
  const config = { ...routed, schema: await usingSession(routed, migrate) };
  await usingAddress(config, "DATABASE_URL", proveWritable);
  return config;
}
