import { setTimeout as sleep } from "node:timers/promises";
import { eventually } from "../support/eventually.js";
import { goInside, heldFleet, plantedFleet } from "./inside.js";
import { N12, N13 } from "./known-boards.js";
import { startRelay } from "./relay.js";
import { expectExactBoards, QUEUES, useStage, watch } from "./stage.js";

const stage = useStage();
const isReady = (process) => async () => (await process.readiness()).code === 200;

async function expectCleanErrors(api, id) {
  const [query, subscription, solve, cancel] = await Promise.all([
    api.send(`{ job(id: "${id}") { status } }`),
    api.send(`subscription { jobCompleted(id: "${id}") { status } }`, {}, "sse"),
    api.trySolve({ problem: N13.problem }),
    api.cancel(id),
  ]);
  const [code, message] = ["UNAVAILABLE", "The database is not available. Try again shortly."];
  expect(query.errors).toMatchObject([{ message, extensions: { code } }]);
  expect(subscription.errors).toMatchObject([{ message, extensions: { code } }]);
  expect(solve.userErrors).toMatchObject([{ message, code }]);
  expect(cancel.userErrors).toMatchObject([{ message, code }]);
  expect((await fetch(`${api.url}/export/${id}.csv`)).status).toBe(503);
}

describe.each(QUEUES)("with the queue on %s", (queue) => {
  test("crashed and restarted in the middle of a commit", async () => {
    const { id, api } = await heldFleet(stage, queue, { gate: "after a commit" });
    const { last } = await watch(api, id);
    await stage.postgres.kill();
    await stage.postgres.start();
    expect(await last).toBe("COMPLETED");
    await expectExactBoards(api, id);
  });

  test("down for longer than a lock: clean errors, then everything carries on", async () => {
    const { id, api, worker } = await heldFleet(stage, queue);
    const watches = [await watch(api, id, "ws"), await watch(api, id, "sse")];
    const feed = api.subscribe("subscription { jobCompleted { id } }");
    await eventually(async () => (await api.metric("queenside_subscribers")) === 3);
    await stage.postgres.stop();
    const outage = sleep(8_000);

    await expectCleanErrors(api, id);
    for (const process of [api, worker]) {
      expect(await process.readiness()).toMatchObject({ code: 503, database: "down" });
      expect((await fetch(`${process.url}/healthz`)).status).toBe(200);
    }
    expect(await api.metric("queenside_subscribers")).toBe(3);
    await outage;
    await stage.postgres.start();

    for (const { last } of watches) expect(await last).toBe("COMPLETED");
    await expectExactBoards(api, id);
    await eventually(isReady(worker));
    const next = await api.start(N13.problem);
    for await (const { data } of feed) if (data.jobCompleted.id === next.id) break;
    await expectExactBoards(api, next.id, N13);
  });
});

async function heldBehindRelay() {
  const { fleet, inside, id, shards } = await plantedFleet(stage, "Postgres");
  const openGate = await inside.closeGate(shards[30]);
  const relay = await startRelay(fleet.env.DATABASE_URL);
  stage.afterTest(relay.close);
  const server = await fleet.server({ DATABASE_URL: relay.url });
  await inside.atGate();
  return { id, server, relay, openGate };
}

test("lost on the network, with its connections left open", async () => {
  const { id, server, relay, openGate } = await heldBehindRelay();
  const { last } = await watch(server, id);

  relay.silence();
  await openGate();
  await expectCleanErrors(server, id);
  expect(await server.readiness()).toMatchObject({ code: 503, database: "down" });
  relay.mend();
  expect(await last).toBe("COMPLETED");
  await eventually(isReady(server));
  await expectExactBoards(server, id);
});

test("a server that drops each connection is not asked in a tight loop", async () => {
  const { id, server, relay, openGate } = await heldBehindRelay();

  relay.accept = (socket) => socket.destroy();
  relay.connections = 0;
  relay.cut();
  await sleep(3_000);
  expect(relay.connections).toBeLessThan(100);
  relay.mend();
  await openGate();
  await expectExactBoards(server, id);
});

test("a start without it fails in one line, which holds no password", async () => {
  const fleet = await stage.fleet("Redis");
  await stage.postgres.stop();
  expect(await fleet.launch(["worker"]).exited).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^queenside: Cannot use the database .*ECONNREFUSED.*\n$/),
  });
});

test.each(["Postgres", "embedded"])("a newer release's %s database is refused", async (queue) => {
  const fleet = await stage.fleet(queue);
  const CONTENTS = `SELECT (SELECT array_agg(oid::regclass::text ORDER BY oid) FROM pg_class),
    (SELECT json_agg(ledger) FROM _prisma_migrations AS ledger),
    (SELECT json_agg(job) FROM "Job" AS job) AS jobs`;
  let inside = await goInside(fleet);
  await inside.plantJob(N12);
  await inside.sql(`INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at)
    VALUES ('', '', '9999_future', now())`);
  const before = await inside.sql(CONTENTS);
  await inside.close();

  expect(await fleet.launch(["serve", "--port", "0"]).exited).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^queenside: A newer release .*9999_future.*Upgrade.*\n$/),
  });
  inside = await goInside(fleet, { isBare: true });
  stage.afterTest(inside.close);
  expect(await inside.sql(CONTENTS)).toEqual(before);
});
