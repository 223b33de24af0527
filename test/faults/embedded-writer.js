// Fills an embedded database until something stops it. Prints the number of each committed row,
// and on standard error what went wrong.

import { randomBytes } from "node:crypto";
import pg from "pg";
import { openEmbedded } from "../../dist/service/embedded/index.js";

async function write(client) {
  await client.connect();
  await client.query("CREATE TABLE IF NOT EXISTS kept (id int PRIMARY KEY, data bytea)");
  for (;;) {
    const { rows } = await client.query(
      "INSERT INTO kept SELECT coalesce(max(id), 0) + 1, $1 FROM kept RETURNING id",
      [randomBytes(20_000)],
    );
    console.log(rows[0].id);
  }
}

try {
  const database = await openEmbedded(process.argv[2]);
  const client = new pg.Client(database.config).on("error", () => {});
  await write(client).catch((error) => console.error(`query: ${error.message}`));
  await database.close();
  const failure = await database.stopped;
  if (failure) console.error(`stopped: ${failure.message}`);
} catch (error) {
  console.error(`start: ${error.message}`);
}
