import { migrate } from "../../src/service/store/migrate.js";
import { withDatabase } from "../support/database.js";
import { createStorage, startApi } from "../support/server.js";

const FLEET = "{ fleet { workers threads } }";

test("fleet counts the workers that are alive, and no longer one that has stopped", async () => {
  const { env, dispose } = await createStorage();
  await withDatabase(env, async ({ config, sql }) => {
    await migrate(config);
    await sql(`INSERT INTO "Worker" (id, threads, "aliveUntil") VALUES
      (gen_random_uuid(), 40, now() + interval '1 hour'),
      (gen_random_uuid(), 500, now() - interval '1 second')`);
  });
  const server = await startApi(env, ["--threads", "1"]);
  const gauges = await Promise.all(
    ["queenside_workers", "queenside_worker_threads"].map(server.metric),
  );
  const fleet = await server.get(FLEET).finally(server.stop);
  const { rows } = await withDatabase(env, ({ sql }) => sql(`SELECT threads FROM "Worker"`));
  await dispose();
  expect(fleet).toEqual({ workers: 2, threads: 41 });
  expect(gauges).toEqual([2, 41]);
  expect(rows).toEqual([{ threads: 40 }]);
});
