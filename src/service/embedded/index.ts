/** Postgres inside this process: PGlite on a thread, which the pg driver reaches with no socket. */

import fs from "node:fs";
import path from "node:path";
import type { PoolConfig } from "pg";
import { QueensideError } from "../../engine/queens/errors.js";
import { type Host, startHost } from "./host.js";
import { lockDirectory } from "./lock.js";
import { startMaintenance } from "./maintenance.js";
import type { ThreadSettings } from "./messages.js";

export interface EmbeddedOptions {
  /** Flushes each commit to the disk, as protection against power cuts. */
  fsync?: boolean;
  /** How often to look whether a VACUUM or a CHECKPOINT is due. */
  maintenanceMs?: number;
  onWarning?: (message: string) => void;
}

export interface EmbeddedDatabase {
  /** For pg.Pool, pg.Client, PrismaPg and BullMQ's `connection`. */
  config: PoolConfig;
  /** Resolves when the database has stopped, with the cause if it failed. It does not restart. */
  stopped: Promise<Error | undefined>;
  close(): Promise<void>;
}

/** Two processes on one directory would destroy it, so the thread lives inside a lock. */
async function startLocked(settings: ThreadSettings): Promise<Host> {
  fs.mkdirSync(settings.directory, { recursive: true, mode: 0o700 });
  const unlock = await lockDirectory(settings.directory);
  try {
    const host = await startHost(settings);
    return { ...host, stopped: host.stopped.finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

export function isDataDirectory(location: string): boolean {
  return fs.existsSync(path.join(location, "pgdata"));
}

/** Opens the database in a directory, and creates both if need be. */
export async function openEmbedded(
  location: string,
  { fsync = true, maintenanceMs = 1000, onWarning }: EmbeddedOptions = {},
): Promise<EmbeddedDatabase> {
  const directory = path.resolve(location);
  const host = await startLocked({ directory, fsync }).catch((cause: Error) => {
    const [reason] = cause.message.split("\n");
    const message = `Cannot open the data directory ${directory}: ${reason}.`;
    throw new QueensideError("UNAVAILABLE", message, undefined, { cause });
  });

  // ssl is explicit so that a PGSSLMODE in the environment has no effect.
  const config = { stream: host.connect, user: "postgres", database: "postgres", ssl: false };
  const stopMaintenance = startMaintenance(config, { intervalMs: maintenanceMs, onWarning });
  const stopped = host.stopped.finally(stopMaintenance);

  return {
    config,
    stopped,
    async close() {
      stopMaintenance();
      host.stop();
      await stopped;
    },
  };
}
