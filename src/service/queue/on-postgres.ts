import { hash } from "node:crypto";
import {
  assertSchemaCompatibility,
  createPostgresBackend,
  DEFAULT_SCHEMA,
  LATEST_SCHEMA_VERSION,
  MINIMUM_POSTGRES_VERSION,
  type PostgresPoolConfig,
  runMigrations,
  SchemaMigrationRequiredError,
  withBackend,
} from "bullmq";
import pg from "pg";
import {
  type DatabaseConfig,
  schemaOf,
  sessionConfigOf,
  withConnection,
} from "../store/connection.js";
import { usingSession } from "../store/remedies.js";
import { withSettings } from "../store/session.js";
import { requirePostgres } from "../store/version.js";
import { type Producer, QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";
import { BackoffWorker } from "./backoff-worker.js";

const { Queue } = withBackend(createPostgresBackend);

/** BullMQ's own check gives advice that users cannot follow, and prints outside the log. */
const UNCHECKED = { skipVersionCheck: true };

/** Each deployment in a database has a schema for its queue. BullMQ takes only plain names. */
function queueSchemaOf(schema: string): string {
  if (schema === "public") return DEFAULT_SCHEMA;
  const isPlain = /^[a-z_]\w{0,50}$/i.test(schema);
  const name = isPlain ? schema : `q${hash("sha256", schema).slice(0, 16)}`;
  return `${name}_${DEFAULT_SCHEMA}`;
}

/** `runMigrations` needs the right to create a schema even when it has nothing to do. */
async function install(client: pg.Client, schema: string): Promise<void> {
  await requirePostgres(client, {
    least: MINIMUM_POSTGRES_VERSION,
    user: "a queue in Postgres",
    alternative: "set REDIS_URL to keep the queue in Redis",
  });
  const version = await assertSchemaCompatibility(client, schema, UNCHECKED).catch(
    (error: unknown) => {
      if (error instanceof SchemaMigrationRequiredError) return 0;
      throw error;
    },
  );
  if (version < LATEST_SCHEMA_VERSION) await runMigrations(client, schema, UNCHECKED);
}

/**
 * Most tickets of a batch are in the queue already. BullMQ's own `addBulk` makes two temporary
 * tables for each call, which costs several times as much and churns the database's catalog, and
 * its API cannot look up many ids at once. So this reads its table of jobs, whose shape
 * test/deployments/bullmq.test.ts pins.
 */
function createProducer(connection: PostgresPoolConfig, pool: pg.Pool, table: string): Producer {
  const queue = new Queue<TicketData>(QUEUE, { connection, streams });
  return {
    async addBulk(jobs) {
      const { rows } = await pool.query<{ id: string }>(
        `SELECT id FROM ${table} WHERE queue = $1 AND id = ANY($2)`,
        [QUEUE, jobs.map(({ opts }) => opts.jobId)],
      );
      const present = new Set(rows.map(({ id }) => id));
      for (const { name, data, opts } of jobs) {
        if (!present.has(opts.jobId)) await queue.add(name, data, opts);
      }
    },
    remove: (id) => queue.remove(id),
    on: (event, listener) => queue.on(event, listener),
    close: () => queue.close(),
  };
}

/** BullMQ listens for tickets and relies on its search_path, so it needs sessions of its own. */
export async function openPostgresBackend(
  database: DatabaseConfig,
  poolSize: number,
): Promise<QueueBackend> {
  const config = sessionConfigOf(database);
  const schema = queueSchemaOf(schemaOf(database));
  const table = `${pg.escapeIdentifier(schema)}.job`;
  await usingSession(database, () => withConnection(config, (client) => install(client, schema)));

  const session = withSettings(config, {
    search_path: schema,
    default_transaction_isolation: "read committed",
    // A lost ticket is sent again, so none is worth a wait for the disk.
    synchronous_commit: "off",
  });
  const connection = { ...session, ...UNCHECKED, schema, max: poolSize } as PostgresPoolConfig;
  const pool = new pg.Pool({ ...config, max: 1 }).on("error", () => {});
  const consumers: { assertFetching(): void }[] = [];

  return {
    createProducer: () => createProducer(connection, pool, table),
    async createConsumer(process, options) {
      const settings = { ...options, connection, autorun: false };
      const worker = new BackoffWorker(QUEUE, process, settings, createPostgresBackend);
      // BullMQ never repeats a first connection that failed, so such a failure must end the start.
      await usingSession(database, async () => {
        await worker.on("error", () => {}).waitUntilReady();
        await worker.startAndFetch();
      }).catch(async (error: unknown) => {
        await worker.close(true);
        throw error;
      });
      consumers.push(worker);
      return worker;
    },
    async ping() {
      await pool.query(`SELECT FROM ${table} LIMIT 0`);
      for (const consumer of consumers) consumer.assertFetching();
    },
    close: () => void pool.end(),
  };
}
