// The events that wait to be posted. Triggers on Job record them, in the transaction that ends the
// job, if the session has the setting queenside.records_webhooks. Times are the database's.

import type { Database } from "./database.js";
import type { WebhookEvent } from "./generated/client.js";
import { fromNow, LEASE_MS } from "./shards.js";

export type { WebhookEvent };

export interface Backlog {
  events: number;
  /** 0 if there are none. */
  oldestSeconds: number;
}

/** Takes the events that have been due longest. No other sender gets them while the lease lasts. */
export function leaseEvents(database: Database, limit: number): Promise<WebhookEvent[]> {
  return database.sql<WebhookEvent>`
    UPDATE "WebhookEvent" SET "notBefore" = ${fromNow(LEASE_MS)} WHERE id = ANY(ARRAY(
      SELECT id FROM "WebhookEvent" WHERE "notBefore" <= now()
      ORDER BY "notBefore" LIMIT ${limit} FOR UPDATE SKIP LOCKED
    )) RETURNING *`;
}

/** Passes over an event that has failed since, and keeps its delay. */
export async function renewEventLeases(database: Database, events: WebhookEvent[]): Promise<void> {
  if (events.length === 0) return;
  await database.sql`
    UPDATE "WebhookEvent" SET "notBefore" = ${fromNow(LEASE_MS)} WHERE id = ANY(ARRAY(
      SELECT id FROM "WebhookEvent" JOIN unnest(
        ${events.map(({ id }) => id)}::uuid[], ${events.map(({ failures }) => failures)}::int[]
      ) AS held (id, failures) USING (id, failures)
      FOR UPDATE OF "WebhookEvent" SKIP LOCKED
    ))`;
}

/** Ends an event's lease, and makes it due again in `ms`. */
export async function postponeEvent(
  database: Database,
  { id, failures }: WebhookEvent,
  ms: number,
): Promise<void> {
  await database.sql`
    UPDATE "WebhookEvent" SET failures = ${failures}, "notBefore" = ${fromNow(ms)}
    WHERE id = ${id}::uuid`;
}

export async function removeEvent(database: Database, { id }: WebhookEvent): Promise<void> {
  await database.query((client) => client.webhookEvent.deleteMany({ where: { id } }));
}

/** Removes and returns events that are older than the newest `kept`, up to 10,000 of them. */
export function removeOverflow(
  database: Database,
  kept: number,
): Promise<Pick<WebhookEvent, "id" | "jobId" | "status">[]> {
  return database.sql`
    DELETE FROM "WebhookEvent" WHERE id = ANY(ARRAY(
      SELECT id FROM "WebhookEvent" ORDER BY "endedAt" DESC OFFSET ${kept} LIMIT 10000
    )) RETURNING id, "jobId", status`;
}

export async function readBacklog(database: Database): Promise<Backlog> {
  const [backlog] = await database.sql<Backlog>`
    SELECT count(*)::int AS events,
      greatest(extract(epoch FROM now() - min("endedAt")), 0)::float8 AS "oldestSeconds"
    FROM "WebhookEvent"`;
  return backlog;
}
