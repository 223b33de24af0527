// Finds out what stands between us and Postgres, with no statement that leaves a trace on a session.

import { randomInt } from "node:crypto";
import type pg from "pg";
import { badInput } from "../../engine/queens/errors.js";
import { type DatabaseConfig, withConnection } from "./connection.js";

type Route = "direct" | "session pooler" | "transaction pooler";

const backendOf = async (client: pg.Client): Promise<number> =>
  (await client.query<{ pid: number }>("SELECT pg_backend_pid() AS pid")).rows[0].pid;

/**
 * A pooler greets a client with a process id of its own making. In transaction mode, two clients
 * then get the same server process, or one client gets several.
 */
export function routeTo(config: DatabaseConfig): Promise<Route> {
  return withConnection(config, async (first) => {
    const own = await backendOf(first);
    if (own === (first as pg.Client & { processID: number }).processID) return "direct";
    return withConnection(config, async (second) => {
      const other = await backendOf(second);
      let isKept = other !== own;
      for (const client of [first, first, second, second, first, second]) {
        isKept &&= (await backendOf(client)) === (client === first ? own : other);
      }
      return isKept ? "session pooler" : "transaction pooler";
    });
  });
}

/** Only within one database does a lock taken through one address exclude the other. */
export function requireSameDatabase(pooled: DatabaseConfig, direct: DatabaseConfig): Promise<void> {
  const tryLock = `SELECT WHERE pg_try_advisory_xact_lock(${randomInt(2 ** 32, 2 ** 47)})`;
  return withConnection(direct, async (holder) => {
    await holder.query(`BEGIN; ${tryLock}`);
    if ((await withConnection(pooled, (client) => client.query(tryLock))).rowCount) {
      throw badInput(
        "DIRECT_URL and DATABASE_URL lead to different databases. Give both the same one.",
      );
    }
  });
}
