import { eventually } from "../support/eventually.js";
import { ANSWERS, startReceiver } from "../support/receiver.js";
import { fleetWithJob } from "./database.js";
import { useHarness } from "./harness.js";

const harness = useHarness();
const EVENTS = `SELECT failures FROM "WebhookEvent"`;
const SKIP_WAITS = `UPDATE "WebhookEvent" SET "notBefore" = now()`;

async function receiverThat(answer) {
  const receiver = await startReceiver();
  harness.afterTest(receiver.dispose);
  return Object.assign(receiver, { answer });
}

test("a job does not end unless its event is stored", async () => {
  const receiver = await receiverThat(ANSWERS.accept);
  const { fleet, database, id } = await fleetWithJob(harness, "Redis", receiver.env);
  await database.sql(`ALTER TABLE "WebhookEvent" ADD CONSTRAINT breaks CHECK (false)`);
  const server = await fleet.server();
  await server.logged(({ err }) => err?.message.includes("breaks"));
  expect(await server.job(id)).toMatchObject({ status: "RUNNING" });
  await database.sql(`ALTER TABLE "WebhookEvent" DROP CONSTRAINT breaks`);
  expect(await receiver.received(id)).toMatchObject([{ data: { solutionCount: "14200" } }]);
});

test.each([
  [`"planVersion" = 999`, "Its plan has version 999"],
  [`"secondsLeft" = 0`, "The job used up"],
])("a job that fails in a worker for %s is posted with its error", async (change, words) => {
  const receiver = await receiverThat(ANSWERS.accept);
  const settings = { ...receiver.env, QUEENSIDE_MAX_ATTEMPTS: "1" };
  const { fleet, database, id } = await fleetWithJob(harness, "Postgres", settings);
  await database.sql(`UPDATE "Job" SET ${change}`);
  await fleet.worker();
  const error = expect.stringContaining(words);
  expect(await receiver.received(id)).toMatchObject([
    { type: "job.failed", data: { status: "FAILED", error } },
  ]);
});

test.each(["Redis", "embedded"])("on %s, an event outlives a stop and a crash", async (queue) => {
  const receiver = await receiverThat(ANSWERS.never);
  const fleet = await harness.fleet(queue, receiver.env);
  let server = await fleet.server();
  const { id } = await server.solve({ n: 8 });
  await receiver.received(id);
  expect(await server.stop()).toMatchObject({ code: 0 });

  server = await fleet.server();
  await receiver.received(id, 2);
  await server.kill();
  await harness.redis.command("FLUSHALL");
  receiver.answer = ANSWERS.accept;
  await fleet.server();
  const posts = await receiver.received(id, 3);
  expect(new Set(posts.map(({ id, body }) => id + body)).size).toBe(1);
});

test("an event waits for a receiver that is down for a day, but not for ever", async () => {
  const receiver = await receiverThat(ANSWERS.hangUp);
  const { fleet, database, id } = await fleetWithJob(harness, "Postgres", receiver.env);
  const server = await fleet.server();
  /** Brings the next attempt forward, and returns how long it would have waited. */
  async function skipWait(failures) {
    const { hours } = await eventually(async () => {
      const hours = `extract(epoch FROM "notBefore" - now())::float8 / 3600 AS hours`;
      return (
        await database.sql(`SELECT ${hours} FROM "WebhookEvent" WHERE failures >= ${failures}`)
      )[0];
    });
    await database.sql(`${SKIP_WAITS}, "endedAt" = "endedAt" - ${hours} * interval '1 hour'`);
    return hours;
  }
  let [failures, hours] = [0, 0];
  while (hours < 24) hours += await skipWait(++failures);
  receiver.answer = ANSWERS.accept;
  await eventually(async () => (await database.sql(EVENTS)).length === 0);
  expect(receiver.postsOf(id).at(-1).isAccepted).toBe(true);
  expect(new Set(receiver.posts.map(({ id }) => id)).size).toBe(1);

  receiver.answer = ANSWERS.fail;
  const lost = await server.solve({ n: 8 });
  await eventually(async () => (await database.sql(EVENTS))[0].failures > 0);
  await database.sql(`${SKIP_WAITS}, failures = 81`);
  expect(await server.logged(({ msg }) => msg === "A webhook was given up")).toMatchObject({
    jobId: lost.id,
    reason: "Attempt 82 failed: The receiver answered with status 500.",
  });
  expect(await server.metric("queenside_webhooks_given_up_total")).toBe(1);
});

