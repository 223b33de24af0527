// Jobs run without a break in each of the three ways to run, while faults strike them. The seed
// fixes the faults, their order and the pauses; what each one meets is up to the scheduler.

import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "../../../dist/queens/random.js";
import { connect } from "../../support/client.js";
import { eventually } from "../../support/eventually.js";
import { freePort, startPostgres } from "../../support/services.js";
import { Fleet, startGuardedRedis, TOKEN } from "../fleet.js";
import { N13, N14, N15, N15_FUNDAMENTAL } from "../known-boards.js";
import { createThreadTrap } from "../thread-orders.js";
import { Customer } from "./customer.js";
import { faultsOf } from "./faults.js";
import { Supervisor } from "./supervisor.js";

const ORDERS = [
  [N13, "INDEX"],
  [N14, "BOARDS"],
  [N15, "BOARDS"],
  [N15_FUNDAMENTAL, "BOARDS"],
];
const MAX_PAUSE_MS = 300;
/** After so many faults, every job in hand must finish with no help. */
const FAULTS_BETWEEN_CALMS = 25;
const STALL_LIMIT_MS = 180_000;

async function deploy(servers, run) {
  const fleet = await Fleet.create(servers);
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const client = { ...connect(url, { token: TOKEN }), url };
  const trap = createThreadTrap();
  const supervise = (...args) => new Supervisor(() => fleet.launch(args, trap.env), run.fail);
  const api = supervise("serve", "--port", port, ...(servers.postgres ? ["--no-worker"] : []));
  const workers = servers.postgres ? [supervise("worker"), supervise("worker")] : [];
  const customers = ORDERS.map(([known, storage]) => new Customer(client, known, storage, run));
  async function dispose() {
    for (const part of [api, ...workers, ...customers]) part.retire();
    trap.dispose();
    await fleet.dispose();
  }
  return { ...servers, fleet, trap, api, workers, customers, dispose };
}

async function strike(name, deployment, count, run) {
  const { api, workers, customers } = deployment;
  const { random, print, survived } = run;
  const faults = faultsOf(deployment, random);
  const wait = (look) => eventually(() => run.signal.throwIfAborted() ?? look(), STALL_LIMIT_MS);
  const isBusy = () =>
    [api, ...workers].every(({ isReady }) => isReady) && customers.some(({ jobId }) => jobId);

  let deck = [];
  for (let struck = 1; struck <= count; struck++) {
    // Dealt like cards, so that a short run meets no fault twice.
    if (deck.length === 0) deck = random.shuffled(Object.keys(faults));
    const fault = deck.pop();
    await sleep(random.below(MAX_PAUSE_MS));
    await wait(isBusy);
    print(`${survived.length + 1}. ${name}: ${fault}`);
    await faults[fault]();
    survived.push(fault);
    if (struck % FAULTS_BETWEEN_CALMS > 0 && struck < count) continue;

    const before = customers.map(({ served }) => served);
    await wait(() => customers.every(({ served }, i) => served > before[i])).catch((cause) => {
      throw new Error(`The jobs did not finish:\n${customers.join("\n")}`, { cause });
    });
  }
}

/** Rejects at the first wrong board, failed or stalled job, unasked exit or leaked secret. */
export async function soak({ seed, faults, limitMs, print }) {
  const failure = new AbortController();
  const fail = (error) => failure.abort(error);
  const timer = setTimeout(() => fail(new Error("The time limit has passed.")), limitMs).unref();
  const random = new Random(seed);
  const run = { random, print, fail, signal: failure.signal, survived: [], exactJobs: 0 };
  const [postgres, redis] = await Promise.all([startPostgres(), startGuardedRedis()]);
  const quarter = Math.floor(faults / 4);
  try {
    for (const [name, servers, count] of [
      ["Postgres with Redis", { postgres, redis }, faults - 2 * quarter],
      ["Postgres alone", { postgres }, quarter],
      ["embedded", {}, quarter],
    ]) {
      const deployment = await deploy(servers, run);
      await strike(name, deployment, count, run).catch(fail);
      await deployment.dispose().catch(fail);
      failure.signal.throwIfAborted();
    }
    return { survived: run.survived, exactJobs: run.exactJobs };
  } finally {
    clearTimeout(timer);
    await Promise.all([postgres.dispose(), redis.dispose()]);
  }
}
