import fs from "node:fs";
import { Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { totalsByStatus } from "../../src/service/store/totals.js";
import { withDatabase } from "../support/database.js";
import { createStorage } from "../support/server.js";

test("pending seconds count a release's jobs by their shards, and follow progress and time limits", async () => {
  const { env, dispose } = await createStorage();
  await withDatabase(env, async ({ config, sql }) => {
    await sql(fs.readFileSync("test/store/releases/0.3.0.sql", "utf8"));
    await migrate(config);
    const database = new Database(config);
    const pending = async () =>
      (await totalsByStatus(database)).reduce((sum, row) => sum + row.pendingSeconds, 0);
    try {
      const { rowCount: shards } = await sql('SELECT FROM "Shard"');
      expect(await pending()).toBeCloseTo(0.25 * shards);
      const { rowCount: live } = await sql(
        `UPDATE "Job" SET "estimatedSeconds" = 100, progress = 0.75 WHERE status = 'RUNNING'`,
      );
      expect([live, await pending()]).toEqual([3, 75]);
      await sql('UPDATE "Job" SET "secondsLeft" = 2');
      expect(await pending()).toBe(6);
    } finally {
      await database.close();
    }
  }).finally(dispose);
});
