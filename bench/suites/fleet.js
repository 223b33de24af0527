// How many threads one job can feed. The fleet is simulated: see support/simulated-search.js.

import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { median, ratio } from "../measure.js";
import { repeat } from "../support/requests.js";
import { withPostgresAndRedis } from "../support/servers.js";
import { recordShards, withSimulatedFleet } from "../support/simulated-fleet.js";

const JOBS = {
  BOARDS: [{ n: 17 }, { storage: "BOARDS" }],
  INDEX: [{ n: 19 }, { storage: "INDEX" }],
  COUNT: [{ n: 20 }, { goal: "COUNT" }],
};

const LARGE_FLEET = { workers: 4, threads: 8 };
/** Two cores can take the boards of no more. Past that, a commit would wait for a core in its turn. */
const SMALL_FLEET = { workers: 2, threads: 4 };

/** The job's row, unless a commit holds it. */
const PROBE = `SELECT FROM "Job" WHERE id = $1 FOR NO KEY UPDATE SKIP LOCKED`;

/** Runs a job, and `watch` beside it. The times are in milliseconds. */
async function runJob({ api, total }, kind, watch) {
  const totals = () =>
    Promise.all(["sum", "count"].map((part) => total(`queenside_shard_solve_seconds_${part}`)));
  const [searchBefore, shardsBefore] = await totals();
  const { id } = await api.start(...JOBS[kind]);
  const ended = api.ended(id);
  const [watched] = await Promise.all([watch?.(id, ended), ended]);
  const job = await api.job(id, "status createdAt finishedAt");
  if (job.status !== "COMPLETED") throw new Error("A job did not complete.");
  const [search, shards] = await totals();
  await api.remove(id);
  return {
    watched,
    elapsed: Date.parse(job.finishedAt) - Date.parse(job.createdAt),
    search: 1000 * (search - searchBefore),
    shards: shards - shardsBefore,
  };
}

/** For how long a job's row is locked in all, by a look at it about every millisecond. */
async function lockedMs(database, id, ended) {
  let isOver = false;
  const stop = () => (isOver = true);
  ended.then(stop, stop);
  let locked = 0;
  for (let last = performance.now(); !isOver; await sleep(1)) {
    const { rowCount } = await database.query({ name: "probe", text: PROBE, values: [id] });
    const now = performance.now();
    if (rowCount === 0) locked += now - last;
    last = now;
  }
  return locked;
}

async function measureTurns(fleet, report) {
  const database = new pg.Client(fleet.api.env.DATABASE_URL);
  await database.connect();
  // The probe's own lock must not wait for the disk.
  await database.query("SET synchronous_commit = off");
  const run = () => runJob(fleet, "BOARDS", (id, ended) => lockedMs(database, id, ended));
  const [, ...runs] = await repeat(7, run).finally(() => database.end());
  const sum = (field) => runs.reduce((total, one) => total + one[field], 0);
  report({
    measure: "Simulated: a BOARDS shard's search, to the time that its commit excludes others",
    ...ratio(sum("search") / sum("shards"), sum("watched") / sum("shards")),
    atLeast: 64,
  });
}

async function measureSpeed(fleet, kind, report) {
  const threads = LARGE_FLEET.workers * LARGE_FLEET.threads;
  const [, ...runs] = await repeat(4, () => runJob(fleet, kind));
  const middle = (field) => median(runs.map((run) => run[field]));
  report({
    measure: `Simulated: speed of ${threads} threads on one ${kind} job, to the ideal`,
    ...ratio(middle("search") / threads, middle("elapsed")),
    atLeast: 0.8,
  });
}

export async function run({ report }) {
  await withPostgresAndRedis(async (setup) => {
    const recordings = Object.fromEntries(
      Object.entries(JOBS).map(([kind, [{ n }]]) => [kind, recordShards(n, kind)]),
    );
    await withSimulatedFleet(setup, { ...SMALL_FLEET, recordings }, (fleet) =>
      measureTurns(fleet, report),
    );
    await withSimulatedFleet(setup, { ...LARGE_FLEET, recordings }, async (fleet) => {
      for (const kind of ["INDEX", "COUNT"]) await measureSpeed(fleet, kind, report);
    });
  });
}
