import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { LEASE_MS } from "../../dist/store/shards.js";
import { eventually } from "../support/eventually.js";
import { TOKEN } from "./fleet.js";
import { goInside, heldFleet, plantedFleet } from "./inside.js";
import { N12, N13 } from "./known-boards.js";
import { expectExactBoards, QUEUES, useStage } from "./stage.js";
import { createThreadTrap } from "./thread-orders.js";

const stage = useStage();
const shardsWith = (result, worker) => worker.metric(`queenside_shards_total{result="${result}"}`);
const SET_SCOPE = `UPDATE "Shard" SET scope = $2 WHERE start = $1`;

async function addTickets({ env }, tickets) {
  const connection = new Redis(env.REDIS_URL);
  const queue = new Queue("shards", { connection, prefix: env.QUEENSIDE_REDIS_PREFIX });
  await queue.addBulk(tickets.map((data) => ({ name: "shard", data })));
  await queue.close();
  connection.disconnect();
}

function useThreadTrap() {
  const trap = createThreadTrap();
  stage.afterTest(trap.dispose);
  return trap;
}

/** A job of which only the first shard may run, until `letOthersRun` is called. */
async function firstShardAlone(settings) {
  const planted = await plantedFleet(stage, "Redis", settings);
  const { inside, id, shards } = planted;
  const setOthers = (time) =>
    inside.sql(`UPDATE "Shard" SET "notBefore" = $1 WHERE start > $2`, [time, shards[0].start]);
  await setOthers("3000-01-01");
  const ticket = { jobId: id, start: Buffer.from(shards[0].start).toString("hex") };
  return { ...planted, ticket, letOthersRun: () => setOthers(null) };
}

test("a second ticket spends no attempt, also when the shard outlasts its first lease", async () => {
  const { fleet, inside, id, shards, ticket, letOthersRun } = await firstShardAlone({
    QUEENSIDE_MAX_ATTEMPTS: "1",
  });
  const trap = useThreadTrap();
  const [, server] = await Promise.all([trap.order("block"), fleet.server(trap.env)]);
  const HAS_OUTLASTED = `SELECT FROM runs WHERE at < now() - interval '${LEASE_MS + 500} ms'`;
  await eventually(async () => (await inside.sql(HAS_OUTLASTED))[0]);
  await addTickets(fleet, [ticket, ticket]);
  await eventually(async () => (await server.metric("queenside_queue_wait_seconds_count")) >= 3);
  trap.dispose();
  await letOthersRun();
  await expectExactBoards(server, id);
  expect(await inside.runsOf(shards[0])).toHaveLength(1);
});

test("a shard that loses its lease, and is solved twice, counts once", async () => {
  const { fleet, inside, id, shards, ticket, letOthersRun } = await firstShardAlone();
  await inside.sql(`UPDATE "Job" SET status = 'RUNNING'`);
  const release = await inside.hold(`SELECT 1 FROM "Job" FOR UPDATE`);
  const server = await fleet.server();
  await eventually(async () => {
    await inside.sql(`UPDATE "Shard" SET "notBefore" = NULL WHERE start = $1`, [shards[0].start]);
    await addTickets(fleet, [ticket]);
    return (await inside.runsOf(shards[0])).length === 2;
  });
  await release();
  await letOthersRun();

  await expectExactBoards(server, id);
  expect(await server.job(id)).toMatchObject({ solutionCount: "14200" });
  expect(await shardsWith("committed", server)).toBe(shards.length);
  expect(await shardsWith("discarded", server)).toBe(1);
});

test("tickets that name nothing are dropped", async () => {
  const { fleet, id } = await plantedFleet(stage, "Redis");
  const strays = [{}, { jobId: "no id", start: "00" }, { jobId: id, start: "ff" }];
  await addTickets(fleet, [...strays, { jobId: crypto.randomUUID(), start: "0000" }]);
  await expectExactBoards(await fleet.server(), id);
});

test.each([...QUEUES, "embedded"])(
  "a shard that always throws fails its job, which solve resumes (%s)",
  async (queue) => {
    const fleet = await stage.fleet(queue, { QUEENSIDE_MAX_ATTEMPTS: "5" });
    let inside = await goInside(fleet);
    const { id, shards } = await inside.plantJob();
    const shard = shards[30];
    await inside.sql(SET_SCOPE, [shard.start, Uint8Array.of(99)]);
    await inside.close();

    const server = await fleet.server();
    expect(await server.ended(id)).toMatchObject({
      status: "FAILED",
      error: expect.stringMatching(/^A shard failed 5 times.*The shard is malformed/),
    });
    await server.stop();

    inside = await goInside(fleet);
    const runs = await inside.runsOf(shard);
    await inside.sql(SET_SCOPE, [shard.start, shard.scope]);
    await inside.close();
    expect(runs).toHaveLength(5);
    [200, 400, 800, 1600].forEach((ms, i) => expect(runs[i + 1] - runs[i]).toBeGreaterThan(ms));

    const next = await fleet.server();
    expect(await next.start(N12.problem)).toMatchObject({ id, error: null });
    await expectExactBoards(next, id);
    expect(await shardsWith("committed", next)).toBeLessThanOrEqual(shards.length - 30);
  },
);

