// More workers than this machine has cores for. Their processes, BullMQ, Redis and Postgres are real.

import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { serialize } from "node:v8";
import { plainProblem } from "../../dist/engine/queens/problem.js";
import { planJob, solveTimed } from "../../dist/engine/solver/tasks.js";
import { connect } from "../../test/support/client.js";
import { launch } from "../../test/support/server.js";
import { withServer } from "./servers.js";

const SAMPLED_SHARDS = 7;
const DELAY_MS = 1;

/** Solves and times shards from all over a job's plan. One before them warms up, and is not kept. */
export function recordShards(n, kind) {
  const problem = plainProblem(n);
  const { shards } = planJob(problem, kind);
  const step = shards.length / (SAMPLED_SHARDS + 1);
  return Array.from({ length: SAMPLED_SHARDS + 1 }, (_, i) =>
    solveTimed(problem, kind, shards[Math.floor(i * step)]),
  ).slice(1);
}

/** A way to the database that holds back each reply, as a network would. */
async function startSlowRelay(databaseUrl) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port), noDelay: true };
  const relay = net.createServer({ noDelay: true }, (client) => {
    const database = client.pipe(net.connect(target));
    database.on("data", (bytes) => setTimeout(() => client.write(bytes), DELAY_MS));
    database.on("error", () => {}).on("close", () => setTimeout(() => client.end(), DELAY_MS));
    client.on("error", () => database.destroy());
  });
  await once(relay.listen(0, target.host), "listening");
  url.port = relay.address().port;
  return { url: url.href, close: () => relay.close() };
}

/** Runs `work` with an API and simulated workers. `recordings` has a list for each kind of job. */
export function withSimulatedFleet(setup, { workers: count, threads, recordings }, work) {
  async function withApi(api) {
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-shards-"));
    const relay = await startSlowRelay(api.env.DATABASE_URL);
    const env = {
      ...api.env,
      DATABASE_URL: relay.url,
      QUEENSIDE_THREADS: String(threads),
      RECORDED_SHARDS: path.join(folder, "shards"),
    };
    fs.writeFileSync(env.RECORDED_SHARDS, serialize(recordings));
    const nodeArgs = ["--import", import.meta.resolve("./simulated-search.js")];
    const workers = Array.from({ length: count }, () =>
      launch(["worker", "--port", "0"], env, { nodeArgs }),
    );
    try {
      const clients = await Promise.all(workers.map(({ ready }) => ready.then(connect)));
      const total = async (metric) =>
        (await Promise.all(clients.map((client) => client.metric(metric)))).reduce((a, b) => a + b);
      await work({ api, total });
    } finally {
      await Promise.all(workers.map((worker) => worker.stop()));
      relay.close();
      fs.rmSync(folder, { recursive: true });
    }
  }
  return withServer(setup, withApi, { args: ["--no-worker"] });
}
