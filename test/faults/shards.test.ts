import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { CONSUMER_OPTIONS } from "../../dist/service/queue/tickets.js";
import { LEASE_MS } from "../../dist/service/store/shards.js";
import { eventually } from "../support/eventually.js";
import { TOKEN } from "./fleet.js";
import { openDatabase, pausedFleet, fleetWithJob } from "./database.js";
import { N12, N13 } from "./known-boards.js";
import { expectExactBoards, QUEUES, useHarness } from "./harness.js";
import { createThreadFaults } from "./thread-faults.js";

const harness = useHarness();
const shardsWith = (result, worker) => worker.metric(`queenside_shards_total{result="${result}"}`);
const SET_SCOPE = `UPDATE "Shard" SET scope = $2 WHERE start = $1`;

async function addTickets({ env }, tickets) {
  const connection = new Redis(env.REDIS_URL);
  const queue = new Queue("shards", { connection, prefix: env.QUEENSIDE_REDIS_PREFIX });
  await queue.addBulk(tickets.map((data) => ({ name: "shard", data })));
  await queue.close();
  connection.disconnect();
}

function useThreadFaults() {
  const threadFaults = createThreadFaults();
  harness.afterTest(threadFaults.dispose);
  return threadFaults;
}

/** A job of which only the first shard may run, until `letOthersRun` is called. */
async function firstShardAlone(settings) {
  const setUp = await fleetWithJob(harness, "Redis", settings);
  const { database, id, shards } = setUp;
  const setOthers = (time) =>
    database.sql(`UPDATE "Shard" SET "notBefore" = $1 WHERE start > $2`, [time, shards[0].start]);
  await setOthers("3000-01-01");
  const ticket = { jobId: id, start: Buffer.from(shards[0].start).toString("hex") };
  return { ...setUp, ticket, letOthersRun: () => setOthers(null) };
}

test("a second ticket spends no attempt, also when the shard outlasts its first lease", async () => {
  const { fleet, database, id, shards, ticket, letOthersRun } = await firstShardAlone({
    QUEENSIDE_MAX_ATTEMPTS: "1",
  });
  const threadFaults = useThreadFaults();
  const [, server] = await Promise.all([
    threadFaults.inject("block"),
    fleet.server(threadFaults.env),
  ]);
  const HAS_OUTLASTED = `SELECT FROM runs WHERE at < now() - interval '${LEASE_MS + 500} ms'`;
  await eventually(async () => (await database.sql(HAS_OUTLASTED))[0]);
  await addTickets(fleet, [ticket, ticket]);
  await eventually(async () => (await server.metric("queenside_queue_wait_seconds_count")) >= 3);
  threadFaults.dispose();
  await letOthersRun();
  await expectExactBoards(server, id);
  expect(await database.runsOf(shards[0])).toHaveLength(1);
});

test("a shard that loses its lease, and is solved twice, counts once", async () => {
  const { fleet, database, id, shards, ticket, letOthersRun } = await firstShardAlone();
  await database.sql(`UPDATE "Job" SET status = 'RUNNING'`);
  const release = await database.hold(`SELECT 1 FROM "Job" FOR UPDATE`);
  const server = await fleet.server();
  await eventually(async () => {
    await database.sql(`UPDATE "Shard" SET "notBefore" = NULL WHERE start = $1`, [shards[0].start]);
    await addTickets(fleet, [ticket]);
    return (await database.runsOf(shards[0])).length === 2;
  });
  await release();
  await letOthersRun();

  await expectExactBoards(server, id);
  expect(await server.job(id)).toMatchObject({ solutionCount: "14200" });
  expect(await shardsWith("committed", server)).toBe(shards.length);
  expect(await shardsWith("discarded", server)).toBe(1);
});

test("tickets that name nothing are dropped", async () => {
  const { fleet, id } = await fleetWithJob(harness, "Redis");
  const strays = [{}, { jobId: "no id", start: "00" }, { jobId: id, start: "ff" }];
  await addTickets(fleet, [...strays, { jobId: crypto.randomUUID(), start: "0000" }]);
  await expectExactBoards(await fleet.server(), id);
});

test.each([...QUEUES, "embedded"])(
  "a shard that always throws fails its job, which solve resumes (%s)",
  async (queue) => {
    const fleet = await harness.fleet(queue, { QUEENSIDE_MAX_ATTEMPTS: "5" });
    let database = await openDatabase(fleet);
    const { id, shards } = await database.insertJob();
    const shard = shards[30];
    await database.sql(SET_SCOPE, [shard.start, Uint8Array.of(99)]);
    await database.close();

    const server = await fleet.server();
    expect(await server.ended(id)).toMatchObject({
      status: "FAILED",
      error: expect.stringMatching(/^A shard failed 5 times.*The shard is malformed/),
    });
    await server.stop();

    database = await openDatabase(fleet);
    const runs = await database.runsOf(shard);
    await database.sql(SET_SCOPE, [shard.start, shard.scope]);
    await database.close();
    expect(runs).toHaveLength(5);
    [200, 400, 800, 1600].forEach((ms, i) => expect(runs[i + 1] - runs[i]).toBeGreaterThan(ms));

    const next = await fleet.server();
    expect(await next.start(N12.problem)).toMatchObject({ id, error: null });
    await expectExactBoards(next, id);
    expect(await shardsWith("committed", next)).toBeLessThanOrEqual(shards.length - 30);
  },
);

