// An API and a worker, each started by the recipe in the docs, with the real SDK.

import { randomBytes } from "node:crypto";
import { jest } from "@jest/globals";
import { TRACED_SHARDS } from "../../src/service/jobs/shard-trace.js";
import { scratchFolders } from "../embedded/scratch.js";
import { openDatabase } from "../faults/database.js";
import { connect } from "../support/client.js";
import { startCollector } from "../support/collector.js";
import { eventually } from "../support/eventually.js";
import { ANSWERS, startReceiver } from "../support/receiver.js";
import { createStorage } from "../support/server.js";
import { startPostgres, startRedis } from "../support/services.js";
import { runRecipe } from "./printed.js";

jest.setTimeout(180_000);
const parts = [];
const using = async (starting) => parts[parts.push(await starting) - 1];
afterAll(async () => {
  await database.close();
  for (const part of parts.reverse()) await part.dispose();
});
const newFolder = scratchFolders();
let collector, receiver, database, url;

beforeAll(async () => {
  const [postgres, redis] = await Promise.all([startPostgres(), startRedis()].map(using));
  const storage = await using(createStorage({ databaseUrl: postgres.url, redisUrl: redis.url }));
  [collector, receiver] = await Promise.all([startCollector(), startReceiver()].map(using));
  database = await openDatabase(storage);
  const env = { ...storage.env, ...collector.env, ...receiver.env, QUEENSIDE_MAX_ATTEMPTS: "2" };
  env.QUEENSIDE_WEBHOOK_URL += "/hidden-path?key=hidden-key";
  async function start(command) {
    const edit = (text) =>
      text.replace("http://127.0.0.1:4318", collector.url).replace("queenside serve", command);
    return (await using(runRecipe("docs/tracing.md", { folder: newFolder(), env, edit }))).url();
  }
  [url] = await Promise.all(["queenside serve --no-worker", "queenside worker"].map(start));
});

/** A client whose requests are in a trace of their own. */
function caller(flags = "01") {
  const traceId = randomBytes(16).toString("hex");
  const traceparent = `00-${traceId}-${randomBytes(8).toString("hex")}-${flags}`;
  const all = () => collector.spans.filter((span) => span.traceId === traceId);
  const spans = (name) => all().filter((span) => span.name === `queenside.${name}`);
  const isLast = ({ attributes }) => attributes["queenside.job.status"];
  const untilEnd = () =>
    eventually(() => spans("shard").some(isLast) && spans("accept")[0] && spans("webhook")[0]);
  const client = connect(url, { headers: { traceparent, baggage: "user=private" } });
  return { ...client, traceId, all, spans, untilEnd, lastShard: () => spans("shard").find(isLast) };
}

const runsOf = async ({ createdAt }) =>
  (await database.sql("SELECT FROM runs WHERE at >= $1", [createdAt])).length;

test("accept, every shard's steps and the webhook are in the caller's trace", async () => {
  const { start, spans, all, untilEnd, lastShard, traceId } = caller();
  const job = await start({ n: 15 }, {}, "id createdAt");
  await untilEnd();
  const [accept] = spans("accept");
  const shardCount = await runsOf(job);
  await eventually(() => spans("shard").length === shardCount);
  expect(shardCount).toBeGreaterThan(1);
  expect(accept).toMatchObject({ attributes: { "queenside.job.id": job.id }, links: [] });
  await eventually(() => all().some(({ spanId }) => spanId === accept.parentSpanId));

  for (const shard of spans("shard")) {
    expect(shard.parentSpanId).toBe(accept.spanId);
    expect(shard.pid).not.toBe(accept.pid);
    const steps = all().filter(({ parentSpanId }) => parentSpanId === shard.spanId);
    expect(steps.map(({ name }) => name.slice(10))).toEqual(["wait", "solve", "commit"]);
    const starts = [...steps.map((step) => step.startTimeUnixNano), shard.endTimeUnixNano];
    expect([shard.startTimeUnixNano, ...steps.map((step) => step.endTimeUnixNano)]).toEqual(starts);
    expect(BigInt(shard.startTimeUnixNano)).toBeGreaterThan(BigInt(accept.startTimeUnixNano));
  }
  expect(lastShard().attributes["queenside.job.status"]).toBe("COMPLETED");
  expect(spans("webhook")).toMatchObject([{ parentSpanId: accept.spanId }]);
  const [{ headers }] = receiver.postsOf(job.id);
  expect(headers.traceparent).toMatch(new RegExp(`^00-${traceId}-\\w{16}-01$`));
  expect(headers.baggage).toBeUndefined();

  const second = caller();
  await second.start({ n: 15 });
  const { links } = await eventually(() => second.spans("accept")[0]);
  expect(links).toMatchObject([{ traceId, spanId: accept.spanId }]);
});

test("a resumed job is in its new caller's trace, with a bounded number of spans", async () => {
  const { start, spans, all, untilEnd, lastShard } = caller();
  const { id } = await database.insertJob({ problem: { n: 12 } }, 3);
  await database.sql(`UPDATE "Job" SET status = 'CANCELLED', revision = 5000 WHERE id = $1`, [id]);
  expect(await start({ n: 12 }, { waitSeconds: 60 })).toMatchObject({ id });
  await untilEnd();
  expect(spans("shard").length).toBeGreaterThan(TRACED_SHARDS);
  expect(spans("shard").length).toBeLessThan(TRACED_SHARDS + 5);
  expect(lastShard().attributes["queenside.job.status"]).toBe("COMPLETED");
  expect(all().length).toBeLessThan(500);
});

test("a failed attempt has its error", async () => {
  await database.sql(`ALTER TABLE "Chunk" ADD CONSTRAINT breaks CHECK (false) NOT VALID`);
  const { start, spans, untilEnd, lastShard } = caller();
  await start({ n: 6 });
  await untilEnd();
  await database.sql(`ALTER TABLE "Chunk" DROP CONSTRAINT breaks`);
  expect(spans("shard").map(({ status }) => status.code)).toEqual([2, 2]);
  expect(spans("shard")[0].status.message).toContain("breaks");
  expect(spans("shard")[0].attributes["error.type"]).toBe("23514");
  expect(lastShard().attributes["queenside.job.status"]).toBe("FAILED");
});

test("a refused webhook has its status, and no span has the address's keys", async () => {
  receiver.answer = ANSWERS.fail;
  const { start, spans, untilEnd } = caller();
  await start({ n: 7 });
  await untilEnd();
  receiver.answer = ANSWERS.accept;
  const attributes = { "error.type": "500", "server.address": "127.0.0.1" };
  expect(spans("webhook")[0]).toMatchObject({ attributes });
  await eventually(() => spans("webhook").some(({ status }) => status.code !== 2));
  expect(JSON.stringify(collector.spans)).not.toContain("hidden-");
});

test("a job that its caller does not sample, and background work, make no spans", async () => {
  const since = BigInt(Date.now()) * 1_000_000n;
  await receiver.received((await caller("00").start({ n: 13 })).id);
  const beat = async () => (await database.sql(`SELECT "aliveUntil"::text FROM "Worker"`))[0];
  const { aliveUntil } = await beat();
  await eventually(async () => (await beat()).aliveUntil !== aliveUntil);

  // Each process sends its spans in order, so any earlier ones arrive before these.
  const marker = caller();
  await marker.start({ n: 5 });
  await marker.untilEnd();
  const others = collector.spans.filter(
    (span) => BigInt(span.startTimeUnixNano) > since && span.traceId !== marker.traceId,
  );
  expect(others.map(({ name }) => name)).toEqual([]);
});
