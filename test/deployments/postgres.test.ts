import fs from "node:fs";
import { configFromUrl } from "../../src/service/store/connection.js";
import { Database } from "../../src/service/store/database.js";
import { openPostgres } from "../../src/service/store/open-postgres.js";
import { eventually } from "../support/eventually.js";
import { runSql, startRedis } from "../support/services.js";
import { complaintsOf, createCertificates, expectToSolve, rowsOf, useSite } from "./site.js";

const tls = createCertificates();
const site = useSite(() => ({ tls }));
const nameOf = (url) => new URL(url).pathname.slice(1);
const alter = (url, change) => runSql(url, `ALTER DATABASE ${nameOf(url)} ${change}`);

describe("connection_limit", () => {
  test.each([
    ["2", /connection_limit=2 .* too few .* Raise it to 8, or to 4 with REDIS_URL/],
    ["two", /connection_limit .* whole number, not "two"/],
  ])("of %s is refused", async (limit, message) => {
    const DATABASE_URL = `${await site.database()}?connection_limit=${limit}`;
    expect(await site.refusal({ DATABASE_URL })).toMatch(message);
  });

  test.each([
    [8, "Postgres"],
    [4, "Redis"],
  ])("of %i is honoured under load, with the queue on %s", async (limit, queue) => {
    const url = await site.database();
    const role = await site.role(url);
    await alter(url, `OWNER TO ${role.name}`);
    // Postgres itself refuses a connection too many, and some request or shard would then fail.
    await runSql(url, `ALTER ROLE ${role.name} CONNECTION LIMIT ${limit}`);
    const server = await site.start({
      DATABASE_URL: `${role.url}?connection_limit=${limit}`,
      REDIS_URL: queue === "Redis" ? (await site.using(startRedis())).url : "",
      QUEENSIDE_THREADS: "3",
    });
    await expectToSolve(server);
    const sizes = [5, 6, 7, 8, 9, 10, 11, 12].flatMap((n) => [n, n, n, n]);
    const jobs = await Promise.all(sizes.map((n) => server.solve({ n })));
    expect(jobs.map(({ status }) => status)).toEqual(sizes.map(() => "COMPLETED"));
    expect(complaintsOf(server)).toEqual([]);
  });
});

describe("a Postgres that is not in UTC", () => {
  async function databaseInKolkata() {
    const url = await site.database();
    await alter(url, "SET TimeZone = 'Asia/Kolkata'");
    return url;
  }
  const TIMES = "id createdAt finishedAt";
  /** The pg driver keeps a time's offset, so this is the instant that is stored. */
  const stored = async (url, id) => {
    const sql = `SELECT id, "createdAt", "finishedAt" FROM "Job" WHERE id = '${id}'`;
    return JSON.parse(JSON.stringify((await rowsOf(url, sql))[0]));
  };

  test("stores and shows the true time, also after copy-to-postgres", async () => {
    const since = Date.now();
    const url = await databaseInKolkata();
    const copied = await site.copyFromEmbedded({ DATABASE_URL: url }, { TZ: "America/Lima" });
    const server = await site.start({ DATABASE_URL: url, TZ: "Asia/Tokyo" });
    expect(await server.job(copied.id, TIMES)).toEqual(copied);
    for (const id of [copied.id, await expectToSolve(server)]) {
      const times = await stored(url, id);
      expect(await server.job(id, TIMES)).toEqual(times);
      expect(Date.parse(times.createdAt)).toBeGreaterThanOrEqual(since);
      expect(Date.parse(times.finishedAt)).toBeLessThanOrEqual(Date.now());
    }
  });

  test("keeps the times that release 0.1.0 showed", async () => {
    const url = await databaseInKolkata();
    await runSql(url, fs.readFileSync("test/store/releases/0.1.0.sql", "utf8"));
    // As that release wrote them: in UTC, with no offset.
    const [{ id }] = await rowsOf(
      url,
      `UPDATE "Job" SET "createdAt" = '2026-03-01 12:00', "finishedAt" = '2026-03-01 12:01'
      WHERE serial = 1 RETURNING id`,
    );
    const server = await site.start({ DATABASE_URL: url }, ["serve", "--no-worker"]);
    const [createdAt, finishedAt] = ["2026-03-01T12:00:00.000Z", "2026-03-01T12:01:00.000Z"];
    expect(await server.job(id, TIMES)).toEqual({ id, createdAt, finishedAt });
    expect(await stored(url, id)).toEqual({ id, createdAt, finishedAt });
  });
});