test("a commit that always throws shows its words to the log alone, and there without secrets", async () => {
  const { fleet, database, id } = await fleetWithJob(harness, "Redis", {
    QUEENSIDE_MAX_ATTEMPTS: "1",
  });
  const DATABASE_URL = `${fleet.env.DATABASE_URL}?password=another-that-no-log-may-hold`;
  const settings = [DATABASE_URL, fleet.env.REDIS_URL, TOKEN].join(" ");
  await database.sql(`
    CREATE FUNCTION leak() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '${settings}'; END $$;
    CREATE TRIGGER leak BEFORE INSERT ON "Chunk" EXECUTE FUNCTION leak()`);
  const server = await fleet.server({ DATABASE_URL });
  expect((await server.ended(id)).error).toMatch(/: its result could not be stored$/);
  const { err } = await server.logged(({ msg }) => msg === "A shard failed");
  expect(err.message).toMatch(/:\[secret]@.*=\[secret] redis:.*\[secret]@.* \[secret]/);

  await database.sql(`DROP TRIGGER leak ON "Chunk"`);
  await server.stop();
  const next = await fleet.server();
  await next.start(N12.problem);
  await expectExactBoards(next, id);
});

test("a shard that has killed its process too often fails its job", async () => {
  const settings = { QUEENSIDE_MAX_ATTEMPTS: "1" };
  const held = await pausedFleet(harness, "Redis", { settings });
  const { fleet, database, id, api, worker, resume } = held;
  await worker.kill();
  await database.abortPaused();
  await resume();
  await fleet.worker();
  expect(await api.ended(id)).toMatchObject({
    status: "FAILED",
    error: expect.stringContaining("its worker stopped"),
  });
  await api.start(N12.problem);
  await expectExactBoards(api, id);
});

test("a late failure of a shard that another worker has finished fails no job", async () => {
  const { fleet, database, id, shards, letOthersRun } = await firstShardAlone();
  const threadFaults = useThreadFaults();
  const onLastAttempt = { ...threadFaults.env, QUEENSIDE_MAX_ATTEMPTS: "1" };
  const [, late] = await Promise.all([
    threadFaults.inject("block, then die"),
    fleet.worker(onLastAttempt),
  ]);
  process.kill(late.pid, "SIGSTOP");
  const server = await fleet.server();
  await eventually(() => database.isFinished(shards[0]));

  process.kill(late.pid, "SIGCONT");
  threadFaults.dispose();
  await late.logged(({ msg }) => msg === "A shard failed");
  await late.stop();
  await letOthersRun();
  await expectExactBoards(server, id);
});

test("a solver thread that dies costs one attempt, and is replaced", async () => {
  const { fleet, database, id } = await fleetWithJob(harness, "Redis");
  const threadFaults = useThreadFaults();
  const [, server] = await Promise.all([
    threadFaults.inject("die"),
    fleet.server(threadFaults.env),
  ]);
  await expectExactBoards(server, id);
  expect(await shardsWith("failed", server)).toBe(1);
  expect(await database.repeatedRuns()).toBe(1);
});

test("a shard that outlasts its ticket's lock runs once, on every queue", async () => {
  // A lock that is not renewed runs out, one check marks its ticket, and the next sends it again.
  const { lockDuration, stalledInterval } = CONSUMER_OPTIONS;
  const redeliveryMs = lockDuration + 3 * stalledInterval;
  async function runOn(queue) {
    const fleet = await harness.fleet(queue);
    const threadFaults = useThreadFaults();
    const server = await fleet.server({ ...threadFaults.env, QUEENSIDE_THREADS: "2" });
    const [, { id }] = await Promise.all([threadFaults.inject("block"), server.start(N13.problem)]);
    await sleep(redeliveryMs);
    expect(await server.job(id)).toMatchObject({ status: "RUNNING" });
    threadFaults.dispose();
    await expectExactBoards(server, id, N13);
    expect(await server.metric("queenside_queue_wait_seconds_count")).toBe(1);
  }
  await Promise.all([...QUEUES, "embedded"].map(runOn));
});

test("a job's row held for over 6 s delays its commits, and fails none", async () => {
  const { database, id, api, worker, resume } = await pausedFleet(harness, "Postgres");
  // Longer than Prisma's own limit, and than the silence after which a connection is in doubt.
  await sleep(7_000);
  await resume();
  await expectExactBoards(api, id);
  expect(await api.job(id)).toMatchObject({ solutionCount: "14200" });
  expect(await shardsWith("failed", worker)).toBe(0);
  expect(await database.repeatedRuns()).toBe(0);
});

test("a small job passes while every solver thread is taken", async () => {
  const fleet = await harness.fleet("embedded");
  const threadFaults = useThreadFaults();
  const server = await fleet.server({ ...threadFaults.env, QUEENSIDE_THREADS: "1" });
  const [, { id }] = await Promise.all([threadFaults.inject("block"), server.start(N13.problem)]);
  expect(await server.solve({ n: 8 })).toMatchObject({ status: "COMPLETED", solutionCount: "92" });
  expect(await server.job(id)).toMatchObject({ status: "RUNNING" });
  threadFaults.dispose();
  await expectExactBoards(server, id, N13);
});
