import pg from "pg";
import { N12 } from "../faults/known-boards.js";
import { eventually } from "../support/eventually.js";
import { startPgBouncer } from "../support/proxies.js";
import { startRedis } from "../support/services.js";
import { complaintsOf, expectToSolve, rowsOf, useSite } from "./site.js";

const site = useSite();
const startPooler = (settings) => site.using(startPgBouncer(site.postgres, settings));
const TRANSACTIONS = { pool_mode: "transaction", default_pool_size: 3 };

const redisFor = async (queue) => (queue === "Redis" ? (await site.using(startRedis())).url : "");
const sessionLocks = (url) => rowsOf(url, "SELECT objid FROM pg_locks WHERE locktype = 'advisory'");

test.each([
  ["with its defaults", {}, ""],
  ["told to ignore startup parameters", { ignore_startup_parameters: "options" }, "?schema=queens"],
])("in session mode, %s", async (_, settings, query) => {
  const [url, pooler] = [await site.database(), await startPooler(settings)];
  const server = await site.start({ DATABASE_URL: pooler.through(url) + query });
  await expectToSolve(server);
  expect(complaintsOf(server)).toEqual([]);
});

test.each(["Postgres", "Redis"])("in transaction mode, with the queue on %s", async (queue) => {
  const [url, pooler] = [await site.database(), await startPooler(TRANSACTIONS)];
  const server = await site.start({
    DATABASE_URL: `${pooler.through(url)}?schema=queens&pgbouncer=true`,
    DIRECT_URL: url,
    REDIS_URL: await redisFor(queue),
  });
  await expectToSolve(server);
  expect(complaintsOf(server)).toEqual([]);
  expect(await rowsOf(url, `SELECT n FROM queens."Job"`)).toEqual([{ n: 13 }]);

  await pooler.kill();
  await eventually(async () => (await server.readiness()).database === "down");
  await pooler.start();
  await eventually(async () => (await server.readiness()).code === 200);
  await expectToSolve(server, N12);
  await server.stop();

  // Whoever gets the pooler's sessions next finds nothing of ours on any of them.
  expect(await sessionLocks(url)).toEqual([]);
  const clients = [1, 2, 3].map(() => new pg.Client(pooler.through(url)));
  for (const client of clients) {
    await client.connect();
    site.afterTest(() => client.end());
    const [, { rows }] = await client.query(`BEGIN; SELECT current_schema() AS schema,
      current_setting('idle_in_transaction_session_timeout') AS timeout`);
    expect(rows).toEqual([{ schema: "public", timeout: "0" }]);
  }
});

test.each([0, 1])("with server_round_robin=%i, no DIRECT_URL is refused", async (roundRobin) => {
  const settings = { ...TRANSACTIONS, server_round_robin: roundRobin };
  const [url, pooler] = [await site.database(), await startPooler(settings)];
  await Promise.all([1, 2].map(() => rowsOf(pooler.through(url), "SELECT pg_sleep(0.2)")));
  expect(await site.refusal({ DATABASE_URL: pooler.through(url) })).toMatch(
    /pooler in transaction mode\. Set DIRECT_URL/,
  );
  expect(await sessionLocks(url)).toEqual([]);
});

test("a wrong DIRECT_URL is refused before anything is written", async () => {
  const [url, other] = [await site.database(), await site.database()];
  const DATABASE_URL = (await startPooler(TRANSACTIONS)).through(url);
  for (const [DIRECT_URL, message] of [
    [DATABASE_URL, /DIRECT_URL leads to a pooler in transaction mode/],
    [other, /different databases/],
    [`${url}_typo`, /at DIRECT_URL: .*does not exist/],
    [`${url}?schema=queens`, /DIRECT_URL names a schema/],
    ["localhost:5432", /DIRECT_URL must be an address/],
  ]) {
    expect(await site.refusal({ DATABASE_URL, DIRECT_URL })).toMatch(message);
  }
  const TABLES = "SELECT FROM pg_tables WHERE tablename = '_prisma_migrations'";
  expect([await rowsOf(url, TABLES), await rowsOf(other, TABLES)]).toEqual([[], []]);
});

test("another program's DIRECT_URL does no harm where there is no pooler", async () => {
  const env = { DATABASE_URL: await site.database(), DIRECT_URL: "file:./dev.db" };
  await expectToSolve(await site.start(env));
});

test("?options=, which the pooler refuses, is named", async () => {
  const url = (await startPooler()).through(await site.database());
  expect(await site.refusal({ DATABASE_URL: `${url}?options=-c%20work_mem=8MB` })).toMatch(
    /startup parameter: options.* ALTER ROLE/,
  );
});
