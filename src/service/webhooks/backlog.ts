// The events that wait. They are the deployment's, so a process with no address looks after them too.

import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Database } from "../store/database.js";
import { giveUpOverflow, type LostEvent, readBacklog } from "../store/webhook-events.js";
import { Loop } from "../threads/loop.js";
import { registerReadings } from "../tracing/metrics.js";
import { eventType, messageId } from "./message.js";

const TRIM_MS = 5_000;

export function logGivenUp(log: Logger, events: LostEvent[], reason: string): void {
  for (const event of events) {
    const details = { jobId: event.jobId, webhookId: messageId(event), type: eventType(event) };
    log.error({ ...details, reason }, "A webhook was given up");
  }
}

/** Keeps the backlog within its limit, until the returned function is called. */
export function startTrimming(
  database: Database,
  log: Logger,
  onError: (error: unknown) => void,
): () => void {
  async function trim(): Promise<void> {
    const { events, maxEvents } = await readBacklog(database);
    if (maxEvents === null || events <= maxEvents) return;
    const reason = `More than ${maxEvents} events were waiting (QUEENSIDE_WEBHOOK_MAX_BACKLOG).`;
    logGivenUp(log, await giveUpOverflow(database, maxEvents), reason);
    loop.wake();
  }
  const loop = new Loop(trim, { everyMs: TRIM_MS, onError });
  return () => void loop.stop();
}

export function registerBacklogMetrics(registry: Registry, database: Database): void {
  registerReadings(registry, () => readBacklog(database), {
    queenside_webhook_backlog: {
      help: "Events in the database that wait to be delivered.",
      read: ({ events }) => events,
    },
    queenside_webhook_oldest_seconds: {
      help: "The age of the oldest of those events.",
      read: ({ oldestSeconds }) => oldestSeconds,
    },
    queenside_webhooks_given_up_total: {
      help: "Events that any process has removed undelivered.",
      read: ({ givenUp }) => givenUp,
    },
  });
}
