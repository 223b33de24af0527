import type { Counter, Registry } from "prom-client";
import type { Database } from "../store/database.js";
import { readBacklog } from "../store/webhook-events.js";
import { counter, registerReadings } from "../tracing/metrics.js";

export interface WebhookMetrics {
  attempts: Counter<"result">;
  givenUp: Counter;
}

export function registerWebhookMetrics(registry: Registry, database: Database): WebhookMetrics {
  registerReadings(registry, () => readBacklog(database), {
    queenside_webhook_backlog: {
      help: "Events in the database that wait to be delivered.",
      read: ({ events }) => events,
    },
    queenside_webhook_oldest_seconds: {
      help: "The age of the oldest of those events.",
      read: ({ oldestSeconds }) => oldestSeconds,
    },
  });
  const attemptsHelp = "Webhooks posted by this process, by result: delivered or failed.";
  const givenUpHelp = "Events that this process has removed undelivered.";
  return {
    attempts: counter(registry, "queenside_webhook_attempts_total", attemptsHelp, "result"),
    givenUp: counter(registry, "queenside_webhooks_given_up_total", givenUpHelp),
  };
}
