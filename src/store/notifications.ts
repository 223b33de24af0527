// A notification says that a job has changed. It is a hint to read the job again, and may be lost.

import { EventEmitter } from "node:events";
import pg from "pg";
import type { Client, DatabaseConfig } from "./database.js";

/** "requested": someone has asked for the job, which may be new or resumed, or has withdrawn. */
export type Change = "requested" | "progressed" | "ended" | "deleted";

const CHANNEL = "queenside_jobs";
const RECONNECT_MS = 500;

/** Postgres delivers the notifications when the transaction commits, to every process. */
export async function notify(client: Client, change: Change, ...jobIds: string[]): Promise<void> {
  const payloads = jobIds.map((id) => `${change} ${id}`);
  await client.$executeRaw`SELECT pg_notify(${CHANNEL}, unnest(${payloads}::text[]))`;
}

interface Events {
  change: [change: Change, jobId: string];
  /** The connection broke or came back, so notifications may have been missed. */
  interrupted: [];
}

/** Listens for notifications on a connection of its own, and reconnects for as long as it takes. */
export class JobNotifications extends EventEmitter<Events> {
  #client?: pg.Client;
  #retry?: NodeJS.Timeout;

  constructor(private readonly config: DatabaseConfig) {
    super();
  }

  async listen(): Promise<void> {
    const client = (this.#client = new pg.Client(this.config));
    client.on("error", () => this.#reconnect(client));
    client.on("end", () => this.#reconnect(client));
    client.on("notification", ({ payload = "" }) => {
      const [change, jobId] = payload.split(" ");
      this.emit("change", change as Change, jobId);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.emit("interrupted");
    } catch {
      this.#reconnect(client);
    }
  }

  async close(): Promise<void> {
    const client = this.#client;
    this.#client = undefined;
    clearTimeout(this.#retry);
    await client?.end();
  }

  #reconnect(broken: pg.Client): void {
    if (broken !== this.#client) return;
    void this.close();
    this.#retry = setTimeout(() => void this.listen(), RECONNECT_MS);
    this.emit("interrupted");
  }
}
