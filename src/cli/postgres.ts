import { Refusal } from "../queens/refusal.js";
import { configFromUrl, type DatabaseConfig } from "../store/database.js";
import { migrate } from "../store/migrate.js";
import { causeOf } from "./failure.js";

/** Brings the database at DATABASE_URL up to date, or says why it cannot be used. */
export async function openPostgres(url: string): Promise<DatabaseConfig> {
  const config = configFromUrl(url);
  await migrate(config).catch((cause: unknown) => {
    if (cause instanceof Refusal) throw cause;
    throw new Error(`Cannot use the database at DATABASE_URL: ${causeOf(cause)}`, { cause });
  });
  return config;
}
