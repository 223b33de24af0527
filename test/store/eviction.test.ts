import { plainProblem } from "../../src/engine/queens/problem.js";
import { planJob } from "../../src/engine/solver/tasks.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { findBytes } from "../../src/service/store/make-room.js";
import { withDatabase } from "../support/database.js";
import { createStorage } from "../support/server.js";
import { publicCaller } from "./store.js";

const QUOTA = { liveJobs: 10, bytes: 2_500_000 };
const QUOTAS = { total: QUOTA, public: QUOTA };
const NEWCOMER = { id: crypto.randomUUID(), isPublic: true, reservedBytes: 1_000_000 };

/** A client on which the admin claims the given jobs just before each eviction deletes any. */
const racing = (client, sizes) => ({
  $executeRaw: (...query) => client.$executeRaw(...query),
  async $queryRaw(text, ...values) {
    if (text[0].includes("DELETE")) {
      await client.job.updateMany({ where: { n: { in: sizes } }, data: { isPublic: false } });
    }
    return client.$queryRaw(text, ...values);
  },
});

test("an eviction that frees nothing goes on to the next job, or refuses", async () => {
  const storage = await createStorage();
  await withDatabase(storage.env, async ({ config, sql }) => {
    await migrate(config);
    const database = new Database(config);
    async function evictWhileClaiming(sizes) {
      await sql(`DELETE FROM "Job"`);
      for (const problem of [4, 5].map(plainProblem)) {
        const terms = { caller: publicCaller("a"), estimatedBytes: 0 };
        const plan = planJob(problem, "BOARDS");
        await createJob(database, { problem, kind: "BOARDS", plan, ...terms }, QUOTAS);
      }
      await sql(`UPDATE "Job" SET "finishedAt" = now(), "storedBytes" = 1000000`);
      const refusal = await database.transaction((client) =>
        findBytes(racing(client, sizes), QUOTAS, NEWCOMER),
      );
      const { rows } = await sql(`SELECT n FROM "Job" ORDER BY n`);
      return { refusal: refusal?.code, kept: rows.map(({ n }) => n) };
    }
    try {
      expect(await evictWhileClaiming([])).toEqual({ kept: [5] });
      expect(await evictWhileClaiming([4])).toEqual({ kept: [4] });
      expect(await evictWhileClaiming([4, 5])).toEqual({ refusal: "LIMIT_EXCEEDED", kept: [4, 5] });
    } finally {
      await database.close();
    }
  }).finally(storage.dispose);
});
