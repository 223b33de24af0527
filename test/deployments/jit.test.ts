// Postgres compiles a plan that looks costly each time that it runs, which takes far longer than any
// of our statements. The embedded database has no JIT.

import { OWNER } from "../../src/service/callers/caller.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { planJob, solveShard } from "../../src/engine/solver/tasks.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { configFromUrl, Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { QUOTAS } from "../store/store.js";
import { useSite } from "./site.js";

const site = useSite();

const SEND_PLANS = [
  "session_preload_libraries=auto_explain",
  "auto_explain.log_min_duration=0",
  "auto_explain.log_nested_statements=on",
  "auto_explain.log_level=notice",
];

function open(url) {
  const database = new Database(configFromUrl(url));
  site.afterTest(() => database.close());
  return database;
}

test("compiles nothing on a connection whose first write is a commit", async () => {
  const url = await site.database();
  await migrate(configFromUrl(url));
  const [problem, kind] = [plainProblem(8), "BOARDS"];
  const plan = planJob(problem, kind);
  const terms = { caller: OWNER, estimatedBytes: 1e6 };
  const { id: jobId } = await createJob(open(url), { problem, kind, plan, ...terms }, QUOTAS);

  const options = SEND_PLANS.map((setting) => `-c ${setting}`).join(" ");
  const database = open(`${url}?options=${encodeURIComponent(options)}`);
  const plans = [];
  database.connections.pool.on("connect", (client) =>
    client.on("notice", (plan) => plans.push(plan.message)),
  );
  const [shard] = plan.shards;
  const result = solveShard(problem, kind, shard);
  await commitShard(database, { jobId, shard, result, seconds: 0 }, QUOTAS);
  await database.query((client) => client.job.deleteMany());

  expect(plans.join()).toContain("_prisma_migrations");
  expect(plans.filter((text) => text.includes("JIT:"))).toEqual([]);
});
