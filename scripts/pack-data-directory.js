// Packs an embedded data directory that holds the jobs of an SQL dump, as this release leaves one.

import { execFileSync } from "node:child_process";
import pg from "pg";
import { openEmbedded } from "../dist/service/embedded/index.js";
import { createStorage, startApi } from "../test/support/server.js";

export async function packDataDirectory(dump, archive) {
  const storage = await createStorage({ databaseUrl: "" });
  const directory = storage.env.QUEENSIDE_DATA_DIR;
  try {
    const embedded = await openEmbedded(directory);
    const client = new pg.Client(embedded.config);
    await client.connect();
    await client.query(dump);
    await client.end();
    await embedded.close();
    // A server adds the queue's tables. With no worker, the half-finished jobs stay as they are.
    await (await startApi(storage.env, ["--no-worker"])).stop();
    execFileSync("tar", ["-czf", archive, "--owner=0", "--group=0", "-C", directory, "."]);
  } finally {
    await storage.dispose();
  }
}
