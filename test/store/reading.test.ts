// What reading and watching cost the database, seen from inside the process.

import { OWNER } from "../../src/service/callers/caller.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { planJob, solveShard } from "../../src/engine/solver/tasks.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { chunksBetween } from "../../src/service/store/chunks.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { JobNotifications, notify } from "../../src/service/store/notifications.js";
import { findJob } from "../../src/service/store/read-jobs.js";
import { JobWatcher } from "../../src/service/subscriptions/job-watcher.js";
import { withDatabase } from "../support/database.js";
import { createStorage } from "../support/server.js";

const AMPLE = { liveJobs: 10, bytes: 1e9 };
const QUOTAS = { total: AMPLE, public: AMPLE };

async function withStore(work) {
  const storage = await createStorage();
  await withDatabase(storage.env, async ({ config }) => {
    await migrate(config);
    const [database, notifications] = [new Database(config), new JobNotifications(config)];
    await notifications.listen();
    await work(database, notifications).finally(() =>
      Promise.all([notifications.close(), database.close()]),
    );
  }).finally(storage.dispose);
}

test("shards that commit backwards give the list in order, and a deep page reads one chunk", () =>
  withStore(async (database, notifications) => {
    const problem = plainProblem(15);
    const plan = planJob(problem, "BOARDS");
    const terms = { caller: OWNER, estimatedBytes: 1e7 };
    const { id: jobId } = await createJob(
      database,
      { problem, kind: "BOARDS", plan, ...terms },
      QUOTAS,
    );

    // Thousands of notifications about another job cost a subscriber neither a read nor a kept event.
    const watcher = new JobWatcher(database, notifications);
    const events = await watcher.progress(jobId);
    const others = Array.from({ length: 3000 }, () => crypto.randomUUID());
    const heard = new Promise((resolve) =>
      notifications.on("change", (_, id) => id === others.at(-1) && resolve()),
    );
    await database.query((client) => notify(client, "ended", ...others));
    await heard;
    expect(watcher.readCount).toBeLessThan(10);

    expect(plan.shards.length).toBeGreaterThan(1);
    for (const shard of plan.shards.toReversed()) {
      expect((await findJob(database, jobId)).readable).toBe(0n);
      const result = solveShard(problem, "BOARDS", shard);
      await commitShard(database, { jobId, shard, result, seconds: 0 }, QUOTAS);
    }
    const half = 2_279_184 / 2;
    const chunks = await chunksBetween(database, jobId, 0, half);
    const ends = chunks.map(({ firstIndex, boardCount }) => firstIndex + boardCount);
    expect([...chunks.map(({ firstIndex }) => firstIndex), half]).toEqual([0, ...ends]);
    expect(await chunksBetween(database, jobId, half - 1, half)).toEqual([chunks.at(-1)]);

    // A subscriber who has read nothing so far finds the latest state, and no backlog.
    await (await watcher.completion(jobId)).next();
    expect((await events.next()).value.status).toBe("COMPLETED");
    expect((await events.next()).done).toBe(true);
  }));
