// The events that wait to be posted. Triggers on Job record them, in the transaction that ends the
// job, if the table WebhookRecording has its row. Times are the database's.

import type { Database } from "./database.js";
import { Prisma, type WebhookEvent } from "./generated/client.js";
import { fromNow, LEASE_MS } from "./shards.js";

export type { WebhookEvent };

export interface Backlog {
  events: number;
  /** 0 if there are none. */
  oldestSeconds: number;
  /** Null unless events are recorded. */
  maxEvents: number | null;
  /** Since recording began. */
  givenUp: number;
}

export type LostEvent = Pick<WebhookEvent, "id" | "jobId" | "status">;

/** From now on every process records events. Ends any pause, since the address may be a new one. */
export async function registerEndpoint(database: Database, maxBacklog: number): Promise<void> {
  await database.sql`
    INSERT INTO "WebhookRecording" ("maxBacklog") VALUES (${maxBacklog})
    ON CONFLICT (id) DO UPDATE SET "maxBacklog" = excluded."maxBacklog", "pausedUntil" = NULL`;
}

/** Keeps every process from posting for `ms`. Infinity lasts until one starts. */
export async function pauseEndpoint(database: Database, ms: number): Promise<void> {
  const until = ms === Infinity ? Prisma.sql`'infinity'` : fromNow(ms);
  await database.sql`UPDATE "WebhookRecording" SET "pausedUntil" = greatest("pausedUntil", ${until})`;
}

/** Takes the events that have been due longest. No other sender gets them while the lease lasts. */
export function leaseEvents(database: Database, limit: number): Promise<WebhookEvent[]> {
  return database.sql<WebhookEvent>`
    UPDATE "WebhookEvent" SET "notBefore" = ${fromNow(LEASE_MS)} WHERE id = ANY(ARRAY(
      SELECT id FROM "WebhookEvent" WHERE "notBefore" <= now()
        AND NOT EXISTS (SELECT FROM "WebhookRecording" WHERE "pausedUntil" > now())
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

/** Removes the events whose ids `selection` gives, and counts them. */
function giveUp(database: Database, selection: Prisma.Sql): Promise<LostEvent[]> {
  return database.sql`
    WITH lost AS (
      DELETE FROM "WebhookEvent" WHERE id = ANY(ARRAY(${selection})) RETURNING id, "jobId", status
    ), counted AS (
      UPDATE "WebhookRecording" SET "eventsGivenUp" = "eventsGivenUp" + (SELECT count(*) FROM lost)
    )
    SELECT * FROM lost`;
}

/** Returns it, unless it had gone already. */
export function giveUpEvent(database: Database, { id }: WebhookEvent): Promise<LostEvent[]> {
  return giveUp(database, Prisma.sql`SELECT ${id}::uuid`);
}

/** Gives up and returns events that are older than the newest `kept`, up to 10,000 of them. */
export function giveUpOverflow(database: Database, kept: number): Promise<LostEvent[]> {
  return giveUp(
    database,
    Prisma.sql`SELECT id FROM "WebhookEvent" ORDER BY "endedAt" DESC OFFSET ${kept} LIMIT 10000`,
  );
}

export async function readBacklog(database: Database): Promise<Backlog> {
  const [backlog] = await database.sql<Backlog>`
    SELECT count(*)::int AS events,
      greatest(extract(epoch FROM now() - min("endedAt")), 0)::float8 AS "oldestSeconds",
      (SELECT max("maxBacklog") FROM "WebhookRecording") AS "maxEvents",
      (SELECT coalesce(sum("eventsGivenUp"), 0)::float8 FROM "WebhookRecording") AS "givenUp"
    FROM "WebhookEvent"`;
  return backlog;
}
