// A notification says that a job has changed. It is a hint to read the job again, and may be lost.

import { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import pTimeout from "p-timeout";
import pg from "pg";
import { type DatabaseConfig, schemaOf, sessionConfigOf } from "./connection.js";
import type { Client } from "./database.js";
import { Prisma } from "./generated/client.js";

/**
 * "requested": someone has asked for the job, which may be new or resumed, or has withdrawn.
 * "deleted": its results are gone, with the job or because they were damaged.
 */
export type Change = "requested" | "progressed" | "ended" | "deleted";

/** A channel belongs to the whole database, so a payload ends with the schema that it is about. */
const CHANNEL = "queenside_jobs";
const RECONNECT_MS = 500;
/** For how long a listener that has caught up counts as current. A deletion waits as long. */
const CURRENT_MS = 50;
const CATCH_UP_LIMIT_MS = 2_000;

/** Postgres delivers the notifications when the transaction commits, to every process. */
export async function notify(client: Client, change: Change, ...jobIds: string[]): Promise<void> {
  const payloads = jobIds.map((id) => `${change} ${id}`);
  await client.$executeRaw`SELECT ${notification(Prisma.sql`unnest(${payloads}::text[])`)}`;
}

/** `notify` as part of another statement. `payload` gives a change, a space and a job's id. */
export function notification(payload: Prisma.Sql): Prisma.Sql {
  return Prisma.sql`pg_notify(${CHANNEL}, ${payload} || ' ' || current_schema())`;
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
  #isListening = false;
  #currentUntil = 0;
  #roundTrip: Promise<void> | null = null;

  /** `isShared` is false where no other process can reach the database. */
  constructor(
    private readonly config: DatabaseConfig,
    private readonly options = { isShared: true },
  ) {
    super();
  }

  async listen(): Promise<void> {
    const client = (this.#client = new pg.Client(sessionConfigOf(this.config)));
    client.on("error", () => this.#reconnect(client));
    client.on("end", () => this.#reconnect(client));
    client.on("notification", ({ payload = "" }) => {
      const [change, jobId, ...schema] = payload.split(" ");
      if (schema.length > 0 && schema.join(" ") !== schemaOf(this.config)) return;
      this.emit("change", change as Change, jobId);
    });
    try {
      await client.connect();
      await client.query(`LISTEN ${CHANNEL}`);
      this.#isListening = true;
      this.emit("interrupted");
    } catch {
      this.#reconnect(client);
    }
  }

  /**
   * True once every change that was committed more than `CURRENT_MS` before the call has been
   * emitted, and false if that cannot be known. Postgres sends a session's notifications before it
   * finishes an answer, so any query on the listening connection shows it.
   */
  async catchUp(): Promise<boolean> {
    const askedAt = performance.now();
    if (!this.options.isShared) return true;
    while (this.#isListening && this.#currentUntil < askedAt) {
      await (this.#roundTrip ??= this.#makeRoundTrip().finally(() => (this.#roundTrip = null)));
    }
    return this.#isListening;
  }

  /** Resolves when no process that catches up first can still take the job for existing. */
  async spreadDeletion(jobId: string): Promise<void> {
    // The caller's next request could arrive before the database's own notification does.
    this.emit("change", "deleted", jobId);
    // Timers count in whole milliseconds, and may fire one early.
    if (this.options.isShared) await sleep(CURRENT_MS + 1);
  }

  async close(): Promise<void> {
    this.#isListening = false;
    const client = this.#client;
    this.#client = undefined;
    clearTimeout(this.#retry);
    await client?.end();
  }

  async #makeRoundTrip(): Promise<void> {
    const client = this.#client!;
    const sentAt = performance.now();
    try {
      await pTimeout(client.query(""), { milliseconds: CATCH_UP_LIMIT_MS });
      this.#currentUntil = sentAt + CURRENT_MS;
    } catch {
      this.#reconnect(client);
    }
  }

  #reconnect(broken: pg.Client): void {
    if (broken !== this.#client) return;
    void this.close();
    this.#retry = setTimeout(() => void this.listen(), RECONNECT_MS);
    this.emit("interrupted");
  }
}
