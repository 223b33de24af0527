import type { Logger } from "pino";
import type { Registry } from "prom-client";
import type { Database } from "../service/store/database.js";
import type { FleetView } from "../service/store/workers.js";
import { registerWebhookMetrics } from "../service/webhooks/metrics.js";
import { WebhookSender } from "../service/webhooks/sender.js";
import { warnSparingly } from "./log.js";
import type { Runtime } from "./runtime.js";

/** Every process with an address posts events, whichever recorded them. Null without one. */
export function startWebhooks(
  { settings, log, lifecycle }: Runtime,
  database: Database,
  registry: Registry,
): WebhookSender | null {
  const { QUEENSIDE_WEBHOOK_URL: url, QUEENSIDE_WEBHOOK_SECRET: secrets } = settings;
  if (!url || !secrets) return null;
  const sender = new WebhookSender({
    database,
    url: new URL(url),
    secrets,
    maxBacklog: settings.QUEENSIDE_WEBHOOK_MAX_BACKLOG,
    metrics: registerWebhookMetrics(registry, database),
    log,
    onRetry: warnSparingly(log, "A webhook was not delivered, and will be sent again"),
    onDatabaseError: warnSparingly(log, "Webhooks cannot be sent for now"),
  });
  lifecycle.onStop(() => sender.stop());
  return sender;
}

/** A process with no address records no event for the jobs that it ends. */
export function watchForMixedFleet(log: Logger): (fleet: FleetView) => void {
  const warn = warnSparingly(
    log,
    "Only some processes have QUEENSIDE_WEBHOOK_URL, so some jobs end with no webhook. Give it to every server and worker",
  );
  return ({ differsOnWebhooks }) => {
    if (differsOnWebhooks) warn();
  };
}
