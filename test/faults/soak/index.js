// Jobs run without a break in each way to run, while faults happen to them. The seed fixes the
// faults, their order and the pauses, but not what the processes are doing at each.

import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../../dist/engine/queens/random.js";
import { connect } from "../../support/client.js";
import { eventually } from "../../support/eventually.js";
import { startPgBouncer, startRedisPair } from "../../support/proxies.js";
import { freePort, startPostgres } from "../../support/services.js";
import { Fleet, REDIS_PASSWORD, TOKEN } from "../fleet.js";
import { N13, N14, N15, N15_FUNDAMENTAL } from "../known-boards.js";
import { createThreadFaults } from "../thread-faults.js";
import { BackEnd } from "./back-end.js";
import { User } from "./user.js";
import { faultsOf } from "./faults.js";
import { Supervisor } from "./supervisor.js";

const JOBS = [
  [N13, "INDEX"],
  [N14, "BOARDS"],
  [N15, "BOARDS"],
  [N15_FUNDAMENTAL, "BOARDS"],
];
const MAX_PAUSE_MS = 300;
/** After so many faults, every running job must finish with no help. */
const FAULTS_BETWEEN_CHECKS = 25;
const STALL_LIMIT_MS = 180_000;

async function deploy(servers, run) {
  const fleet = await Fleet.create(servers);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const client = { ...connect(url, { token: TOKEN }), url };
  const threadFaults = createThreadFaults();
  const DIRECT_URL = fleet.env.DATABASE_URL;
  const pooled = servers.pooler && { DATABASE_URL: servers.pooler.through(DIRECT_URL), DIRECT_URL };
  const backEnd = await BackEnd.start();
  const env = { ...threadFaults.env, ...pooled, ...backEnd.env };
  const supervise = (...args) => new Supervisor(() => fleet.launch(args, env), run.fail);
  const api = supervise("serve", "--port", port, ...(servers.postgres ? ["--no-worker"] : []));
  const workers = servers.postgres ? [supervise("worker"), supervise("worker")] : [];
  const users = JOBS.map(([known, storage]) => new User(client, known, storage, backEnd, run));
  async function dispose() {
    for (const part of [api, ...workers, ...users]) part.dispose();
    threadFaults.dispose();
    await fleet.dispose().finally(backEnd.dispose);
  }
  return { ...servers, fleet, threadFaults, api, workers, users, backEnd, dispose };
}

async function causeFaults(name, deployment, count, run) {
  const { api, workers, users, backEnd } = deployment;
  const { random, print, survived } = run;
  const wait = (look) => eventually(() => run.signal.throwIfAborted() ?? look(), STALL_LIMIT_MS);
  const faults = faultsOf(deployment, random, wait);
  const names = Object.keys(faults).filter((fault) => run.only.test(fault));
  if (names.length === 0) return;
  const isBusy = () =>
    [api, ...workers].every(({ isReady }) => isReady) && users.some(({ jobId }) => jobId);

  let remaining = [];
  for (let caused = 1; caused <= count; caused++) {
    // No fault comes twice before all have come once.
    if (remaining.length === 0) remaining = random.shuffled(names);
    const fault = remaining.pop();
    await sleep(random.below(MAX_PAUSE_MS));
    await wait(isBusy);
    print(`${survived.length + 1}. ${name}: ${fault}`);
    await faults[fault]();
    survived.push(fault);
    if (caused % FAULTS_BETWEEN_CHECKS > 0 && caused < count) continue;

    const before = users.map(({ solved }) => solved);
    await wait(() => users.every(({ solved }, i) => solved > before[i])).catch((cause) => {
      throw new Error(`The jobs did not finish:\n${users.join("\n")}`, { cause });
    });
  }
  run.webhooks += await backEnd.checkDeliveries(wait);
}

/** Rejects at the first wrong board, failed or stalled job, lost webhook, unasked exit or leaked secret. */
export async function soak({ seed, faults, only = /./, limitMs, print }) {
  const failure = new AbortController();
  const fail = (error) => failure.abort(error);
  const timer = setTimeout(() => fail(new Error("The time limit has passed.")), limitMs).unref();
  const random = new Random(seed);
  const totals = { survived: [], exactJobs: 0, webhooks: 0 };
  const run = { random, only, print, fail, signal: failure.signal, ...totals };
  const [postgres, redis] = await Promise.all([
    startPostgres(),
    startRedisPair({ password: REDIS_PASSWORD }),
  ]);
  // By default PgBouncer leaves a Postgres that was down alone for 15 s.
  const pooler = await startPgBouncer(postgres, {
    pool_mode: "transaction",
    server_login_retry: 1,
  });
  const quarter = Math.floor(faults / 4);
  try {
    for (const [name, servers, count] of [
      ["Postgres with Redis", { postgres, redis }, faults - 3 * quarter],
      ["Postgres behind PgBouncer, with Redis", { postgres, pooler, redis }, quarter],
      ["Postgres alone", { postgres }, quarter],
      ["embedded", {}, quarter],
    ]) {
      const deployment = await deploy(servers, run);
      await causeFaults(name, deployment, count, run).catch(fail);
      await deployment.dispose().catch(fail);
      failure.signal.throwIfAborted();
    }
    return { survived: run.survived, exactJobs: run.exactJobs, webhooks: run.webhooks };
  } finally {
    clearTimeout(timer);
    await Promise.all([postgres, pooler, redis].map((server) => server.dispose()));
  }
}
