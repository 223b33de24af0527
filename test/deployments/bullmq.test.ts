// Pins the two things that src/service/queue takes from BullMQ's insides, so that an upgrade cannot change
// them unseen: the table of jobs, and the method by which a worker asks for one.

import { setTimeout as sleep } from "node:timers/promises";
import { openPostgresBackend } from "../../src/service/queue/on-postgres.js";
import { configFromUrl } from "../../src/service/store/connection.js";
import { eventually } from "../support/eventually.js";
import { runSql, startRedis } from "../support/services.js";
import { expectToSolve, rowsOf, useSite } from "./site.js";

const site = useSite();

test("a ticket that is in BullMQ's table is not sent again, and a finished one is", async () => {
  const url = await site.database();
  const backend = await openPostgresBackend(configFromUrl(url), 1);
  const producer = backend.createProducer();
  site.afterTest(() => producer.close().then(backend.close));
  await runSql(
    url,
    `CREATE SEQUENCE inserts; CREATE FUNCTION count_insert() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN PERFORM nextval('public.inserts'); RETURN NULL; END $$;
    CREATE TRIGGER counted BEFORE INSERT ON bullmq.job EXECUTE FUNCTION count_insert()`,
  );
  const inserts = async () => (await rowsOf(url, "SELECT last_value::int AS n FROM inserts"))[0].n;
  const add = (...ids) =>
    producer.addBulk(
      ids.map((jobId) => ({ name: "shard", data: {}, opts: { jobId, removeOnComplete: true } })),
    );

  await add("a", "b");
  await add("a", "b", "c");
  expect(await inserts()).toBe(3);

  const ran = [];
  const consumer = await backend.createConsumer(async ({ id }) => void ran.push(id), {});
  await eventually(() => ran.length === 3);
  await consumer.close();
  await add("a");
  expect(await inserts()).toBe(4);
});

describe("a worker whose requests for tickets fail waits between them, and is not ready", () => {
  /** `countFailures` is called once the worker has met the fault. */
  async function expectBackoff(env, { spoil, mend, countFailures }) {
    const worker = await site.start(env, ["worker"]);
    await spoil();
    await eventually(async () => (await worker.readiness()).code === 503);
    await worker.logged(({ msg }) => msg === "The queue is not available");
    const before = await countFailures();
    // The time over which requests are counted, and not a wait for anything.
    await sleep(2_000);
    expect((await countFailures()) - before).toBeLessThan(20);
    await mend();
    await expectToSolve(await site.start(env, ["serve", "--no-worker"]));
    expect(await worker.readiness()).toMatchObject({ code: 200, queue: "up" });
  }

  test("on Postgres", async () => {
    const url = await site.database();
    const spoil = `CREATE SEQUENCE failures; CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN PERFORM nextval('public.failures'); RAISE 'Refused'; END $$;
      CREATE TRIGGER failing BEFORE UPDATE ON bullmq.job EXECUTE FUNCTION fail()`;
    await expectBackoff(
      { DATABASE_URL: url },
      {
        spoil: () => runSql(url, spoil),
        mend: () => runSql(url, "DROP TRIGGER failing ON bullmq.job"),
        countFailures: async () =>
          (await rowsOf(url, "SELECT last_value::int AS n FROM failures"))[0].n,
      },
    );
  });

  test("on Redis", async () => {
    const redis = await site.using(startRedis());
    const allow = (rule) => () => redis.command("ACL", "SETUSER", "default", rule);
    await expectBackoff(
      { DATABASE_URL: await site.database(), REDIS_URL: redis.url },
      {
        spoil: allow("-@scripting"),
        mend: allow("+@all"),
        countFailures: async () =>
          Number(/NOPERM:count=(\d+)/.exec(await redis.command("INFO", "errorstats"))[1]),
      },
    );
  });
});
