import { configFromUrl, Database } from "../../src/service/store/database.js";
import { Prisma } from "../../src/service/store/generated/client.js";
import { eventually } from "../support/eventually.js";
import { runSql } from "../support/services.js";
import { rowsOf, useSite } from "./site.js";

const site = useSite();

test("a pool that Prisma has never used survives a lost connection, and closes", async () => {
  const url = await site.database();
  const database = new Database(configFromUrl(url));
  const backend = async () =>
    (await database.queryPrepared("pid", Prisma.sql`SELECT pg_backend_pid() AS pid`))[0].pid;

  await runSql(url, `SELECT pg_terminate_backend(${await backend()})`);
  await eventually(() => database.connections.pool.totalCount === 0);
  const session = `SELECT FROM pg_stat_activity WHERE pid = ${await backend()}`;
  expect(await rowsOf(url, session)).toHaveLength(1);

  await database.close();
  await expect(backend()).rejects.toMatchObject({ code: "UNAVAILABLE" });
  await expect(database.ping()).rejects.toMatchObject({ code: "UNAVAILABLE" });
  await eventually(async () => (await rowsOf(url, session)).length === 0);
});
