import { EventEmitter } from "node:events";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { OWNER } from "../../src/service/callers/caller.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { FEED_CAPACITY, JobFeeds } from "../../src/service/subscriptions/job-feeds.js";
import { eventually } from "../support/eventually.js";
import { QUOTAS, useStore } from "./store.js";

const store = useStore();
/** The test says which notifications arrive. */
const notifications = new EventEmitter();
const anyJob = async () => true;
let feeds;
beforeAll(() => void (feeds = new JobFeeds(store.database, notifications)));
afterAll(() => feeds.close());

async function endedJob(n) {
  const plan = { mirrored: false, countScale: 1, shards: [] };
  const draft = { caller: OWNER, problem: plainProblem(n), kind: "COUNT", plan, total: 0n };
  return (await createJob(store.database, { ...draft, estimatedBytes: 0 }, QUOTAS)).id;
}

test("after an outage a feed gets the ends that it missed, once, and none from before it", async () => {
  await endedJob(1);
  await store.sql(`UPDATE "Job" SET "finishedAt" = "finishedAt" - interval '1 s'`);
  const feed = feeds.open(anyJob);
  const next = async () => (await feed.next()).value.id;
  const heard = await endedJob(2);
  notifications.emit("change", "ended", heard);
  expect(await next()).toBe(heard);

  const missed = await endedJob(3);
  notifications.emit("interrupted");
  expect(await next()).toBe(missed);
  const later = await endedJob(4);
  for (const id of [missed, later]) notifications.emit("change", "ended", id);
  expect(await next()).toBe(later);
  await feed.return();
});

test("a reader that falls too far behind gets all that was kept, and then an error", async () => {
  const feed = feeds.open(anyJob);
  await endedJob(5);
  await store.sql(
    `INSERT INTO "Job" SELECT copy.* FROM "Job" AS job, generate_series(1, $1) AS i,
      jsonb_populate_record(job, jsonb_build_object(
        'id', md5(i::text), 'serial', -i, 'problemKey', i)) AS copy
    WHERE job.n = 5`,
    [FEED_CAPACITY],
  );
  await store.sql(`UPDATE "Job" SET "rowChecksum" = job_checksum("Job")`);
  notifications.emit("interrupted");
  await eventually(() => feeds.size === 0);
  const events = [];
  for await (const event of feed) events.push(event);
  expect(events.pop()).toMatchObject({ code: "LIMIT_EXCEEDED" });
  expect(new Set(events.map(({ id }) => id)).size).toBe(FEED_CAPACITY);
});
