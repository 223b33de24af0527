import { isDataDirectory, openEmbedded } from "../service/embedded/index.js";
import { badInput, quote } from "../engine/queens/errors.js";
import { configFromUrl } from "../service/store/connection.js";
import { copyJobs, type RowCounts } from "../service/store/copy-jobs.js";
import { migrate } from "../service/store/migrate.js";
import { openPostgres } from "../service/store/open-postgres.js";
import { type Environment, type Flags, readSettings } from "./settings.js";

export async function copyToPostgres(flags: Flags, environment: Environment): Promise<RowCounts> {
  const {
    DATABASE_URL,
    DIRECT_URL,
    QUEENSIDE_DATA_DIR: directory,
  } = readSettings(flags, environment);
  if (!DATABASE_URL) throw badInput("Set DATABASE_URL to the database that is to get the jobs.");
  if (!isDataDirectory(directory)) {
    throw badInput(
      `There is no embedded database in ${quote(directory)}. Name it with --data-dir.`,
    );
  }
  const embedded = await openEmbedded(directory);
  try {
    await migrate(embedded.config);
    const target = await openPostgres(configFromUrl(DATABASE_URL), DIRECT_URL);
    return await copyJobs(embedded.config, target);
  } finally {
    await embedded.close();
  }
}