test("sslmode=require with a private certificate names the remedy, which works", async () => {
  const url = `${(await site.database()).replace("127.0.0.1", "localhost")}?sslmode=require`;
  expect(await site.refusal({ DATABASE_URL: url })).toMatch(/certificate.* Add sslrootcert=/);
  const server = await site.start({ DATABASE_URL: `${url}&sslrootcert=${tls.authority}` });
  await expectToSolve(server);
  const others = `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
    WHERE datname = '${nameOf(url)}'`;
  expect(await rowsOf(site.postgres.url, others)).toEqual([{ ssl: true }]);
  expect((await server.stop()).stderr).toBe("");
});

describe("a role without rights", () => {
  /** Runs the grant that each refusal names, until there is none. Returns the grants. */
  async function grantAsTold(url, env, count) {
    const grants = [];
    while (grants.length < count) {
      grants.push(/Run: (GRANT .*)$/.exec(await site.refusal(env))[1]);
      await runSql(url, grants.at(-1));
    }
    return grants;
  }

  test("is told each grant, and needs neither after its first start", async () => {
    const url = await site.database();
    const role = await site.role(url);
    const env = { DATABASE_URL: role.url };
    expect(await grantAsTold(url, env, 2)).toEqual([
      `GRANT USAGE, CREATE ON SCHEMA "public" TO "${role.name}"`,
      `GRANT CREATE, CONNECT ON DATABASE "${nameOf(url)}" TO "${role.name}"`,
    ]);
    await (await site.start(env)).stop();
    await runSql(
      url,
      `REVOKE CREATE ON DATABASE ${nameOf(url)} FROM ${role.name};
      REVOKE CREATE ON SCHEMA public FROM ${role.name}`,
    );
    await expectToSolve(await site.start(env));
  });

  test("on tables that another role made is told so, and then the grant", async () => {
    const url = await site.database();
    await openPostgres(configFromUrl(url));
    const role = await site.role(url);
    const env = { DATABASE_URL: role.url, REDIS_URL: (await site.using(startRedis())).url };
    expect(await site.refusal(env)).toMatch(/permission denied.* the role that owns the tables/);
    await runSql(url, `GRANT SELECT ON ALL TABLES IN SCHEMA public TO ${role.name}`);
    await grantAsTold(url, env, 1);
    await expectToSolve(await site.start(env));
  });
});

test.each([
  ["no such database", (url) => `${url}_typo`, /does not exist.* CREATE DATABASE/],
  ["no such role", (url) => url.replace("postgres@", "nobody@"), /Check the user/],
  ["a missing authority file", (url) => `${url}?sslrootcert=/no/ca.pem`, /\/no\/ca\.pem/],
  ["a quoted schema", (url) => `${url}?schema="queens"`, /The schema in DATABASE_URL must be/],
  ["an empty search_path", (url) => `${url}?options=-c%20search_path=no`, /\?schema=/],
])("%s is refused in one line", async (_, mistake, message) => {
  expect(await site.refusal({ DATABASE_URL: mistake(await site.database()) })).toMatch(message);
});

test("a read-only database is refused at the start, and noticed after it", async () => {
  const url = await site.database();
  const server = await site.start({ DATABASE_URL: url });
  await alter(url, "SET default_transaction_read_only = on");
  expect(await site.refusal({ DATABASE_URL: url })).toMatch(/read-only.* Connect to the primary/);
  await runSql(
    site.postgres.url,
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '${nameOf(url)}'`,
  );
  await server.logged(({ err }) => err?.message.includes("read-only"));
  await eventually(async () => (await server.readiness()).queue === "down");
  expect(await server.readiness()).toMatchObject({ code: 503, database: "down" });
});

describe("when a newer release migrates the database", () => {
  const NEWER = `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
    VALUES ('', '', '9999_future', now())`;

  test.each(["serve", "worker"])("a running %s says so, and exits", async (command) => {
    const url = await site.database();
    const process = await site.start({ DATABASE_URL: url }, [command]);
    await runSql(url, NEWER);
    const words = "A newer release has migrated this database (9999_future). Upgrade Queenside";
    expect(await process.exited).toMatchObject({ code: 1, stderr: expect.stringContaining(words) });
    expect(complaintsOf(process).map(({ msg }) => msg)).toContainEqual(
      expect.stringContaining(words),
    );
  });

  test("the very next write is refused", async () => {
    const url = await site.database();
    const database = new Database(await openPostgres(configFromUrl(url)));
    site.afterTest(() => database.close());
    const write = (table) => database.query((client) => client[table].deleteMany());
    await write("job");
    await runSql(url, NEWER);
    for (const table of ["job", "shard", "chunk", "jobRequest"]) {
      await expect(write(table)).rejects.toMatchObject({
        code: "UNAVAILABLE",
        message: expect.stringContaining("A newer release"),
      });
    }
  });
});