test("a commit that always throws shows its words to the log alone, and there without secrets", async () => {
  const { fleet, inside, id } = await plantedFleet(stage, "Redis", { QUEENSIDE_MAX_ATTEMPTS: "1" });
  const DATABASE_URL = `${fleet.env.DATABASE_URL}?password=another-that-no-log-may-hold`;
  const settings = [DATABASE_URL, fleet.env.REDIS_URL, TOKEN].join(" ");
  await inside.sql(`
    CREATE FUNCTION blab() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE '${settings}'; END $$;
    CREATE TRIGGER blab BEFORE INSERT ON "Chunk" EXECUTE FUNCTION blab()`);
  const server = await fleet.server({ DATABASE_URL });
  expect((await server.ended(id)).error).toMatch(/: its result could not be stored$/);
  const { err } = await server.logged(({ msg }) => msg === "A shard failed");
  expect(err.message).toMatch(/:\[secret]@.*=\[secret] redis:.*\[secret]@.* \[secret]/);

  await inside.sql(`DROP TRIGGER blab ON "Chunk"`);
  await server.stop();
  const next = await fleet.server();
  await next.start(N12.problem);
  await expectExactBoards(next, id);
});

test("a shard that has killed its process too often fails its job", async () => {
  const settings = { QUEENSIDE_MAX_ATTEMPTS: "1" };
  const held = await heldFleet(stage, "Redis", { settings });
  const { fleet, inside, id, api, worker, openGate } = held;
  await worker.kill();
  await inside.breakAtGate();
  await openGate();
  await fleet.worker();
  expect(await api.ended(id)).toMatchObject({
    status: "FAILED",
    error: expect.stringContaining("its worker stopped"),
  });
  await api.start(N12.problem);
  await expectExactBoards(api, id);
});

test("a late failure of a shard that another worker has finished fails no job", async () => {
  const { fleet, inside, id, shards, letOthersRun } = await firstShardAlone();
  const trap = useThreadTrap();
  const onLastAttempt = { ...trap.env, QUEENSIDE_MAX_ATTEMPTS: "1" };
  const [, late] = await Promise.all([trap.order("block, then die"), fleet.worker(onLastAttempt)]);
  process.kill(late.pid, "SIGSTOP");
  const server = await fleet.server();
  await eventually(() => inside.isFinished(shards[0]));

  process.kill(late.pid, "SIGCONT");
  trap.dispose();
  await late.logged(({ msg }) => msg === "A shard failed");
  await late.stop();
  await letOthersRun();
  await expectExactBoards(server, id);
});

test("a solver thread that dies costs one attempt, and is replaced", async () => {
  const { fleet, inside, id } = await plantedFleet(stage, "Redis");
  const trap = useThreadTrap();
  const [, server] = await Promise.all([trap.order("die"), fleet.server(trap.env)]);
  await expectExactBoards(server, id);
  expect(await shardsWith("failed", server)).toBe(1);
  expect(await inside.repeatedRuns()).toBe(1);
});

test("a shard ten times longer than the lock runs once, on every queue", async () => {
  const LOCK_MS = 5_000;
  async function runOn(queue) {
    const fleet = await stage.fleet(queue);
    const trap = useThreadTrap();
    const server = await fleet.server({ ...trap.env, QUEENSIDE_THREADS: "2" });
    const [, { id }] = await Promise.all([trap.order("block"), server.start(N13.problem)]);
    await sleep(10 * LOCK_MS);
    expect(await server.job(id)).toMatchObject({ status: "RUNNING" });
    trap.dispose();
    await expectExactBoards(server, id, N13);
    expect(await server.metric("queenside_queue_wait_seconds_count")).toBe(1);
  }
  await Promise.all([...QUEUES, "embedded"].map(runOn));
});

test("a job's row held for over 6 s delays its commits, and fails none", async () => {
  const { inside, id, api, worker, openGate } = await heldFleet(stage, "Postgres");
  // Longer than Prisma's own limit, and than the silence after which a connection is in doubt.
  await sleep(7_000);
  await openGate();
  await expectExactBoards(api, id);
  expect(await api.job(id)).toMatchObject({ solutionCount: "14200" });
  expect(await shardsWith("failed", worker)).toBe(0);
  expect(await inside.repeatedRuns()).toBe(0);
});

test("a small job passes while every solver thread is taken", async () => {
  const fleet = await stage.fleet("embedded");
  const trap = useThreadTrap();
  const server = await fleet.server({ ...trap.env, QUEENSIDE_THREADS: "1" });
  const [, { id }] = await Promise.all([trap.order("block"), server.start(N13.problem)]);
  expect(await server.solve({ n: 8 })).toMatchObject({ status: "COMPLETED", solutionCount: "92" });
  expect(await server.job(id)).toMatchObject({ status: "RUNNING" });
  trap.dispose();
  await expectExactBoards(server, id, N13);
});
