import type { Services } from "../api/context.js";
import { type Api, createApi, listenFor } from "../api/server.js";
import { registerDatabaseMetrics } from "../service/jobs/database-metrics.js";
import { JobService } from "../service/jobs/job-service.js";
import { startRepairs } from "../service/jobs/repairs.js";
import { RequestLookup } from "../service/jobs/request-lookup.js";
import { ListCache } from "../service/solutions/list-cache.js";
import { registerCacheMetrics } from "../service/solutions/metrics.js";
import { SolutionService } from "../service/solutions/solution-service.js";
import type { DamagedJob } from "../service/store/damage.js";
import { JobNotifications } from "../service/store/notifications.js";
import { JobListWatcher } from "../service/subscriptions/job-list-watcher.js";
import { JobWatcher } from "../service/subscriptions/job-watcher.js";
import { ProblemWatcher } from "../service/subscriptions/problem-watcher.js";
import { type Backend, openBackend } from "./backend.js";
import { startConsumer } from "./consumer.js";
import { warnSparingly } from "./log.js";
import { type Memory, takeMemory } from "./memory.js";
import { accessRulesOf, quotasOf } from "./policy.js";
import { type RequestThreads, startRequestThreads } from "./request-threads.js";
import type { Runtime } from "./runtime.js";
import { requireTokenOffLoopback } from "./settings.js";

const DEFAULT_PORT = 4000;

async function startServices(
  runtime: Runtime,
  backend: Backend,
  threads: RequestThreads,
  memory: Memory,
): Promise<Services> {
  const { config, database, dispatcher } = backend;
  const { solver, checker, puzzles } = threads;
  const notifications = new JobNotifications(config, {
    isShared: Boolean(runtime.settings.DATABASE_URL),
  });
  runtime.lifecycle.onStop(() => notifications.close());
  await notifications.listen();
  notifications.on("change", (change) => change === "ended" && backend.webhooks?.wake());

  const quotas = quotasOf(runtime.settings);
  const { log } = runtime;
  const { budgets } = accessRulesOf(runtime);
  const onError = warnSparingly(log, "Damaged jobs cannot be repaired for now");
  runtime.lifecycle.onStop(
    startRepairs({ database, notifications, dispatcher, solver, budgets, log, onError }),
  );
  const keepsChunks = runtime.settings.QUEENSIDE_CACHE_MB !== 0;
  const lists = new ListCache(notifications, 1e6 * memory.cacheMb, keepsChunks);
  const onDamage = ({ jobId, message }: DamagedJob): void => log.error({ jobId }, message);
  registerCacheMetrics(backend.registry, lists);
  const requests = new RequestLookup(database);
  return {
    database,
    jobService: new JobService({
      database,
      notifications,
      dispatcher,
      solver,
      quotas,
      requests,
      memory,
    }),
    requests,
    watcher: new JobWatcher(database, notifications),
    listWatcher: new JobListWatcher(database, notifications),
    problemWatcher: new ProblemWatcher(database, notifications),
    solutionService: new SolutionService(
      { database, readers: threads, lists, rates: backend.access.rates, onDamage },
      notifications,
    ),
    checker,
    puzzles,
  };
}

/**
 * Starts the API, with a worker inside unless the settings say otherwise. `expose` lets callers at
 * the API before the worker starts, so that health checks are answered during a slow start.
 */
async function start<Exposed extends { close(): Promise<void> }>(
  runtime: Runtime,
  expose: (api: Api) => Exposed | Promise<Exposed>,
): Promise<Exposed> {
  const { settings, log, lifecycle } = runtime;
  const memory = takeMemory(settings, true, Boolean(runtime.mounting));
  const backend = await openBackend(runtime);
  const threads = startRequestThreads(runtime, backend, memory);
  registerDatabaseMetrics(backend.registry, backend.database, quotasOf(settings));
  const api = await createApi({
    ...backend,
    services: await startServices(runtime, backend, threads, memory),
    exports: {
      threads: threads.exports,
      maxExports: settings.QUEENSIDE_MAX_EXPORTS,
      room: memory.exports,
    },
    uploadBytes: memory.uploadBytes,
    log,
  });
  const exposed = await expose(api);
  lifecycle.onStop(() => exposed.close());
  lifecycle.onStop(() => lifecycle.drained);
  if (settings.QUEENSIDE_WORKER) await startConsumer(runtime, backend, memory);
  await backend.health.proveThreads();
  return exposed;
}

/** Starts the service for an app's server to call. */
export const mount = (runtime: Runtime): Promise<Api> => start(runtime, (api) => api);

/** Starts the service on a port of its own. Returns its address. */
export async function serve(runtime: Runtime): Promise<string> {
  const { settings, log } = runtime;
  requireTokenOffLoopback(settings);
  const { HOST: host, PORT: port = DEFAULT_PORT } = settings;
  const { url } = await start(runtime, (api) => listenFor(api, host, port));
  log.info({ url }, `Queenside is ready. Playground: ${url}/graphql  Explorer: ${url}/`);
  return url;
}
