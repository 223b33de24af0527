import fs from "node:fs";
import { N12, N13 } from "../faults/known-boards.js";
import { Database } from "../../src/service/store/database.js";
import { JobNotifications, notify } from "../../src/service/store/notifications.js";
import { configFromUrl } from "../../src/service/store/connection.js";
import { openPostgres } from "../../src/service/store/open-postgres.js";
import { eventually } from "../support/eventually.js";
import { runSql, startRedis } from "../support/services.js";
import { complaintsOf, expectToSolve, rowsOf, useSite } from "./site.js";

const site = useSite();
const RELEASE = fs.readFileSync("test/store/releases/0.1.0.sql", "utf8");

/** An app with a ledger of its own, and a table with the name of one of ours. */
const OTHER_APP = `
  CREATE TABLE _prisma_migrations (migration_name text, checksum text,
    finished_at timestamptz DEFAULT now(), rolled_back_at timestamptz);
  INSERT INTO _prisma_migrations VALUES ('20240101000000_init', '');
  CREATE TABLE "Job" AS SELECT 'baker' AS title`;

const sizesIn = async (url, schema) =>
  (await rowsOf(url, `SELECT n FROM "${schema}"."Job" ORDER BY n`)).map(({ n }) => n);

test.each(["Postgres", "Redis"])(
  "?schema= shares a database with a Prisma app and a second Queenside, with the queue on %s",
  async (queue) => {
    const url = await site.database();
    await runSql(url, OTHER_APP);
    const redis = queue === "Redis" ? { REDIS_URL: (await site.using(startRedis())).url } : {};
    const env = (schema) => ({ DATABASE_URL: `${url}?schema=${schema}`, ...redis });
    const first = await site.start(env("queens"));
    const second = await site.start(env("Queens-2"), ["serve", "--no-worker"]);

    // With a shared queue, the first one's worker would take these tickets and drop them.
    const waiting = await second.start(N12.problem);
    await expectToSolve(first);
    const taken = (server) => server.metric("queenside_queue_wait_seconds_count");
    const before = await taken(first);
    await site.start(env("Queens-2"), ["worker"]);
    expect(await second.ended(waiting.id)).toMatchObject({ status: "COMPLETED" });
    await expectToSolve(second);
    expect(await taken(first)).toBe(before);

    expect([await sizesIn(url, "queens"), await sizesIn(url, "Queens-2")]).toEqual([
      [13],
      [12, 13],
    ]);
    expect(await rowsOf(url, `SELECT * FROM "Job"`)).toEqual([{ title: "baker" }]);
    expect(await rowsOf(url, "SELECT FROM _prisma_migrations")).toHaveLength(1);
    expect([first, second].flatMap(complaintsOf)).toEqual([]);
  },
);

test("a deployment hears only its own notifications", async () => {
  const url = await site.database();
  const [ours, theirs] = await Promise.all(
    [url, `${url}?schema=theirs`].map((address) => openPostgres(configFromUrl(address))),
  );
  const heard = [];
  const listener = new JobNotifications(ours).on("change", (_, id) => heard.push(id));
  site.afterTest(() => listener.close());
  await listener.listen();
  for (const [id, config] of Object.entries({ theirs, ours })) {
    const database = new Database(config);
    await database.query((client) => notify(client, "ended", id));
    await database.close();
  }
  await eventually(() => heard.includes("ours"));
  expect(heard).toEqual(["ours"]);
});

test.each([
  ["a Prisma app", OTHER_APP, /Another Prisma app.*20240101000000_init.*\?schema=/],
  ["a table of the same name", `CREATE TABLE "Job" ()`, /"Job" already exists.*\?schema=/],
])("a schema that has %s is refused, with the remedy", async (_, sql, message) => {
  const url = await site.database();
  await runSql(url, sql);
  expect(await site.refusal({ DATABASE_URL: url })).toMatch(message);
});

test("what release 0.1.0 put in public under ?schema= is found, at every start", async () => {
  const url = await site.database();
  await runSql(url, RELEASE);
  const [{ id }] = await rowsOf(url, `SELECT id FROM "Job" WHERE n = 8 AND kind = 'BOARDS'`);
  const env = { DATABASE_URL: `${url}?schema=queens` };
  await (await site.start(env, ["serve", "--no-worker"])).stop();

  const server = await site.start(env);
  expect(await server.job(id)).toMatchObject({ status: "COMPLETED", solutionCount: "92" });
  await server.logged(({ msg }) => /Using the schema public.*schema=queens/.test(msg));
  for (const job of await rowsOf(url, `SELECT id FROM "Job"`)) await server.cancel(job.id);
  await expectToSolve(server, N13);
  expect((await openPostgres(configFromUrl(`${url}?schema=another`))).schema).toBe("another");
});

test("a new ?schema= leaves alone a public that this release has opened", async () => {
  const url = await site.database();
  await runSql(url, RELEASE);
  await openPostgres(configFromUrl(url));
  expect((await openPostgres(configFromUrl(`${url}?schema=queens`))).schema).toBe("queens");
  expect(await sizesIn(url, "queens")).toEqual([]);
});

test.each([
  ["a schema of its own name", (role) => [role, ""]],
  ["a search_path", (role) => ["games", `ALTER ROLE ${role} SET search_path = games, public`]],
])("a role with %s", async (_, arrange) => {
  const url = await site.database();
  const role = await site.role(url);
  const [schema, sql] = arrange(role.name);
  await runSql(
    url,
    `CREATE SCHEMA ${schema} AUTHORIZATION ${role.name};
    GRANT CREATE ON DATABASE ${new URL(url).pathname.slice(1)} TO ${role.name}; ${sql}`,
  );
  await expectToSolve(await site.start({ DATABASE_URL: role.url }));
  expect(await sizesIn(url, schema)).toEqual([13]);
});

test.each([
  ["-c statement_timeout=30s", "public"],
  [
    "-c search_path=games -c default_transaction_isolation=serializable -c DateStyle=German",
    "games",
  ],
])("?options=%s", async (options, schema) => {
  const url = await site.database();
  await runSql(url, "CREATE SCHEMA games");
  const server = await site.start({
    DATABASE_URL: `${url}?options=${encodeURIComponent(options)}`,
  });
  await expectToSolve(server);
  expect(await sizesIn(url, schema)).toEqual([13]);
  expect(complaintsOf(server)).toEqual([]);
});

test("copy-to-postgres fills the schema of the address", async () => {
  const url = await site.database();
  const env = { DATABASE_URL: `${url}?schema=queens` };
  const { id } = await site.copyFromEmbedded(env);
  const server = await site.start(env);
  expect(await server.job(id)).toMatchObject({ status: "COMPLETED", solutionCount: "92" });
  await expectToSolve(server);
  expect(await sizesIn(url, "queens")).toEqual([8, 13]);
});
