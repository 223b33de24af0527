import { eventually } from "../support/eventually.js";
import { openDatabase, pausedFleet, fleetWithJob } from "./database.js";
import { N14 } from "./known-boards.js";
import { expectExactBoards, useHarness, watch } from "./harness.js";
import { createThreadFaults } from "./thread-faults.js";

const harness = useHarness();
const GOING_AWAY = 1001;

async function expectCleanExit(process, signal) {
  const since = performance.now();
  expect(await process.stop(signal)).toEqual({ code: 0, signal: null, stderr: "" });
  expect(performance.now() - since).toBeLessThan(10_000);
}

test.each([
  ["SIGTERM", "Redis"],
  ["SIGINT", "Postgres"],
])("%s: a worker on %s finishes its shards and takes no more", async (signal, queue) => {
  const { fleet, database, id, shard, api, worker, resume } = await pausedFleet(harness, queue);
  const runs = await database.sql("SELECT count(*) FROM runs");
  const exit = expectCleanExit(worker, signal);
  await worker.logged(({ msg }) => msg === "Stopping");
  // npm passes on the Ctrl-C that the terminal has already sent.
  process.kill(worker.pid, signal);
  await resume();
  await exit;
  expect(await database.isFinished(shard)).toBe(true);
  expect(await database.sql("SELECT count(*) FROM runs")).toEqual(runs);

  await fleet.worker();
  await expectExactBoards(api, id);
  expect(await database.repeatedRuns()).toBe(0);
});

test("a shard that does not finish in time is given up, and spends no attempt", async () => {
  const { fleet, id } = await fleetWithJob(harness, "Redis", { QUEENSIDE_MAX_ATTEMPTS: "1" });
  const threadFaults = createThreadFaults();
  harness.afterTest(threadFaults.dispose);
  const [, worker] = await Promise.all([
    threadFaults.inject("block"),
    fleet.worker(threadFaults.env),
  ]);
  await expectCleanExit(worker, "SIGTERM");
  expect(worker.logs.map(({ msg }) => msg)).not.toContain("A shard failed");
  await expectExactBoards(await fleet.server(), id);
});

test("an API closes its subscriptions so that clients reconnect, and answers those who wait", async () => {
  const { fleet, id } = await fleetWithJob(harness, "Redis");
  const api = await fleet.api();
  const [ws, sse] = [await watch(api, id, "ws"), await watch(api, id, "sse")];
  const waiting = api.solve({ n: 12 });
  await eventually(async () => (await api.metric("queenside_subscribers")) === 3);
  await expectCleanExit(api, "SIGTERM");
  expect(await ws.last).toMatchObject({ code: GOING_AWAY });
  expect((await sse.last).message).toMatch(/closed while having active streams/);
  expect(await waiting).toMatchObject({ id, status: "QUEUED" });
  await expectExactBoards(await fleet.server(), id);
});

test("Ctrl-C on the embedded server in the middle of a job repeats nothing", async () => {
  const fleet = await harness.fleet("embedded");
  let database = await openDatabase(fleet);
  const { id } = await database.insertJob(N14);
  await database.close();
  const first = await fleet.server();
  await first.until(id, ({ progress }) => progress > 0.1);
  await expectCleanExit(first, "SIGINT");

  const second = await fleet.server();
  await expectExactBoards(second, id, N14);
  expect(await second.metric('queenside_shards_total{result="committed"}')).toBeGreaterThan(0);
  await expectCleanExit(second, "SIGTERM");
  database = await openDatabase(fleet);
  harness.afterTest(database.close);
  expect(await database.repeatedRuns()).toBe(0);
});

test("processes exit in time while Postgres and Redis are both down", async () => {
  const { fleet, id, api, worker } = await pausedFleet(harness, "Redis");
  await Promise.all([harness.postgres.kill(), harness.redis.kill()]);
  await Promise.all([api, worker].map((process) => expectCleanExit(process, "SIGTERM")));
  await Promise.all([harness.postgres.start(), harness.redis.start()]);
  await expectExactBoards(await fleet.server(), id);
});

test("a process exits in time while its start waits for another's migration", async () => {
  const { fleet, database } = await fleetWithJob(harness, "Redis");
  await database.hold("SELECT pg_advisory_xact_lock(72707369)");
  const worker = fleet.launch(["worker"]);
  await database.blocked();
  await expectCleanExit(worker, "SIGTERM");
});
