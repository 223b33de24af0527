// A test's own way into a fleet's database: to plant a job, see what runs, and hold up a commit.

import pg from "pg";
import { openEmbedded } from "../../dist/embedded/index.js";
import { plainProblem } from "../../dist/queens/problem.js";
import { createJob } from "../../dist/store/admit-job.js";
import { Database } from "../../dist/store/database.js";
import { migrate } from "../../dist/store/migrate.js";
import { eventually } from "../support/eventually.js";
import { N12 } from "./known-boards.js";

const NO_QUOTA = { liveJobs: Infinity, bytes: Infinity };

/** `runs` gets a row for each attempt. A commit waits at a gate while a test holds its lock. */
const TRAPS = `
  CREATE TABLE IF NOT EXISTS runs (start bytea, at timestamptz DEFAULT clock_timestamp());
  CREATE OR REPLACE FUNCTION note_run() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN INSERT INTO public.runs VALUES (NEW.start); RETURN NULL; END';
  CREATE OR REPLACE TRIGGER note_run AFTER UPDATE ON "Shard"
    FOR EACH ROW WHEN (NEW.attempts > OLD.attempts) EXECUTE FUNCTION note_run();
  CREATE OR REPLACE FUNCTION pass_gate() RETURNS trigger LANGUAGE plpgsql AS
    'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END'`;

const GATES = {
  /** Half-way through the transaction, with the job's row in hand. `breakAtGate` rolls it back. */
  "before a commit": "NOT DEFERRABLE",
  /** Inside COMMIT: if its process dies here, it takes effect and nobody hears. */
  "after a commit": "INITIALLY DEFERRED",
};

/** A plan with a shard for each pair of first columns: many commits for little work. */
function finePlan(n) {
  const prefix = (i) => Uint8Array.of(Math.floor(i / n), i % n);
  const count = Math.floor((n * n) / 2);
  const shards = Array.from({ length: count }, (_, i) => ({
    start: prefix(i),
    scope: prefix(i + 1),
    weight: 1 / count,
  }));
  return { mirrored: true, countScale: 1, shards };
}

/** The embedded database can be opened only while its server is down. A bare one gets no tables. */
export async function goInside({ env }, { isBare = false } = {}) {
  const embedded = env.DATABASE_URL ? null : await openEmbedded(env.QUEENSIDE_DATA_DIR);
  const config = embedded?.config ?? { connectionString: env.DATABASE_URL };
  const pool = new pg.Pool(config).on("error", () => {});
  const sql = async (text, values) => (await pool.query(text, values)).rows;
  const held = new Set();
  if (!isBare) await migrate(config).then(() => sql(TRAPS));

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
    /** Resolves once a session waits at a gate. Waits for a job's row come and go before that. */
    atGate: () =>
      eventually(
        async () => (await sql("SELECT FROM pg_locks WHERE objid = 1 AND NOT granted"))[0],
      ),
    /** Postgres would finish a commit whose process has died. This ends it, as a crash would. */
    breakAtGate: () =>
      sql("SELECT pg_terminate_backend(pid, 10000) FROM pg_locks WHERE objid = 1 AND NOT granted"),
    /** Resolves once so many shards have started and not finished. */
    inHand: (count) =>
      eventually(async () => (await sql(`SELECT FROM "Shard" WHERE attempts > 0`)).length >= count),
    async plantJob({ problem: { n } } = N12) {
      const database = new Database(config);
      const plan = finePlan(n);
      const terms = { isPublic: false, secondsLeft: null, estimatedBytes: 1e7 };
      const draft = { problem: plainProblem(n), kind: "BOARDS", plan, ...terms };
      const { id } = await createJob(database, draft, { total: NO_QUOTA, public: NO_QUOTA });
      await database.close();
      return { id, shards: plan.shards };
    },
    /** Stops the commit of one shard at one of the GATES. Resolves to the means to let it on. */
    async closeGate({ start }, gate = "before a commit") {
      await sql(`CREATE CONSTRAINT TRIGGER gate AFTER DELETE ON "Shard" ${GATES[gate]} FOR EACH ROW
        WHEN (OLD.start = '\\x${Buffer.from(start).toString("hex")}') EXECUTE FUNCTION pass_gate()`);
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
export async function plantedFleet(stage, queue, settings) {
  const fleet = await stage.fleet(queue, settings);
  const inside = await goInside(fleet);
  stage.afterTest(inside.close);
  return { fleet, inside, ...(await inside.plantJob()) };
}

/** An API and a worker, whose job is held up at a gate, with both of its tickets in hand. */
export async function heldFleet(stage, queue, { gate, at = 30, settings } = {}) {
  const { fleet, inside, id, shards } = await plantedFleet(stage, queue, settings);
  const openGate = await inside.closeGate(shards[at], gate);
  const [api, worker] = await Promise.all([fleet.api(), fleet.worker()]);
  await inside.atGate();
  await inside.inHand(2);
  return { fleet, inside, id, shards, shard: shards[at], api, worker, openGate };
}
