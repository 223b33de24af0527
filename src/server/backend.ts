// What the API and a worker both need: the database, the queue and the dispatcher.

import type { Logger } from "pino";
import { collectDefaultMetrics, Registry } from "prom-client";
import { AccessControl } from "../api/guard/access-control.js";
import type { Health } from "../api/http/status.js";
import { openEmbedded } from "../embedded/index.js";
import { Dispatcher } from "../jobs/dispatcher.js";
import { startRetention } from "../jobs/retention.js";
import { causeOf, QueensideError } from "../queens/errors.js";
import { openPostgresBackend } from "../queue/on-postgres.js";
import { openRedisBackend } from "../queue/on-redis.js";
import { openRedis } from "../queue/redis.js";
import { TicketQueue } from "../queue/tickets.js";
import { LocalCallerCounter, RedisCallerCounter } from "../rate-limit/caller-counter.js";
import { configFromUrl, Database, type DatabaseConfig } from "../store/database.js";
import { migrate } from "../store/migrate.js";
import { warnSparingly } from "./log.js";
import { accessRulesOf, jwtVerifierOf } from "./policy.js";
import type { Runtime } from "./runtime.js";
import { warningsAbout } from "./settings.js";

export interface Backend {
  config: DatabaseConfig;
  database: Database;
  queue: TicketQueue;
  dispatcher: Dispatcher;
  access: AccessControl;
  health: Health;
  registry: Registry;
}

/** Enough for a few small workers with nothing set. */
const MIN_WINDOW = 8;

async function openDatabase({ settings, log, lifecycle }: Runtime): Promise<DatabaseConfig> {
  if (settings.DATABASE_URL) return openPostgres(settings.DATABASE_URL);
  const embedded = await openEmbedded(settings.QUEENSIDE_DATA_DIR, {
    onWarning: (message) => log.warn(message),
  });
  lifecycle.onStop(() => embedded.close());
  void embedded.stopped.then((error) => error && lifecycle.abort(error));
  await migrate(embedded.config);
  return embedded.config;
}

export async function openBackend(runtime: Runtime): Promise<Backend> {
  const { settings, log, lifecycle } = runtime;
  for (const warning of warningsAbout(settings, runtime.environment)) log.warn(warning);

  const config = await openDatabase(runtime);
  const database = new Database(config);
  lifecycle.onStop(() => database.close());

  const onQueueError = warnSparingly(log, "The queue is not available");
  const { REDIS_URL: url, QUEENSIDE_REDIS_PREFIX: prefix } = settings;
  const redis = url ? await openRedis({ url, prefix }, log, onQueueError) : null;
  lifecycle.onStop(() => redis?.client.disconnect());
  const queueBackend = redis
    ? openRedisBackend(redis, onQueueError)
    : await openPostgresBackend(config);
  lifecycle.onStop(() => queueBackend.close());
  const queue = new TicketQueue(queueBackend, onQueueError);
  lifecycle.onStop(() => queue.close());

  const dispatcher = new Dispatcher({
    database,
    queue,
    window: settings.QUEENSIDE_WINDOW ?? Math.max(MIN_WINDOW, 2 * settings.QUEENSIDE_THREADS),
    onError: warnSparingly(log, "Shards cannot be dispatched for now"),
  });
  lifecycle.onStop(() => dispatcher.stop());
  if (settings.QUEENSIDE_RETENTION_HOURS) {
    const onError = warnSparingly(log, "Old jobs cannot be removed for now");
    lifecycle.onStop(startRetention(database, settings.QUEENSIDE_RETENTION_HOURS, onError));
  }

  const rules = accessRulesOf(settings);
  const counter = redis
    ? new RedisCallerCounter(rules.requestsPerMinute, redis.client, prefix)
    : new LocalCallerCounter(rules.requestsPerMinute);
  const onJwksError = warnSparingly(log, "The keys at QUEENSIDE_JWKS_URL cannot be fetched");
  const access = new AccessControl(rules, counter, jwtVerifierOf(settings, onJwksError));
  const health = { database: () => database.ping(), queue: () => queue.ping() };
  const registry = new Registry();
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  return { config, database, queue, dispatcher, access, health, registry };
}

/** Brings the database at DATABASE_URL up to date, or says why it cannot be used. */
export async function openPostgres(url: string): Promise<DatabaseConfig> {
  const config = configFromUrl(url);
  await migrate(config).catch((cause: unknown) => {
    if (cause instanceof QueensideError) throw cause;
    throw new Error(`Cannot use the database at DATABASE_URL: ${causeOf(cause)}`, { cause });
  });
  return config;
}
