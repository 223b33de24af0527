import { ErrorPresenter } from "../api/errors.js";
import { createApp, createHttpServer, listen } from "../api/http/listener.js";
import { healthRoutes } from "../api/http/status.js";
import { badInput } from "../engine/queens/errors.js";
import { type Backend, openBackend } from "./backend.js";
import { startConsumer } from "./consumer.js";
import { takeMemory } from "./memory.js";
import type { Runtime } from "./runtime.js";
import { requireTokenOffLoopback } from "./settings.js";

async function serveStatus(runtime: Runtime, backend: Backend, port: number): Promise<string> {
  const errors = new ErrorPresenter(runtime.log, backend.monitor);
  const app = createApp({ ...backend, errors, health: healthRoutes(backend.health, true) });
  const listener = await listen(createHttpServer(app), runtime.settings.HOST, port);
  runtime.lifecycle.onStop(() => listener.close());
  return listener.url;
}

/** Starts a process that only solves. It listens only if it is given a port. */
export async function work(runtime: Runtime): Promise<void> {
  const { settings, log } = runtime;
  const { DATABASE_URL, PORT: port } = settings;
  if (!DATABASE_URL) {
    throw badInput("A worker needs DATABASE_URL: only one process can open the embedded database.");
  }
  if (port !== undefined) requireTokenOffLoopback(settings);

  const memory = takeMemory(settings, false);
  const backend = await openBackend(runtime);
  const url = port === undefined ? undefined : await serveStatus(runtime, backend, port);
  await startConsumer(runtime, backend, memory);
  log.info({ url, threads: memory.solverThreads }, "The worker is ready");
}
