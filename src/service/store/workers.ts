// Which workers are alive. Times are the database's, so the workers' clocks need not agree.

import type { Database } from "./database.js";

export interface Fleet {
  workers: number;
  threads: number;
}

export interface Capacity {
  threads: number;
  /** Its room for the counter's large tables. */
  tableMb: number;
}

/** A worker that has been silent for this long is taken for dead. */
export const WORKER_SILENCE_SECONDS = 10;

/** Says that a worker is alive, and removes the rows of those that are not. */
export async function recordHeartbeat(
  database: Database,
  id: string,
  { threads, tableMb }: Capacity,
): Promise<void> {
  await database.sql`
    WITH dead AS (
      DELETE FROM "Worker" WHERE id IN (
        SELECT id FROM "Worker" WHERE "aliveUntil" < now() AND id <> ${id}::uuid
        FOR UPDATE SKIP LOCKED
      )
    )
    INSERT INTO "Worker" (id, threads, "tableMb", "aliveUntil")
    VALUES (${id}::uuid, ${threads}, ${tableMb}, now() + make_interval(secs => ${WORKER_SILENCE_SECONDS}))
    ON CONFLICT (id) DO UPDATE SET "aliveUntil" = excluded."aliveUntil"`;
}

export async function removeWorker(database: Database, id: string): Promise<void> {
  await database.query((client) => client.worker.deleteMany({ where: { id } }));
}

export async function liveFleet(database: Database): Promise<Fleet> {
  const [fleet] = await database.sql<Fleet>`
    SELECT count(*)::int AS workers, coalesce(sum(threads), 0)::int AS threads
    FROM "Worker" WHERE "aliveUntil" >= now()`;
  return fleet;
}

/** False only if there are live workers, and none has room for such a table. */
export async function mayHaveRoom(database: Database, tableMb: number): Promise<boolean> {
  const [{ hasRoom }] = await database.sql<{ hasRoom: boolean | null }>`
    SELECT bool_or("tableMb" >= ${tableMb}::int) AS "hasRoom" FROM "Worker" WHERE "aliveUntil" >= now()`;
  return hasRoom ?? true;
}
