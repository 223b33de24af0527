import pg from "pg";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { configFromUrl } from "../../src/service/store/database.js";

/** Works on the database behind `env`, which no server may have open if it is embedded. */
export async function withDatabase(env, work) {
  const embedded = env.DATABASE_URL ? null : await openEmbedded(env.QUEENSIDE_DATA_DIR);
  const config = embedded?.config ?? configFromUrl(env.DATABASE_URL);
  const client = new pg.Client(config);
  await client.connect();
  try {
    return await work({ config, sql: (text, values) => client.query(text, values) });
  } finally {
    await client.end();
    await embedded?.close();
  }
}
