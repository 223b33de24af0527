import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../src/engine/queens/random.js";
import { eventually } from "../support/eventually.js";
import { openDatabase, pausedFleet, fleetWithJob } from "./database.js";
import { N12, N14, N16 } from "./known-boards.js";
import { expectExactBoards, QUEUES, RECOVERY_LIMIT_MS, useHarness } from "./harness.js";
import { createThreadFaults } from "./thread-faults.js";

const harness = useHarness();
const random = new Random("kills");
/** A worker of one thread holds two tickets. */
const IN_FLIGHT = 2;

async function expectRerunInTime(database, shard, since) {
  const rerun = await eventually(async () => (await database.runsOf(shard))[1]);
  expect(rerun - since).toBeLessThan(RECOVERY_LIMIT_MS);
}

describe.each(QUEUES)("kill -9 of a worker, with the queue on %s", (queue) => {
  test("mid-shard", async () => {
    const { fleet, database, id, shards } = await fleetWithJob(harness, queue);
    const threadFaults = createThreadFaults();
    harness.afterTest(threadFaults.dispose);
    const [, api, worker] = await Promise.all([
      threadFaults.inject("block"),
      fleet.api(),
      fleet.worker(threadFaults.env),
    ]);
    await worker.kill();
    await fleet.worker();
    await expectRerunInTime(database, shards[0], Date.now());
    await expectExactBoards(api, id);
    expect(await database.repeatedRuns()).toBeLessThanOrEqual(IN_FLIGHT);
  });

  test("before a commit", async () => {
    const held = await pausedFleet(harness, queue, { at: random.below(60) });
    await held.worker.kill();
    await held.database.abortPaused();
    await held.resume();
    await held.fleet.worker();
    await expectRerunInTime(held.database, held.shard, Date.now());
    await expectExactBoards(held.api, held.id);
    expect(await held.database.repeatedRuns()).toBeLessThanOrEqual(IN_FLIGHT);
  });

  test("after a commit", async () => {
    const held = await pausedFleet(harness, queue, {
      moment: "after a commit",
      at: random.below(60),
    });
    await held.worker.kill();
    await held.resume();
    await held.fleet.worker();
    await expectExactBoards(held.api, held.id);
    expect(await held.database.runsOf(held.shard)).toHaveLength(1);
    expect(await held.database.repeatedRuns()).toBeLessThan(IN_FLIGHT);
  });
});

test("a worker that freezes inside a commit does not keep the job's row", async () => {
  const { fleet, database, id, shard, api, worker, resume } = await pausedFleet(harness, "Redis");
  await fleet.worker();
  process.kill(worker.pid, "SIGSTOP");
  await resume();
  await eventually(() => database.isFinished(shard), RECOVERY_LIMIT_MS);
  await expectExactBoards(api, id);

  process.kill(worker.pid, "SIGCONT");
  await eventually(() => worker.metric('queenside_shards_total{result="discarded"}'));
  expect(await database.runsOf(shard)).toHaveLength(1);
  await eventually(async () => (await worker.readiness()).code === 200);
  await expectExactBoards(api, id);
});

test("kill -9 of the API: a job that it never dispatched runs with no API there", async () => {
  const fleet = await harness.fleet("Redis");
  await harness.redis.stop();
  const api = await fleet.api();
  const { id } = await api.start(N14.problem);
  await api.kill();
  await harness.redis.start();
  await (await fleet.worker()).logged(({ msg }) => msg === "A job ended");
  await expectExactBoards(await fleet.api(), id, N14);
});

test("kill -9 of an API with its worker inside, in the middle of n=16", async () => {
  const fleet = await harness.fleet("Redis", { QUEENSIDE_THREADS: "2" });
  const server = await fleet.server();
  const { id } = await server.start(N16.problem);
  await server.until(id, ({ progress }) => progress > 0.3);
  await server.kill();
  await expectExactBoards(await fleet.server(), id, N16);
}, 600_000);

test.each([
  ["the product's tables", 'CREATE TABLE "Chunk"'],
  ["the queue's tables", "CREATE TABLE IF NOT EXISTS migration"],
])("kill -9 during the very first start, while it makes %s", async (_, statement) => {
  const fleet = await harness.fleet("Postgres");
  const database = await openDatabase(fleet, { isEmpty: true });
  harness.afterTest(database.close);
  await database.sql(`
    CREATE FUNCTION pause() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
      IF strpos(current_query(), '${statement}') > 0 THEN PERFORM pg_advisory_xact_lock(1); END IF;
    END $$;
    CREATE EVENT TRIGGER pause ON ddl_command_end EXECUTE FUNCTION pause()`);
  const resume = await database.hold("SELECT pg_advisory_xact_lock(1)");
  const first = fleet.launch(["worker"]);
  await database.untilPaused();
  await first.kill();
  await resume();
  const server = await fleet.server();
  await expectExactBoards(server, (await server.start(N12.problem)).id);
});

describe("kill -9 of the embedded server", () => {
  test("again and again in the middle of a job", async () => {
    const fleet = await harness.fleet("embedded");
    let database = await openDatabase(fleet);
    const { id } = await database.insertJob(N14);
    await database.close();

    const kills = [0.1, 0.3, 0.5].map((least) => least + random.fraction() / 10);
    for (const moment of kills) {
      const server = await fleet.server();
      await server.until(id, ({ progress }) => progress > moment);
      await sleep(random.below(20));
      await server.kill();
    }
    const server = await fleet.server();
    const readyAt = Date.now();
    await expectExactBoards(server, id, N14);
    await server.stop();

    database = await openDatabase(fleet);
    harness.afterTest(database.close);
    expect(await database.repeatedRuns()).toBeLessThanOrEqual(kills.length * IN_FLIGHT);
    const runs = await database.sql("SELECT at FROM runs WHERE at > $1 ORDER BY at", [
      new Date(readyAt),
    ]);
    const pauses = runs.map(({ at }, i) => at - (runs[i - 1]?.at ?? readyAt));
    expect(pauses).not.toEqual([]);
    expect(Math.max(...pauses)).toBeLessThan(RECOVERY_LIMIT_MS);
  });

  test("again and again during the very first start", async () => {
    const fleet = await harness.fleet("embedded");
    const folder = fleet.env.QUEENSIDE_DATA_DIR;
    for (const [sign, withinMs] of [
      ["lock", 300],
      ["pgdata", 800],
      ["pgdata", 2500],
    ]) {
      const starting = fleet.launch(["serve", "--port", "0"]);
      await eventually(() => fs.existsSync(`${folder}/${sign}`));
      await sleep(random.below(withinMs));
      expect(await starting.kill()).toMatchObject({ signal: "SIGKILL" });
    }
    const server = await fleet.server();
    await expectExactBoards(server, (await server.start(N12.problem)).id);
  });
});
