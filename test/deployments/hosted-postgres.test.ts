// Local stand-ins for what hosted services do.

import { startRelay } from "../faults/relay.js";
import { runSql, startRedis } from "../support/services.js";
import { complaintsOf, createCertificates, expectToSolve, rowsOf, useSite } from "./site.js";

const tls = createCertificates();
const site = useSite(() => ({ tls }));
const nameOf = (url) => new URL(url).pathname.slice(1);
const API_ONLY = ["serve", "--no-worker"];

describe("sslrootcert=system", () => {
  const address = async (rest) =>
    `${(await site.database()).replace("127.0.0.1", "localhost")}?sslrootcert=system${rest}`;

  test("connects by TLS to a server that Node trusts", async () => {
    const DATABASE_URL = await address("");
    await expectToSolve(await site.start({ DATABASE_URL, NODE_EXTRA_CA_CERTS: tls.authority }));
    const others = `SELECT DISTINCT ssl FROM pg_stat_ssl JOIN pg_stat_activity USING (pid)
      WHERE datname = '${nameOf(DATABASE_URL)}'`;
    expect(await rowsOf(site.postgres.url, others)).toEqual([{ ssl: true }]);
  });

  test.each([
    ["&sslmode=verify-full", /unable to verify/],
    ["&sslmode=require&uselibpqcompat=true", /unable to verify/],
    ["&sslmode=disable", /needs sslmode=verify-full, not "disable"/],
  ])("with %s trusts no other", async (rest, message) => {
    expect(await site.refusal({ DATABASE_URL: await address(rest) })).toMatch(message);
  });
});

test("connect_timeout is the wait for a database that must first wake", async () => {
  const relay = await startRelay(await site.database());
  site.afterTest(relay.close);
  const forward = relay.accept;
  const fallAsleep = () => {
    relay.accept = (socket) => {
      relay.mend();
      setTimeout(() => socket.destroyed || forward(socket), 6_000).unref();
    };
  };
  fallAsleep();
  expect(await site.refusal({ DATABASE_URL: relay.url })).toMatch(/add connect_timeout=30/);
  fallAsleep();
  await expectToSolve(await site.start({ DATABASE_URL: `${relay.url}?connect_timeout=30` }));
  expect(await site.refusal({ DATABASE_URL: `${relay.url}?connect_timeout=30s` })).toMatch(
    /connect_timeout in DATABASE_URL must be a whole number, not "30s"/,
  );
});

describe("a data API's roles", () => {
  beforeAll(() =>
    runSql(site.postgres.url, "CREATE ROLE anon; CREATE ROLE authenticated; CREATE ROLE readers"),
  );
  async function databaseWithDefaultGrants() {
    const url = await site.database();
    const grant = "GRANT ALL ON TABLES TO anon, authenticated";
    await runSql(url, `ALTER DEFAULT PRIVILEGES IN SCHEMA public ${grant}; CREATE TABLE posts ()`);
    return url;
  }
  const start = async (DATABASE_URL) => (await site.start({ DATABASE_URL }, API_ONLY)).stop();

  test("lose their rights on our tables at each start, and keep the app's", async () => {
    const url = await databaseWithDefaultGrants();
    const asAnon = (statement) => runSql(url, `SET ROLE anon; ${statement}`);
    expect(complaintsOf(await site.start({ DATABASE_URL: url }, API_ONLY))).toEqual([]);
    for (const table of ["Job", "WebhookEvent", "WebhookRecording", "_prisma_migrations"]) {
      for (const statement of [`INSERT INTO "${table}" DEFAULT VALUES`, `TABLE "${table}"`]) {
        await expect(asAnon(statement)).rejects.toThrow("permission denied");
      }
    }
    await asAnon("DELETE FROM posts");

    await runSql(url, `GRANT SELECT (problem) ON "Job" TO anon; GRANT DELETE ON "Chunk" TO PUBLIC`);
    await start(url);
    await expect(asAnon(`SELECT problem FROM "Job"`)).rejects.toThrow("permission denied");
    await expect(asAnon(`DELETE FROM "Chunk"`)).rejects.toThrow("permission denied");
  });

  test("keep their rights on an app's table that has one of our names", async () => {
    const url = await databaseWithDefaultGrants();
    await runSql(url, `CREATE TABLE "Worker" ()`);
    expect(await site.refusal({ DATABASE_URL: url })).toMatch(/schema of its own/);
    await runSql(url, `SET ROLE anon; TABLE "Worker"`);
    await expect(runSql(url, `SET ROLE anon; TABLE "Job"`)).rejects.toThrow("permission denied");
  });

  test("make a start fail that cannot take their rights away", async () => {
    const url = await databaseWithDefaultGrants();
    await start(url);
    await runSql(
      url,
      `CREATE ROLE tenant LOGIN PASSWORD 'secret'; GRANT SELECT ON "Job" TO anon;
      GRANT ALL ON ALL TABLES IN SCHEMA public TO tenant`,
    );
    const asTenant = Object.assign(new URL(url), { username: "tenant", password: "secret" }).href;
    const refusal = await site.refusal({ DATABASE_URL: asTenant });
    expect(refusal).toMatch(/as anon\. As the tables' owner, run: REVOKE/);
    await runSql(url, /REVOKE .*/.exec(refusal)[0]);
    await expect(runSql(url, `SET ROLE anon; TABLE "Job"`)).rejects.toThrow("permission denied");

    await runSql(url, `GRANT SELECT ON "Job" TO readers; GRANT readers TO authenticated`);
    expect(await site.refusal({ DATABASE_URL: url })).toMatch(/as authenticated.*another role/);
  });
});

describe("an old Postgres", () => {
  /** A function that comes before Postgres's own gives the version. */
  async function databaseOfVersion(major) {
    const url = await site.database();
    await runSql(
      url,
      `CREATE FUNCTION current_setting(name text) RETURNS text LANGUAGE sql AS $$ SELECT
        CASE name WHEN 'server_version_num' THEN '${major}0003' ELSE pg_catalog.current_setting(name) END $$;
      ALTER DATABASE ${nameOf(url)} SET search_path = public, pg_catalog`,
    );
    return url;
  }

  test("11 is refused", async () => {
    expect(await site.refusal({ DATABASE_URL: await databaseOfVersion(11) })).toMatch(
      /Postgres 11, and Queenside needs 12 or later/,
    );
  });

  test("12 is refused as the queue, and starts with Redis", async () => {
    const DATABASE_URL = await databaseOfVersion(12);
    expect(await site.refusal({ DATABASE_URL })).toMatch(/needs 13 or later.* set REDIS_URL/);
    await site.start({ DATABASE_URL, REDIS_URL: (await site.using(startRedis())).url });
  });

  test("13 starts with no line outside the log", async () => {
    const server = await site.start({ DATABASE_URL: await databaseOfVersion(13) });
    expect((await server.stop()).stderr).toBe("");
  });
});
