import type { Services } from "../api/context.js";
import { LIMITS } from "../api/guard/limits.js";
import { type Api, createApi, listenFor } from "../api/server.js";
import * as checkTasks from "../engine/check/tasks.js";
import { registerDatabaseMetrics } from "../service/jobs/database-metrics.js";
import * as exportTasks from "../service/exports/tasks.js";
import { JobService } from "../service/jobs/job-service.js";
import { startRepairs } from "../service/jobs/repairs.js";
import { RequestLookup } from "../service/jobs/request-lookup.js";
import * as puzzleTasks from "../engine/puzzles/tasks.js";
import type { Readers } from "../service/solutions/board-list.js";
import { ChunkCache } from "../service/solutions/chunk-cache.js";
import { ListCache } from "../service/solutions/list-cache.js";
import * as narrowingTasks from "../service/solutions/narrowing/tasks.js";
import { registerCacheMetrics } from "../service/solutions/metrics.js";
import { SolutionService } from "../service/solutions/solution-service.js";
import * as solutionTasks from "../service/solutions/tasks.js";
import * as solverTasks from "../engine/solver/tasks.js";
import type { DamagedJob } from "../service/store/damage.js";
import { JobNotifications } from "../service/store/notifications.js";
import { JobListWatcher } from "../service/subscriptions/job-list-watcher.js";
import { JobWatcher } from "../service/subscriptions/job-watcher.js";
import { ProblemWatcher } from "../service/subscriptions/problem-watcher.js";
import {
  type PoolOptions,
  type Remote,
  type TaskModule,
  ThreadPool,
} from "../service/threads/pool.js";
import { type Backend, openBackend } from "./backend.js";
import { startConsumer } from "./consumer.js";
import { warnSparingly } from "./log.js";
import { accessRulesOf, quotasOf } from "./policy.js";
import type { Runtime } from "./runtime.js";
import { requireTokenOffLoopback } from "./settings.js";

const DEFAULT_PORT = 4000;
const deadlineMs = 1000 * LIMITS.querySeconds;

/** Each kind of request has threads of its own, so that none waits behind a job or another kind. */
const POOLS = {
  plans: { threads: 2, deadlineMs },
  lists: { threads: 2, deadlineMs, isLazy: true },
  pages: { threads: 2, deadlineMs, isLazy: true },
  passes: { threads: 2, deadlineMs, isLazy: true },
  searches: { threads: 2, deadlineMs, isLazy: true },
  puzzles: { threads: 2, deadlineMs, isLazy: true },
  checks: { threads: 2, deadlineMs, isLazy: true },
  exports: { threads: 2, isLazy: true, isBackground: true },
} satisfies Record<string, PoolOptions>;

function startPool<Module extends TaskModule>(
  { lifecycle }: Runtime,
  { health }: Backend,
  module: Module,
  options: PoolOptions,
): Remote<Module> {
  const pool = new ThreadPool(module, { ...options, onError: health.onThreadError });
  health.watchPool(pool);
  lifecycle.onStop(() => pool.close());
  return pool.tasks;
}

async function startServices(runtime: Runtime, backend: Backend): Promise<Services> {
  const { config, database, dispatcher } = backend;
  const readers: Readers = {
    solver: startPool(runtime, backend, solverTasks, POOLS.lists),
    ranges: startPool(runtime, backend, solutionTasks, POOLS.pages),
    searches: startPool(runtime, backend, solverTasks, POOLS.searches),
    passes: startPool(runtime, backend, narrowingTasks, POOLS.passes),
  };
  const notifications = new JobNotifications(config, {
    isShared: Boolean(runtime.settings.DATABASE_URL),
  });
  runtime.lifecycle.onStop(() => notifications.close());
  await notifications.listen();
  notifications.on("change", (change) => change === "ended" && backend.webhooks?.wake());

  const quotas = quotasOf(runtime.settings);
  const solver = startPool(runtime, backend, solverTasks, POOLS.plans);
  const { log } = runtime;
  const { budgets } = accessRulesOf(runtime);
  const onError = warnSparingly(log, "Damaged jobs cannot be repaired for now");
  runtime.lifecycle.onStop(
    startRepairs({ database, notifications, dispatcher, solver, budgets, log, onError }),
  );
  const chunks = new ChunkCache(runtime.settings.QUEENSIDE_CACHE_MB * 1e6);
  const lists = new ListCache(
    notifications,
    chunks,
    runtime.settings.QUEENSIDE_FILTER_CACHE_MB * 1e6,
  );
  const onDamage = ({ jobId, message }: DamagedJob): void => log.error({ jobId }, message);
  registerCacheMetrics(backend.registry, chunks);
  const requests = new RequestLookup(database);
  return {
    database,
    jobService: new JobService({ database, notifications, dispatcher, solver, quotas, requests }),
    requests,
    watcher: new JobWatcher(database, notifications),
    listWatcher: new JobListWatcher(database, notifications),
    problemWatcher: new ProblemWatcher(database, notifications),
    solutionService: new SolutionService(
      { database, readers, chunks, lists, rates: backend.access.rates, onDamage },
      notifications,
    ),
    checker: startPool(runtime, backend, checkTasks, POOLS.checks),
    puzzles: startPool(runtime, backend, puzzleTasks, POOLS.puzzles),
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
  const backend = await openBackend(runtime);
  registerDatabaseMetrics(backend.registry, backend.database, quotasOf(settings));
  const api = await createApi({
    ...backend,
    services: await startServices(runtime, backend),
    exports: {
      threads: startPool(runtime, backend, exportTasks, POOLS.exports),
      maxExports: settings.QUEENSIDE_MAX_EXPORTS,
    },
    log,
  });
  const exposed = await expose(api);
  lifecycle.onStop(() => exposed.close());
  lifecycle.onStop(() => lifecycle.drained);
  if (settings.QUEENSIDE_WORKER) await startConsumer(runtime, backend);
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
