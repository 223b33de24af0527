// Records what later releases must stay compatible with: the schema, and a small database with
// finished and half-finished jobs in every format. Run it once for each release. It needs Postgres.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { OWNER } from "../dist/service/callers/caller.js";
import { parseProblem } from "../dist/engine/queens/problem.js";
import { quotasOf } from "../dist/server/policy.js";
import { readSettings } from "../dist/server/settings.js";
import { planJob, solveShard } from "../dist/engine/solver/tasks.js";
import { createJob } from "../dist/service/store/admit-job.js";
import { commitShard } from "../dist/service/store/commit-shard.js";
import { configFromUrl, Database } from "../dist/service/store/database.js";
import { migrate } from "../dist/service/store/migrate.js";
import { startShard } from "../dist/service/store/shards.js";
import { startPostgres } from "../test/support/services.js";
import { packDataDirectory } from "./pack-data-directory.js";

/** A work limit this low splits even a small job, which keeps the dump small. */
const SHORT_SHARD_SECONDS = 0.0005;

const JOBS = [
  { input: { n: 8 }, kind: "BOARDS" },
  { input: { n: 9, fundamental: true }, kind: "INDEX" },
  {
    input: { n: 5, rules: "NO_TOUCH", regions: ["aabbb", "aabcc", "ddbcc", "ddeec", "adeee"] },
    kind: "BOARDS",
  },
  { input: { n: 7, rules: "TOROIDAL" }, kind: "BOARDS" },
  { input: { n: 10, rules: "SUPERQUEEN" }, kind: "BOARDS" },
  { input: { n: 7, blocked: [{ row: 3, column: 3 }] }, kind: "BOARDS" },
  { input: { n: 40, queens: [{ row: 3, column: 3 }] }, kind: "ONE" },
  { input: { n: 14, queens: [{ row: 13, column: 0 }] }, kind: "BOARDS", isHalfDone: true },
  { input: { n: 14 }, kind: "INDEX", isHalfDone: true },
  { input: { n: 17 }, kind: "COUNT", isHalfDone: true },
];

const quotas = quotasOf(readSettings({}, {}));

async function storeJob(database, { input, kind, isHalfDone }) {
  const problem = parseProblem(input);
  const plan = planJob(problem, kind);
  const terms = { caller: OWNER, estimatedBytes: 100_000 };
  const { id: jobId } = await createJob(database, { problem, kind, plan, ...terms }, quotas);
  const [shard] = plan.shards;
  await startShard(database, { jobId, start: shard.start });
  const result = solveShard(problem, kind, shard, isHalfDone ? SHORT_SHARD_SECONDS : undefined);
  const status = await commitShard(database, { jobId, shard, result, seconds: 0 }, quotas);
  if (status !== (isHalfDone ? "RUNNING" : "COMPLETED")) {
    throw new Error(`${JSON.stringify(input)} is ${status} after one shard.`);
  }
}

const postgres = await startPostgres();
const database = new Database(configFromUrl(postgres.url));
try {
  await migrate(configFromUrl(postgres.url));
  for (const job of JOBS) await storeJob(database, job);
  const dump = execFileSync("pg_dump", ["--column-inserts", "--no-owner", postgres.url]).toString();
  // Comments, and what only psql or one version of Postgres understands.
  const statements = dump.replace(/^(--|\\|SET |SELECT pg_catalog.set_config).*\n|^\n/gm, "");
  const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  fs.writeFileSync(`test/store/releases/${version}.sql`, statements, { flag: "wx" });
  await packDataDirectory(statements, `test/store/releases/${version}.tar.gz`);
  fs.copyFileSync("schema.graphql", `test/api/releases/${version}.graphql`);
} finally {
  await database.close();
  await postgres.dispose();
}
