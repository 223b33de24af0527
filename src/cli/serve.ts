import type { Services } from "../api/context.js";
import { LIMITS } from "../api/guard/limits.js";
import { startApi } from "../api/server.js";
import { JobDesk } from "../jobs/desk.js";
import { registerJobMetrics } from "../jobs/metrics.js";
import { Watcher } from "../jobs/watcher.js";
import type { Readers } from "../solutions/board-list.js";
import { Catalog } from "../solutions/catalog.js";
import { type PoolOptions, ThreadPool } from "../solver/pool.js";
import { Notices } from "../store/notices.js";
import { type Backend, openBackend, type Runtime } from "./backend.js";
import { type Lifetime, runUntilStopped } from "./lifetime.js";
import { createLog } from "./log.js";
import { quotasOf } from "./policy.js";
import { type Flags, readSettings, requireTokenOffLoopback } from "./settings.js";
import { startSolving } from "./solving.js";

const DEFAULT_PORT = 4000;
const deadlineMs = 1000 * LIMITS.querySeconds;

/** Each kind of request has threads of its own, so that none waits behind a job or another kind. */
const POOLS = {
  plans: { threads: 2, deadlineMs },
  pages: { threads: 2, deadlineMs, isLazy: true },
  puzzles: { threads: 2, deadlineMs, isLazy: true },
  checks: { threads: 2, deadlineMs, isLazy: true },
  exports: { threads: 2, isLazy: true, isBackground: true },
} satisfies Record<string, PoolOptions>;

function startPool(lifetime: Lifetime, options: PoolOptions): ThreadPool {
  const pool = new ThreadPool(options);
  lifetime.onStop(() => pool.close());
  return pool;
}

async function startServices({ settings, lifetime }: Runtime, backend: Backend): Promise<Services> {
  const { config, database, dispatcher } = backend;
  const readers: Readers = {
    solver: startPool(lifetime, POOLS.plans).remote("solver/tasks.js"),
    stretches: startPool(lifetime, POOLS.pages).remote("solutions/stretch.js"),
  };
  const notices = new Notices(config);
  lifetime.onStop(() => notices.close());
  await notices.listen();

  const quotas = quotasOf(settings);
  return {
    database,
    desk: new JobDesk({ database, notices, dispatcher, solver: readers.solver, quotas }),
    watcher: new Watcher(database, notices),
    catalog: new Catalog(database, notices, readers),
    checker: startPool(lifetime, POOLS.checks).remote("check/tasks.js"),
    puzzles: startPool(lifetime, POOLS.puzzles).remote("puzzles/tasks.js"),
  };
}

export async function serve(flags: Flags): Promise<void> {
  const settings = readSettings(flags);
  requireTokenOffLoopback(settings);
  const log = await createLog(settings);

  await runUntilStopped(log, async (lifetime) => {
    const runtime = { settings, log, lifetime };
    const backend = await openBackend(runtime);
    registerJobMetrics(backend.registry, backend.database);
    const api = await startApi({
      ...backend,
      host: settings.HOST,
      port: settings.PORT ?? DEFAULT_PORT,
      services: await startServices(runtime, backend),
      exports: {
        threads: startPool(lifetime, POOLS.exports).remote("solutions/stretch.js"),
        maxExports: settings.QUEENSIDE_MAX_EXPORTS,
      },
      log,
    });
    lifetime.onStop(() => api.close());
    if (settings.QUEENSIDE_WORKER) await startSolving(runtime, backend);
    const { url } = api;
    log.info({ url }, `Queenside is ready. Playground: ${url}/graphql  Explorer: ${url}/`);
  });
}
