// A server that is lost without closing its connections leaves a query waiting for many minutes. A
// time limit would also cut short honest waits, for a lock or a large delete. So after some silence,
// a second connection asks whether the server is still at work.

import type { Socket } from "node:net";
import pg from "pg";

const SILENCE_MS = 5_000;
const TOO_MANY_CONNECTIONS = "53300";

/** It names no process id, because a connection pooler would give us a false one. */
const LONG_STATEMENTS = `
  SELECT FROM pg_stat_activity
  WHERE usename = current_user AND datname = current_database() AND state NOT LIKE 'idle%'
    AND (query_start < now() - interval '${SILENCE_MS / 2} ms') IS NOT FALSE`;

/** The probe under way for each address. Connections share it, so that it costs only one more. */
const probes = new Map<string | undefined, Promise<boolean>>();

function isAtWork(config: pg.ClientConfig = {}): Promise<boolean> {
  const key = config.connectionString;
  const probe = probes.get(key) ?? askServer(config).finally(() => probes.delete(key));
  probes.set(key, probe);
  return probe;
}

async function askServer(config: pg.ClientConfig): Promise<boolean> {
  const probe = new pg.Client({ ...config, query_timeout: SILENCE_MS }).on("error", () => {});
  try {
    await probe.connect();
    return (await probe.query(LONG_STATEMENTS)).rows.length > 0;
  } catch (error) {
    return (error as pg.DatabaseError).code === TOO_MANY_CONNECTIONS;
  } finally {
    void probe.end();
  }
}

/** For pools: a connection that fails its query, and nothing else, however the server is lost. */
export class MonitoredClient extends pg.Client {
  /** The driver's own flag: false while a query waits for its answer. */
  declare private readonly readyForQuery: boolean;

  constructor(config?: pg.ClientConfig) {
    super(config);
    // A pool listens only to idle connections, and an error with no listener ends the process.
    this.on("error", () => {});
    this.once("connect", () => {
      const socket = this.connection.stream as Socket;
      socket.setTimeout(SILENCE_MS).on("timeout", () => void this.#inquire(socket, config));
    });
  }

  async #inquire(socket: Socket, config?: pg.ClientConfig): Promise<void> {
    if (this.readyForQuery) return;
    const { bytesRead } = socket;
    if ((await isAtWork(config)) || socket.bytesRead > bytesRead) socket.setTimeout(SILENCE_MS);
    else socket.destroy(new Error("Connection terminated: the server has gone silent"));
  }
}