test("a full backlog loses its oldest events, and a silent receiver is timed out", async () => {
  const receiver = await receiverThat(ANSWERS.never);
  const settings = { ...receiver.env, QUEENSIDE_WEBHOOK_MAX_BACKLOG: "2" };
  const server = await (await harness.fleet("Postgres", settings)).server();
  const ids = [];
  for (const n of [4, 5, 6, 7, 8]) ids.push((await server.solve({ n })).id);
  await server.logged(({ err }) => err?.message === "The receiver did not answer in 15 s.");
  const givenUp = server.logs.filter(({ msg }) => msg === "A webhook was given up");
  expect(givenUp.map(({ jobId }) => jobId).sort()).toEqual(ids.slice(0, 3).sort());
  expect(await server.metric("queenside_webhooks_given_up_total")).toBe(3);
  expect(await server.metric("queenside_webhook_backlog")).toBe(2);
  // Its lease was renewed for all that time.
  const [first, ...repeats] = receiver.postsOf(ids[4]);
  expect(repeats.filter(({ at }) => at < first.at + 10_000)).toEqual([]);
});

test("events are recorded by every process, once any has had an address", async () => {
  const receiver = await receiverThat(ANSWERS.accept);
  const { fleet, database, id } = await fleetWithJob(harness, "Redis");
  const server = await fleet.server();
  await server.ended(id);
  expect(await database.sql(EVENTS)).toEqual([]);

  const settings = { ...receiver.env, QUEENSIDE_WEBHOOK_MAX_BACKLOG: "1" };
  const sender = await fleet.api(settings);
  await receiver.received((await server.solve({ n: 5 })).id);
  await eventually(async () => (await database.sql(EVENTS)).length === 0);
  await sender.stop();
  const [lost, kept] = [await server.solve({ n: 6 }), await server.solve({ n: 7 })];
  await server.logged(({ msg, jobId }) => msg === "A webhook was given up" && jobId === lost.id);
  const next = await fleet.api(settings);
  await receiver.received(kept.id);
  expect(await next.metric("queenside_webhooks_given_up_total")).toBe(1);
  expect(server.logs.filter(({ level }) => level === 40)).toEqual([]);
});

test.each([
  [410, {}, /410 Gone/],
  [429, { "retry-after": "600" }, /not delivered/],
])("a %i holds every process's posts, and drops no event", async (status, headers, words) => {
  const receiver = await receiverThat((response) => response.writeHead(status, headers).end());
  const { fleet, database } = await fleetWithJob(harness, "Postgres", receiver.env);
  const servers = await Promise.all([fleet.api(), fleet.api()]);
  const [api] = servers;
  const cancelled = async (n) => api.cancel((await api.start({ n })).id);
  await cancelled(4);
  await Promise.any(servers.map((server) => server.logged(({ msg }) => words.test(msg))));
  for (const n of [5, 6, 7]) await cancelled(n);
  // Each process has looked for due events twice by then.
  await eventually(async () => (await api.metric("queenside_webhook_oldest_seconds")) > 3);
  expect(receiver.posts).toHaveLength(1);
  expect(await database.sql(EVENTS)).toHaveLength(4);

  receiver.answer = ANSWERS.accept;
  await database.sql(SKIP_WAITS);
  await fleet.api();
  await eventually(() => receiver.posts.filter(({ isAccepted }) => isAccepted).length >= 4);
  expect(await api.metric("queenside_webhooks_given_up_total")).toBe(0);
});

test("waiting events are copied to Postgres", async () => {
  const receiver = await receiverThat(ANSWERS.never);
  const source = await harness.fleet("embedded", receiver.env);
  const target = await harness.fleet("Postgres", receiver.env);
  target.env.DATABASE_URL += "?schema=queens";
  const server = await source.server();
  const { id } = await server.solve({ n: 8 });
  await receiver.received(id);
  await server.stop();
  const copy = await target.run(["copy-to-postgres", "--data-dir", source.env.QUEENSIDE_DATA_DIR]);
  expect(copy).toMatchObject({ code: 0 });

  receiver.answer = ANSWERS.accept;
  const moved = await target.server();
  const [before, after] = await receiver.received(id, 2);
  expect(after).toMatchObject({ id: before.id, body: before.body });
  await receiver.received((await moved.solve({ n: 6 })).id);
});
