import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import pg from "pg";
import { openEmbedded } from "../../src/service/embedded/index.js";

/** Returns a maker of empty folders, which are removed after the calling file's tests. */
export function scratchFolders() {
  const root = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-"));
  afterAll(() => fs.rmSync(root, { recursive: true, force: true }));
  return () => fs.mkdtempSync(path.join(root, "d"));
}

/** Opens a data directory, runs one statement and closes it again. */
export async function queryOnce(directory, sql) {
  const database = await openEmbedded(directory);
  const client = new pg.Client(database.config);
  try {
    await client.connect();
    return (await client.query(sql)).rows;
  } finally {
    await client.end();
    await database.close();
  }
}
