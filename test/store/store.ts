import pg from "pg";
import { OWNER } from "../../src/service/callers/caller.js";
import { openEmbedded } from "../../src/service/embedded/index.js";
import { configFromUrl, Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { createStorage } from "../support/server.js";

const AMPLE = { liveJobs: 1000, bytes: 1e9 };
export const QUOTAS = { total: AMPLE, public: AMPLE };

export const publicCaller = (name) => ({
  requester: name,
  key: name,
  budget: { ...OWNER.budget, isPublic: true },
});

/** A migrated database with no server, for one test file. It is filled before the first test. */
export function useStore() {
  const store = {};
  let storage, embedded, client;
  beforeAll(async () => {
    storage = await createStorage();
    const { DATABASE_URL, QUEENSIDE_DATA_DIR } = storage.env;
    embedded = DATABASE_URL ? null : await openEmbedded(QUEENSIDE_DATA_DIR, { fsync: false });
    const config = embedded?.config ?? configFromUrl(DATABASE_URL);
    await migrate(config);
    client = new pg.Client(config);
    await client.connect();
    const sql = async (text, values) => (await client.query(text, values)).rows;
    Object.assign(store, { config, sql, database: new Database(config) });
  });
  afterAll(async () => {
    await Promise.all([store.database.close(), client.end()]);
    await embedded?.close();
    await storage.dispose();
  });
  return store;
}
