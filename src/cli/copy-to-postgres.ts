import { isDataDirectory, openEmbedded } from "../embedded/index.js";
import { withCommas } from "../queens/counts.js";
import { badInput, quote } from "../queens/refusal.js";
import { copyJobs } from "../store/copy-jobs.js";
import { migrate } from "../store/migrate.js";
import { openPostgres } from "./postgres.js";
import { type Flags, readSettings } from "./settings.js";

export async function copyToPostgres(flags: Flags): Promise<void> {
  const { DATABASE_URL, QUEENSIDE_DATA_DIR: directory } = readSettings(flags);
  if (!DATABASE_URL) throw badInput("Set DATABASE_URL to the database that is to get the jobs.");
  if (!isDataDirectory(directory)) {
    throw badInput(
      `There is no embedded database in ${quote(directory)}. Name it with --data-dir.`,
    );
  }
  const embedded = await openEmbedded(directory);
  try {
    await migrate(embedded.config);
    const counts = await copyJobs(embedded.config, await openPostgres(DATABASE_URL));
    const [jobs, shards, chunks] = [counts.Job, counts.Shard, counts.Chunk].map(withCommas);
    console.log(
      `Copied. Jobs: ${jobs}. Chunks of boards: ${chunks}. Unfinished shards: ${shards}.`,
    );
  } finally {
    await embedded.close();
  }
}
