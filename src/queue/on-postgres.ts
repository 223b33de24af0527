import { setTimeout as sleep } from "node:timers/promises";
import { createPostgresBackend, type Job, type PostgresPoolConfig, withBackend } from "bullmq";
import pg from "pg";
import { type Producer, QUEUE, type QueueBackend, streams, type TicketData } from "./backend.js";

const RETRY_MS = 1_000;
const { Queue, Worker } = withBackend(createPostgresBackend);

/** BullMQ pauses after a refused connection, but after any other error it asks again at once. */
class BackoffWorker extends Worker<TicketData> {
  protected override moveToActive(token: string, name?: string): Promise<Job<TicketData>> {
    return super.moveToActive(token, name).catch(async (error: unknown) => {
      await sleep(RETRY_MS);
      throw error;
    });
  }
}

/**
 * Most tickets of a batch are in the queue already. BullMQ's own `addBulk` makes two temporary
 * tables for each call, which costs several times as much and churns the database's catalog.
 */
function createProducer(connection: PostgresPoolConfig, pool: pg.Pool): Producer {
  const queue = new Queue<TicketData>(QUEUE, { connection, streams });
  return {
    async addBulk(jobs) {
      const { rows } = await pool.query<{ id: string }>(
        "SELECT id FROM bullmq.job WHERE queue = $1 AND id = ANY($2)",
        [QUEUE, jobs.map(({ opts }) => opts.jobId)],
      );
      const present = new Set(rows.map(({ id }) => id));
      for (const { name, data, opts } of jobs) {
        if (!present.has(opts.jobId)) await queue.add(name, data, opts);
      }
    },
    on: (event, listener) => queue.on(event, listener),
    close: () => queue.close(),
  };
}

export async function openPostgresBackend(config: pg.PoolConfig): Promise<QueueBackend> {
  // A lost ticket is sent again, so none is worth a wait for the disk.
  const connection = {
    ...config,
    max: 4,
    options: "-c synchronous_commit=off",
  } as PostgresPoolConfig;

  const installer = new Queue(QUEUE, { connection: { ...connection, migrate: true }, streams });
  installer.on("error", () => {});
  await installer.waitUntilReady().finally(() => installer.close());
  const pool = new pg.Pool({ ...config, max: 2 }).on("error", () => {});

  return {
    createProducer: () => createProducer(connection, pool),
    async createConsumer(process, options) {
      const worker = new BackoffWorker(QUEUE, process, { ...options, connection });
      // BullMQ never repeats a first connection that failed, so such a failure must end the start.
      await worker.on("error", () => {}).waitUntilReady();
      return worker;
    },
    ping: async () => void (await pool.query("SELECT 1")),
    close: () => void pool.end(),
  };
}
