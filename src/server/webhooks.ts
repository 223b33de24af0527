import type { Registry } from "prom-client";
import type { Database } from "../service/store/database.js";
import { registerEndpoint } from "../service/store/webhook-events.js";
import { counter } from "../service/tracing/metrics.js";
import { registerBacklogMetrics, startTrimming } from "../service/webhooks/backlog.js";
import { WebhookSender } from "../service/webhooks/sender.js";
import { warnSparingly } from "./log.js";
import type { Runtime } from "./runtime.js";

/** Every process with an address posts events, whichever recorded them. Null without one. */
export async function startWebhooks(
  { settings, log, lifecycle }: Runtime,
  database: Database,
  registry: Registry,
): Promise<WebhookSender | null> {
  const { QUEENSIDE_WEBHOOK_URL: url, QUEENSIDE_WEBHOOK_SECRET: secrets } = settings;
  const onDatabaseError = warnSparingly(log, "Webhooks cannot be sent for now");
  registerBacklogMetrics(registry, database);
  // A process that sends none leaves it to its health check to report an outage.
  lifecycle.onStop(startTrimming(database, log, url ? onDatabaseError : () => {}));
  if (!url || !secrets) return null;

  await registerEndpoint(database, settings.QUEENSIDE_WEBHOOK_MAX_BACKLOG);
  const attemptsHelp = "Webhooks posted by this process, by result: delivered or failed.";
  const sender = new WebhookSender({
    database,
    url: new URL(url),
    secrets,
    attempts: counter(registry, "queenside_webhook_attempts_total", attemptsHelp, "result"),
    log,
    onRetry: warnSparingly(log, "A webhook was not delivered, and will be sent again"),
    onDatabaseError,
  });
  lifecycle.onStop(() => sender.stop());
  return sender;
}
