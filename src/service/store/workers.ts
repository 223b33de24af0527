// Which workers are alive. Times are the database's, so the workers' clocks need not agree.

import type { Database } from "./database.js";
import { Prisma } from "./generated/client.js";

export interface Fleet {
  workers: number;
  threads: number;
}

export interface FleetView extends Fleet {
  /** True if some worker has a webhook address and this process has none, or the reverse. */
  differsOnWebhooks: boolean;
}

/** A worker that has been silent for this long is taken for dead. */
export const WORKER_SILENCE_SECONDS = 10;

const RECORDS_WEBHOOKS = Prisma.sql`
  (current_setting('queenside.records_webhooks', true) IS NOT DISTINCT FROM 'on')`;

/** Says that a worker is alive, and removes the rows of those that are not. */
export async function recordHeartbeat(
  database: Database,
  id: string,
  threads: number,
): Promise<void> {
  await database.sql`
    WITH dead AS (
      DELETE FROM "Worker" WHERE id IN (
        SELECT id FROM "Worker" WHERE "aliveUntil" < now() AND id <> ${id}::uuid
        FOR UPDATE SKIP LOCKED
      )
    )
    INSERT INTO "Worker" (id, threads, "recordsWebhooks", "aliveUntil")
    VALUES (${id}::uuid, ${threads}, ${RECORDS_WEBHOOKS},
      now() + make_interval(secs => ${WORKER_SILENCE_SECONDS}))
    ON CONFLICT (id) DO UPDATE SET "aliveUntil" = excluded."aliveUntil"`;
}

export async function removeWorker(database: Database, id: string): Promise<void> {
  await database.query((client) => client.worker.deleteMany({ where: { id } }));
}

export async function liveFleet(database: Database): Promise<FleetView> {
  const [fleet] = await database.sql<FleetView>`
    SELECT count(*)::int AS workers, coalesce(sum(threads), 0)::int AS threads,
      bool_or("recordsWebhooks" <> ${RECORDS_WEBHOOKS}) IS TRUE AS "differsOnWebhooks"
    FROM "Worker" WHERE "aliveUntil" >= now()`;
  return fleet;
}
