// What the dispatcher puts in the queue, as workers and jobs come and go.

import { OWNER } from "../../src/service/callers/caller.js";
import { Dispatcher } from "../../src/service/jobs/dispatcher.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { startShard } from "../../src/service/store/shards.js";
import { recordHeartbeat } from "../../src/service/store/workers.js";
import { QUOTAS, useStore } from "./store.js";

const store = useStore();
beforeEach(() => store.sql(`DELETE FROM "Job"; DELETE FROM "Worker"`));

async function addJob(n, shardCount) {
  const shards = Array.from({ length: shardCount }, (_, i) => ({
    start: Uint8Array.of(i),
    scope: Uint8Array.of(i + 1),
    weight: 1 / shardCount,
  }));
  const plan = { mirrored: false, countScale: 1, shards };
  const terms = { caller: OWNER, estimatedBytes: 0 };
  const draft = { problem: plainProblem(n), kind: "COUNT", plan, ...terms };
  return (await createJob(store.database, draft, QUOTAS)).id;
}

/** The tickets that one pass of a new dispatcher sends. */
async function sent({ window, pass = (dispatcher) => dispatcher.sweep() } = {}) {
  let dispatcher;
  const tickets = await new Promise((add, onError) => {
    dispatcher = new Dispatcher({
      database: store.database,
      queue: { add, remove() {} },
      window,
      onError,
    });
    pass(dispatcher);
  });
  await dispatcher.stop();
  return tickets;
}

test("the window follows the live workers, unless it is set", async () => {
  await addJob(20, 200);
  expect(await sent()).toHaveLength(8);
  for (const threads of [16, 16]) {
    await recordHeartbeat(store.database, crypto.randomUUID(), { threads, tableMb: 0 });
  }
  expect(await sent()).toHaveLength(68);
  expect(await sent({ window: 3 })).toHaveLength(3);
  expect(await sent({ window: 100 })).toHaveLength(100);
  await store.sql(`UPDATE "Worker" SET "aliveUntil" = now() - interval '1 second'`);
  expect(await sent()).toHaveLength(8);
});

test("many jobs get no more tickets than one, in turn, and a small new one goes first", async () => {
  const ids = [];
  for (let n = 20; n < 40; n++) ids.push(await addJob(n, 10));
  const first = await sent();
  expect(first.map(({ jobId }) => jobId)).toEqual(ids.slice(0, 8));

  const result = { scaledCount: 0n, chunks: [], tallies: [], rest: [] };
  for (const ticket of first) {
    const { shard } = await startShard(store.database, ticket);
    await commitShard(store.database, { jobId: ticket.jobId, shard, result, seconds: 0 }, QUOTAS);
  }
  // A job that must wait takes no other's place.
  await store.sql(`UPDATE "Shard" SET "notBefore" = '3000-01-01' WHERE "jobId" = $1`, [ids[8]]);
  expect((await sent()).map(({ jobId }) => jobId)).toEqual(ids.slice(9, 17));

  const jobId = await addJob(8, 1);
  const [ticket] = await sent({ pass: (dispatcher) => dispatcher.dispatch(jobId) });
  expect(ticket).toMatchObject({ jobId, isWholeJob: true });
});

test("a shard that is running is not sent, and a second ticket spends no attempt", async () => {
  await addJob(20, 2);
  const [first, second] = await sent();
  expect(await startShard(store.database, first)).toMatchObject({ attempts: 1 });
  expect(await startShard(store.database, first)).toBeNull();
  expect(await sent()).toEqual([second]);
  expect(await store.sql(`SELECT sum(attempts)::int FROM "Shard"`)).toEqual([{ sum: 1 }]);
});
