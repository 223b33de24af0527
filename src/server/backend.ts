// What the API and a worker both need: the database, the queue and the dispatcher.

import { collectDefaultMetrics, Registry } from "prom-client";
import { AccessControl } from "../api/guard/access-control.js";
import { Monitor } from "../api/monitor.js";
import { LocalCallerCounter, RedisCallerCounter } from "../service/callers/counter.js";
import { openEmbedded } from "../service/embedded/index.js";
import { Dispatcher } from "../service/jobs/dispatcher.js";
import { startRetention } from "../service/jobs/retention.js";
import { openPostgresBackend } from "../service/queue/on-postgres.js";
import { openRedisBackend } from "../service/queue/on-redis.js";
import { openRedis } from "../service/queue/redis.js";
import { TicketQueue } from "../service/queue/tickets.js";
import { configFromUrl, type DatabaseConfig, schemaOf } from "../service/store/connection.js";
import { Database } from "../service/store/database.js";
import { migrate } from "../service/store/migrate.js";
import { openPostgres } from "../service/store/open-postgres.js";
import type { WebhookSender } from "../service/webhooks/sender.js";
import { HealthMonitor } from "./health.js";
import { warnSparingly } from "./log.js";
import { accessRulesOf, jwtVerifierOf } from "./policy.js";
import { poolSizesOf } from "./pool-sizes.js";
import type { Runtime } from "./runtime.js";
import { warningsAbout } from "./settings.js";
import { startWebhooks } from "./webhooks.js";

export interface Backend {
  config: DatabaseConfig;
  database: Database;
  queue: TicketQueue;
  dispatcher: Dispatcher;
  access: AccessControl;
  health: HealthMonitor;
  registry: Registry;
  monitor: Monitor;
  webhooks: WebhookSender | null;
}

async function openEmbeddedDatabase({
  settings,
  log,
  lifecycle,
}: Runtime): Promise<DatabaseConfig> {
  const embedded = await openEmbedded(settings.QUEENSIDE_DATA_DIR, {
    onWarning: (message) => log.warn(message),
  });
  lifecycle.onStop(() => embedded.close());
  void embedded.stopped.then((error) => error && lifecycle.abort(error));
  await migrate(embedded.config);
  return embedded.config;
}

async function openExternalDatabase(
  { settings, log }: Runtime,
  asked: DatabaseConfig,
): Promise<DatabaseConfig> {
  const config = await openPostgres(asked, settings.DIRECT_URL);
  if (asked.schema && asked.schema !== config.schema) {
    log.warn(
      `Using the schema public, where an earlier release put this address's jobs. Take schema=${asked.schema} out of DATABASE_URL to say so`,
    );
  }
  return config;
}

export async function openBackend(runtime: Runtime): Promise<Backend> {
  const { settings, log, lifecycle } = runtime;
  const warnings = warningsAbout(settings, runtime.environment);
  for (const warning of warnings) log.warn(warning);

  const asked = settings.DATABASE_URL ? configFromUrl(settings.DATABASE_URL) : undefined;
  const poolSizes = poolSizesOf(asked?.connectionLimit, Boolean(settings.REDIS_URL));
  const config = await (asked
    ? openExternalDatabase(runtime, asked)
    : openEmbeddedDatabase(runtime));
  const database = new Database(config, poolSizes.database);
  lifecycle.onStop(() => database.close());

  const onQueueError = warnSparingly(log, "The queue is not available");
  const { REDIS_URL: url, QUEENSIDE_REDIS_PREFIX: prefix } = settings;
  const verifiesTls = settings.QUEENSIDE_REDIS_VERIFY_TLS;
  const redis = url ? await openRedis({ url, prefix, verifiesTls }, onQueueError) : null;
  lifecycle.onStop(() => redis?.client.disconnect());
  const queueBackend = redis
    ? await openRedisBackend(redis, schemaOf(config), onQueueError)
    : await openPostgresBackend(config, poolSizes.queue);
  lifecycle.onStop(() => queueBackend.close());
  const queue = new TicketQueue(queueBackend, onQueueError);
  lifecycle.onStop(() => queue.close());

  const dispatcher = new Dispatcher({
    database,
    queue,
    window: settings.QUEENSIDE_WINDOW,
    onError: warnSparingly(log, "Shards cannot be dispatched for now"),
  });
  lifecycle.onStop(() => dispatcher.stop());
  if (settings.QUEENSIDE_RETENTION_HOURS) {
    const onError = warnSparingly(log, "Old jobs cannot be removed for now");
    lifecycle.onStop(startRetention(database, settings.QUEENSIDE_RETENTION_HOURS, onError));
  }

  const rules = accessRulesOf(runtime);
  const counter = redis
    ? new RedisCallerCounter(rules.requestsPerMinute, redis.client, prefix)
    : new LocalCallerCounter(rules.requestsPerMinute);
  const onJwksError = warnSparingly(log, "The keys at QUEENSIDE_JWKS_URL cannot be fetched");
  const access = new AccessControl(rules, counter, jwtVerifierOf(settings, onJwksError));
  const health = new HealthMonitor(runtime, { database, queue, onQueueError });
  lifecycle.onStop(() => health.stop());
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  // Whoever asks for these lines gets them, at any level of the log.
  const operationLog = settings.QUEENSIDE_LOG_OPERATIONS
    ? log.child({}, { level: "info" })
    : undefined;
  const monitor = new Monitor(registry, operationLog);
  const webhooks = await startWebhooks(runtime, database, registry);
  return { config, database, queue, dispatcher, access, health, registry, monitor, webhooks };
}
