import { plainProblem } from "../../dist/engine/queens/problem.js";
import { solveShard } from "../../dist/engine/solver/tasks.js";
import { commitShard } from "../../dist/service/store/commit-shard.js";
import { Database } from "../../dist/service/store/database.js";
import { eventually } from "../support/eventually.js";
import { openDatabase, pausedFleet, fleetWithJob } from "./database.js";
import { N12, N14 } from "./known-boards.js";
import { expectExactBoards, QUEUES, useHarness, watch } from "./harness.js";
import { createThreadFaults } from "./thread-faults.js";

const harness = useHarness();
const ROWS = `SELECT ((SELECT count(*) FROM "Shard") + (SELECT count(*) FROM "Chunk"))::int AS rows`;

/** The commit holds the job's row, and the request waits for it. */
async function afterCommit(request) {
  const held = await pausedFleet(harness, "Redis");
  const { last } = await watch(held.api, held.id);
  const reply = held.api[request](held.id);
  await held.database.blocked(2);
  await held.resume();
  return { ...held, last, reply: await reply };
}

/** The shard is solved, and its commit comes once the request has been answered. */
async function beforeCommit(request) {
  const setUp = await fleetWithJob(harness, "Redis");
  const threadFaults = createThreadFaults();
  harness.afterTest(threadFaults.dispose);
  const [, api] = await Promise.all([
    threadFaults.inject("block"),
    setUp.fleet.server(threadFaults.env),
  ]);
  const { last } = await watch(api, setUp.id);
  const reply = await api[request](setUp.id);
  threadFaults.dispose();
  await eventually(() => api.metric('queenside_shards_total{result="discarded"}'));
  return { ...setUp, api, last, reply };
}

describe.each([
  ["just after", afterCommit],
  ["just before", beforeCommit],
])("%s a commit", (_, race) => {
  test("a cancel is final, and solve resumes the job", async () => {
    const { api, id, last, reply } = await race("cancel");
    expect(reply.job.status).toBe("CANCELLED");
    expect(await last).toBe("CANCELLED");
    expect(await api.job(id)).toEqual(reply.job);
    expect(await api.start(N12.problem)).toMatchObject({ id });
    await expectExactBoards(api, id);
  });

  test("a delete leaves no row, and solve starts afresh", async () => {
    const { api, database, id, last, reply } = await race("remove");
    expect(reply.deletedJobId).toBe(id);
    expect(await last).toBe("NOT_FOUND");
    expect(await database.sql(ROWS)).toEqual([{ rows: 0 }]);
    await expectExactBoards(api, (await api.start(N12.problem)).id);
  });
});

test("the chunks of commits that overlap get their indexes from a later commit", async () => {
  const { fleet, database, id: jobId, shards } = await fleetWithJob(harness, "Postgres");
  const store = new Database({ connectionString: fleet.env.DATABASE_URL });
  harness.afterTest(() => store.close());
  const results = shards.map((shard) => solveShard(plainProblem(12), "BOARDS", shard));
  const commit = (i) =>
    commitShard(store, { jobId, shard: shards[i], result: results[i], seconds: 0 }, {});
  const boardsBefore = (end) =>
    results.slice(0, end).reduce((sum, { chunks }) => sum + (chunks[0]?.boardCount ?? 0), 0);
  const readable = async () => (await database.sql(`SELECT readable::int FROM "Job"`))[0].readable;

  for (const i of [0, 1]) await commit(i);
  const release = await database.hold(`SELECT FROM "Job" FOR NO KEY UPDATE`);
  const overlapping = Promise.all([commit(2), commit(3)]);
  await database.blocked(2);
  await release();
  await overlapping;
  expect(await readable()).toBe(boardsBefore(3));
  expect(boardsBefore(4)).toBeGreaterThan(boardsBefore(3));
  await commit(4);
  expect(await readable()).toBe(boardsBefore(5));

  await Promise.all([...shards.keys()].slice(5).map(commit));
  await expectExactBoards(await fleet.api(), jobId);
});

test("cancels and resumes between the commits of the embedded server", async () => {
  const fleet = await harness.fleet("embedded");
  const database = await openDatabase(fleet);
  const { id } = await database.insertJob(N14);
  await database.close();
  const server = await fleet.server();
  let cancels = 0;
  while ((await server.cancel(id)).job.status === "CANCELLED" && ++cancels < 20) {
    await server.start(N14.problem);
  }
  expect(cancels).toBeGreaterThan(0);
  await server.start(N14.problem);
  await expectExactBoards(server, id, N14);
});

describe.each(QUEUES)("with the queue on %s", (queue) => {
  test("a cancel through the API idles two workers, and subscribers hear", async () => {
    const { fleet, database, id, shards, api, worker, resume } = await pausedFleet(harness, queue);
    const workers = [worker, await fleet.worker()];
    await database.blocked(2);
    const watches = [await watch(api, id, "ws"), await watch(api, id, "sse")];
    const cancelled = api.cancel(id);
    await database.blocked(3);
    await resume();
    await cancelled;
    for (const { last } of watches) expect(await last).toBe("CANCELLED");

    // Idle: every attempt has ended, and none follows although shards are left.
    const total = async (name) =>
      (await Promise.all(workers.map((one) => one.metric(name)))).reduce((a, b) => a + b);
    const attempts = async () => (await database.sql("SELECT 1 FROM runs")).length;
    await eventually(
      async () => (await total("queenside_shard_commit_seconds_count")) === (await attempts()),
    );
    const atRest = await attempts();
    await api.solve({ n: 8 });
    expect(await attempts()).toBe(atRest + 1);
    expect(atRest).toBeLessThan(shards.length);

    await api.start(N12.problem);
    await expectExactBoards(api, id);
  });

  test("two APIs and three workers start together on an empty database", async () => {
    const fleet = await harness.fleet(queue);
    const database = await openDatabase(fleet, { isEmpty: true });
    harness.afterTest(database.close);
    // They load at their own pace, so they are held at the migration lock and released together.
    const release = await database.hold("SELECT pg_advisory_xact_lock(72707369)");
    const starts = [fleet.api, fleet.api, fleet.worker, fleet.worker, fleet.worker].map((f) => f());
    await database.blocked(5);
    await release();
    const processes = await Promise.all(starts);
    const apis = processes.slice(0, 2);

    const jobs = await Promise.all([...apis, ...apis].map((api) => api.start(N14.problem)));
    expect(new Set(jobs.map(({ id }) => id)).size).toBe(1);
    for (const api of apis) await expectExactBoards(api, jobs[0].id, N14);

    const { id, shards } = await database.insertJob();
    await expectExactBoards(apis[1], id);
    const solved = processes.map((one) => one.metric("queenside_shard_solve_seconds_count"));
    expect((await Promise.all(solved)).reduce((a, b) => a + b)).toBe(shards.length + 1);
    expect(processes.flatMap(({ logs }) => logs).filter(({ level }) => level > 30)).toEqual([]);
  });
});
