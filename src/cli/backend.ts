// What the API and a worker both stand on: the database, the queue and the dispatcher.

import type { Logger } from "pino";
import { collectDefaultMetrics, Registry } from "prom-client";
import { Gate } from "../api/guard/gate.js";
import type { Health } from "../api/http/status.js";
import { openEmbedded } from "../embedded/index.js";
import { Dispatcher } from "../jobs/dispatcher.js";
import { startRetention } from "../jobs/retention.js";
import { openPostgresBackend } from "../queue/on-postgres.js";
import { openRedisBackend } from "../queue/on-redis.js";
import { TicketQueue } from "../queue/tickets.js";
import { Database, type DatabaseConfig } from "../store/database.js";
import { migrate } from "../store/migrate.js";
import type { Lifetime } from "./lifetime.js";
import { warnSparingly } from "./log.js";
import { accessRulesOf } from "./policy.js";
import { openPostgres } from "./postgres.js";
import { type Settings, warningsAbout } from "./settings.js";

export interface Runtime {
  settings: Settings;
  log: Logger;
  lifetime: Lifetime;
}

export interface Backend {
  config: DatabaseConfig;
  database: Database;
  queue: TicketQueue;
  dispatcher: Dispatcher;
  gate: Gate;
  health: Health;
  registry: Registry;
}

/** Enough for a few small workers with nothing set. */
const MIN_WINDOW = 8;

async function openDatabase({ settings, log, lifetime }: Runtime): Promise<DatabaseConfig> {
  if (settings.DATABASE_URL) return openPostgres(settings.DATABASE_URL);
  const embedded = await openEmbedded(settings.QUEENSIDE_DATA_DIR, {
    onWarning: (message) => log.warn(message),
  });
  lifetime.onStop(() => embedded.close());
  void embedded.stopped.then((error) => error && lifetime.abort(error));
  await migrate(embedded.config);
  return embedded.config;
}

export async function openBackend(runtime: Runtime): Promise<Backend> {
  const { settings, log, lifetime } = runtime;
  for (const warning of warningsAbout(settings)) log.warn(warning);

  const config = await openDatabase(runtime);
  const database = new Database(config);
  lifetime.onStop(() => database.close());

  const onQueueError = warnSparingly(log, "The queue is not available");
  const { REDIS_URL: url, QUEENSIDE_REDIS_PREFIX: prefix } = settings;
  const queueBackend = await (url
    ? openRedisBackend({ url, prefix }, log, onQueueError)
    : openPostgresBackend(config));
  lifetime.onStop(() => queueBackend.close());
  const queue = new TicketQueue(queueBackend, onQueueError);
  lifetime.onStop(() => queue.close());

  const dispatcher = new Dispatcher({
    database,
    queue,
    window: settings.QUEENSIDE_WINDOW ?? Math.max(MIN_WINDOW, 2 * settings.QUEENSIDE_THREADS),
    onError: warnSparingly(log, "Shards cannot be dispatched for now"),
  });
  lifetime.onStop(() => dispatcher.stop());
  if (settings.QUEENSIDE_RETENTION_HOURS) {
    const onError = warnSparingly(log, "Old jobs cannot be removed for now");
    lifetime.onStop(startRetention(database, settings.QUEENSIDE_RETENTION_HOURS, onError));
  }

  const rules = accessRulesOf(settings);
  const gate = new Gate(rules, queueBackend.createCallerCounter(rules.requestsPerMinute));
  const health = { database: () => database.ping(), queue: () => queue.ping() };
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return { config, database, queue, dispatcher, gate, health, registry };
}
