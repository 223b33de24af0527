// A test's own connection to a fleet's database: to insert a job, see what runs, and pause a commit.

import pg from "pg";
import { OWNER } from "../../dist/service/callers/caller.js";
import { openEmbedded } from "../../dist/service/embedded/index.js";
import { plainProblem } from "../../dist/engine/queens/problem.js";
import { createJob } from "../../dist/service/store/admit-job.js";
import { Database } from "../../dist/service/store/database.js";
import { migrate } from "../../dist/service/store/migrate.js";
import { eventually } from "../support/eventually.js";
import { N12 } from "./known-boards.js";

const NO_QUOTA = { liveJobs: Infinity, bytes: Infinity };

/** `runs` gets a row for each attempt. `pause` waits while a test holds advisory lock 1. */
const INSTRUMENTS = `
  CREATE TABLE IF NOT EXISTS runs (start bytea, at timestamptz DEFAULT clock_timestamp());
  CREATE OR REPLACE FUNCTION note_run() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO public.runs VALUES (NEW.start); RETURN NULL; END';
  CREATE OR REPLACE TRIGGER note_run AFTER UPDATE ON "Shard"
    FOR EACH ROW WHEN (NEW.attempts > OLD.attempts) EXECUTE FUNCTION note_run();
  CREATE OR REPLACE FUNCTION pause() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END'`;

const PAUSE_MOMENTS = {
  /** Half-way through the transaction, with the job's row locked. `abortPaused` rolls it back. */
  "before a commit": "NOT DEFERRABLE",
  /** Inside COMMIT: if its process dies here, it takes effect and nobody hears. */
  "after a commit": "INITIALLY DEFERRED",
};

/** A plan with a shard for each way to fill the first rows: many commits for little work. */
function finePlan(n, rows) {
  const prefix = (i) =>
    Uint8Array.from({ length: rows }, (_, row) => (i / n ** (rows - 1 - row)) % n);
  const count = Math.floor(n ** rows / 2);
  const shards = Array.from({ length: count }, (_, i) => ({
    start: prefix(i),
    scope: prefix(i + 1),
    weight: 1 / count,
    mirrored: true,
  }));
  return { mirrored: true, countScale: 1, shards };
}

/** The embedded database can be opened only while its server is down. `isEmpty` adds no tables. */
export async function openDatabase({ env }, { isEmpty = false } = {}) {
  const embedded = env.DATABASE_URL ? null : await openEmbedded(env.QUEENSIDE_DATA_DIR);
  const config = embedded?.config ?? { connectionString: env.DATABASE_URL };
  const pool = new pg.Pool(config).on("error", () => {});
  const sql = async (text, values) => (await pool.query(text, values)).rows;
  const held = new Set();
  if (!isEmpty) await migrate(config).then(() => sql(INSTRUMENTS));

  /** Runs a statement in a transaction that lasts until the returned function is called. */
  async function hold(text, values) {
    const client = new pg.Client(config).on("error", () => {});
    held.add(client);
    await client.connect();
    await client.query("BEGIN");
    await client.query(text, values);
    return () => client.end();
  }

  /** Resolves once so many sessions wait for a lock. */
  const blocked = (count = 1) =>
    eventually(async () => {
      const waiting = await sql(`SELECT 1 FROM pg_stat_activity
        WHERE datname = current_database() AND wait_event_type = 'Lock'`);
      return waiting.length >= count;
    });

  return {
    sql,
    hold,
    blocked,
    /** Resolves once a session is paused. Unlike `blocked`, it ignores waits for a job's row. */
    untilPaused: () =>
      eventually(
        async () => (await sql("SELECT FROM pg_locks WHERE objid = 1 AND NOT granted"))[0],
      ),
    /** Postgres would finish a commit whose process has died. This ends it, as a crash would. */
    abortPaused: () =>
      sql("SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE objid = 1 AND NOT granted"),
    /** Resolves once so many shards have started and not finished. */
    untilStarted: (count) =>
      eventually(async () => (await sql(`SELECT FROM "Shard" WHERE attempts > 0`)).length >= count),
    async insertJob({ problem: { n } } = N12, rows = 2) {
      const store = new Database(config);
      const plan = finePlan(n, rows);
      const terms = { caller: OWNER, estimatedBytes: 1e7 };
      const draft = { problem: plainProblem(n), kind: "BOARDS", plan, ...terms };
      const { id } = await createJob(store, draft, { total: NO_QUOTA, public: NO_QUOTA });
      await store.close();
      return { id, shards: plan.shards };
    },
    /** Pauses a shard's commit at one of PAUSE_MOMENTS. Resolves to the function that resumes it. */
    async pauseCommit({ start }, moment = "before a commit") {
      await sql(`CREATE CONSTRAINT TRIGGER pause AFTER DELETE ON "Shard" ${PAUSE_MOMENTS[moment]} FOR EACH ROW
        WHEN (OLD.start = '\\x${Buffer.from(start).toString("hex")}') EXECUTE FUNCTION pause()`);
      return hold("SELECT pg_advisory_xact_lock(1)");
    },
    /** When each attempt at a shard began. */
    async runsOf({ start }) {
      const runs = await sql("SELECT at FROM runs WHERE start = $1 ORDER BY at", [start]);
      return runs.map(({ at }) => at.getTime());
    },
    async repeatedRuns() {
      return (await sql("SELECT (count(*) - count(DISTINCT start))::int AS n FROM runs"))[0].n;
    },
    async isFinished({ start }) {
      return (await sql(`SELECT 1 FROM "Shard" WHERE start = $1`, [start])).length === 0;
    },
    async close() {
      await Promise.all([pool, ...held].map((connection) => connection.end()));
      await embedded?.close();
    },
  };
}

/** A fleet with no process yet, and a job of n=12 that waits for one. */
export async function fleetWithJob(harness, queue, settings) {
  const fleet = await harness.fleet(queue, settings);
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  return { fleet, database, ...(await database.insertJob()) };
}

/** An API and a worker, which has started two shards and is paused in the commit of one. */
export async function pausedFleet(harness, queue, { moment, at = 30, settings } = {}) {
  const { fleet, database, id, shards } = await fleetWithJob(harness, queue, settings);
  const resume = await database.pauseCommit(shards[at], moment);
  const [api, worker] = await Promise.all([fleet.api(), fleet.worker()]);
  await database.untilPaused();
  await database.untilStarted(2);
  return { fleet, database, id, shards, shard: shards[at], api, worker, resume };
}
