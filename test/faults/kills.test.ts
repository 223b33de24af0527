import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../src/queens/random.js";
import { eventually } from "../support/eventually.js";
import { goInside, heldFleet, plantedFleet } from "./inside.js";
import { N12, N14, N16 } from "./known-boards.js";
import { expectExactBoards, QUEUES, RECOVERY_LIMIT_MS, useStage } from "./stage.js";
import { createThreadTrap } from "./thread-orders.js";

const stage = useStage();
const random = new Random("kills");
/** A worker of one thread holds two tickets. */
const IN_FLIGHT = 2;

async function expectRerunInTime(inside, shard, since) {
  const rerun = await eventually(async () => (await inside.runsOf(shard))[1]);
  expect(rerun - since).toBeLessThan(RECOVERY_LIMIT_MS);
}

describe.each(QUEUES)("kill -9 of a worker, with the queue on %s", (queue) => {
  test("mid-shard", async () => {
    const { fleet, inside, id, shards } = await plantedFleet(stage, queue);
    const trap = createThreadTrap();
    stage.afterTest(trap.dispose);
    const [, api, worker] = await Promise.all([
      trap.order("block"),
      fleet.api(),
      fleet.worker(trap.env),
    ]);
    await worker.kill();
    await fleet.worker();
    await expectRerunInTime(inside, shards[0], Date.now());
    await expectExactBoards(api, id);
    expect(await inside.repeatedRuns()).toBeLessThanOrEqual(IN_FLIGHT);
  });

  test("before a commit", async () => {
    const held = await heldFleet(stage, queue, { at: random.below(60) });
    await held.worker.kill();
    await held.inside.breakAtGate();
    await held.openGate();
    await held.fleet.worker();
    await expectRerunInTime(held.inside, held.shard, Date.now());
    await expectExactBoards(held.api, held.id);
    expect(await held.inside.repeatedRuns()).toBeLessThanOrEqual(IN_FLIGHT);
  });

  test("after a commit", async () => {
    const held = await heldFleet(stage, queue, { gate: "after a commit", at: random.below(60) });
    await held.worker.kill();
    await held.openGate();
    await held.fleet.worker();
    await expectExactBoards(held.api, held.id);
    expect(await held.inside.runsOf(held.shard)).toHaveLength(1);
    expect(await held.inside.repeatedRuns()).toBeLessThan(IN_FLIGHT);
  });
});

test("a worker that freezes inside a commit does not keep the job's row", async () => {
  const { fleet, inside, id, shard, api, worker, openGate } = await heldFleet(stage, "Redis");
  await fleet.worker();
  process.kill(worker.pid, "SIGSTOP");
  await openGate();
  await eventually(() => inside.isFinished(shard), RECOVERY_LIMIT_MS);
  await expectExactBoards(api, id);

  process.kill(worker.pid, "SIGCONT");
  await eventually(() => worker.metric('queenside_shards_total{result="discarded"}'));
  expect(await inside.runsOf(shard)).toHaveLength(1);
  await eventually(async () => (await worker.readiness()).code === 200);
  await expectExactBoards(api, id);
});

test("kill -9 of the API: a job that it never dispatched runs with no API there", async () => {
  const fleet = await stage.fleet("Redis");
  await stage.redis.stop();
  const api = await fleet.api();
  const { id } = await api.start(N14.problem);
  await api.kill();
  await stage.redis.start();
  await (await fleet.worker()).logged(({ msg }) => msg === "A job ended");
  await expectExactBoards(await fleet.api(), id, N14);
});

test("kill -9 of an API with its worker inside, in the middle of n=16", async () => {
  const fleet = await stage.fleet("Redis", { QUEENSIDE_THREADS: "2" });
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
  const fleet = await stage.fleet("Postgres");
  const inside = await goInside(fleet, { isBare: true });
  stage.afterTest(inside.close);
  await inside.sql(`
    CREATE FUNCTION pass_gate() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN
      IF strpos(current_query(), '${statement}') > 0 THEN PERFORM pg_advisory_xact_lock(1); END IF;
    END $$;
    CREATE EVENT TRIGGER gate ON ddl_command_end EXECUTE FUNCTION pass_gate()`);
  const openGate = await inside.hold("SELECT pg_advisory_xact_lock(1)");
  const first = fleet.launch(["worker"]);
  await inside.atGate();
  await first.kill();
  await openGate();
  const server = await fleet.server();
  await expectExactBoards(server, (await server.start(N12.problem)).id);
});

describe("kill -9 of the embedded server", () => {
  test("again and again in the middle of a job", async () => {
    const fleet = await stage.fleet("embedded");
    let inside = await goInside(fleet);
    const { id } = await inside.plantJob(N14);
    await inside.close();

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

    inside = await goInside(fleet);
    stage.afterTest(inside.close);
    expect(await inside.repeatedRuns()).toBeLessThanOrEqual(kills.length * IN_FLIGHT);
    const runs = await inside.sql("SELECT at FROM runs WHERE at > $1 ORDER BY at", [
      new Date(readyAt),
    ]);
    const pauses = runs.map(({ at }, i) => at - (runs[i - 1]?.at ?? readyAt));
    expect(pauses).not.toEqual([]);
    expect(Math.max(...pauses)).toBeLessThan(RECOVERY_LIMIT_MS);
  });

  test("again and again during the very first start", async () => {
    const fleet = await stage.fleet("embedded");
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
