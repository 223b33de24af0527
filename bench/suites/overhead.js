// What tracing and webhooks cost a job of one small shard, where any overhead shows most.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { startCollector } from "../../test/support/collector.js";
import { startReceiver } from "../../test/support/receiver.js";
import { createStorage, startApi } from "../../test/support/server.js";
import { runSql } from "../../test/support/services.js";
import { interleaved, ratio } from "../measure.js";
import { holdSocket, solveMs } from "../support/requests.js";
import { withPostgresAndRedis } from "../support/servers.js";

const WITHOUT_TRACING = {
  "tracing/spans.js": `export const untraced = (work) => work(), inSpan = null;`,
  "tracing/trace-context.js": `export const saveTraceContext = () => null;
    export const continueTrace = null, traceHeaders = null;`,
  "jobs/accept-trace.js": `export const traceAccept = (problem, accept) => accept();`,
  "jobs/shard-trace.js": `export class ShardTrace { begin() {} failed() {} endedJob() {} record() {} }`,
};
const DROP_TRIGGERS = `DROP FUNCTION record_webhook_event CASCADE`;
const SDK = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  if (isMainThread) await import("${import.meta.resolve("@opentelemetry/auto-instrumentations-node/register")}");`;

/** A copy of the build that never calls OpenTelemetry. */
function buildWithoutTracing(folder) {
  fs.cpSync("dist", `${folder}/dist`, { recursive: true });
  for (const name of ["node_modules", "prisma", "package.json"]) {
    fs.symlinkSync(path.resolve(name), `${folder}/${name}`);
  }
  for (const [file, code] of Object.entries(WITHOUT_TRACING)) {
    fs.writeFileSync(`${folder}/dist/service/${file}`, code);
  }
  return `${folder}/dist/cli/main.js`;
}

/** Each job has other blocked squares, since deleting one would take longer than solving it. */
function newJobMs(server) {
  const number = server.jobs++;
  const blocked = [0, 1, 2].map((row) => ({ row, column: (number >> (3 * row)) % 8 }));
  return solveMs(server, { n: 8, blocked }, {}, { keep: true });
}

async function measure(setup, report, later) {
  async function start(env, options) {
    const storage = await createStorage(setup);
    const server = await startApi({ ...storage.env, QUEENSIDE_THREADS: "1", ...env }, [], options);
    const release = await holdSocket(server);
    later(() => release().then(() => server.stop()));
    return { ...server, jobs: 0, databaseUrl: storage.env.DATABASE_URL };
  }
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-bare-"));
  const [receiver, collector] = await Promise.all([startReceiver(), startCollector()]);
  later(() => fs.rmSync(folder, { recursive: true }), receiver.dispose, collector.dispose);

  const [bare, plain] = await Promise.all([
    start({}, { main: buildWithoutTracing(folder) }),
    start(),
  ]);
  await runSql(bare.databaseUrl, DROP_TRIGGERS);
  async function compare(rounds, one, other) {
    const measures = { a: () => newJobMs(one), b: () => newJobMs(other) };
    await interleaved(40, measures);
    const { a, b } = await interleaved(rounds, measures);
    return ratio(a, b);
  }
  report({
    measure: "n=8 with no SDK and no address, to a build without either feature",
    ...(await compare(250, plain, bare)),
    atMost: 1.05,
  });
  const posting = await start(receiver.env);
  report({ measure: "With a webhook, to without", ...(await compare(60, posting, plain)) });
  const tracing = await start(collector.env, { nodeArgs: ["--import", SDK] });
  report({ measure: "With the SDK, to without", ...(await compare(60, tracing, plain)) });
  if (receiver.posts.length === 0 || collector.spans.length === 0) {
    throw new Error("No webhook or no span arrived.");
  }
}

export const run = ({ report }) =>
  withPostgresAndRedis(async (setup) => {
    const cleanUps = [];
    try {
      await measure(setup, report, (...more) => cleanUps.push(...more));
    } finally {
      for (const cleanUp of cleanUps.reverse()) await cleanUp();
    }
  });
