import { ErrorPresenter } from "../api/errors.js";
import { createApp, createHttpServer, listen } from "../api/http/listener.js";
import { healthRoutes } from "../api/http/status.js";
import { badInput } from "../queens/refusal.js";
import { type Backend, openBackend, type Runtime } from "./backend.js";
import { runUntilStopped } from "./lifetime.js";
import { createLog } from "./log.js";
import { type Flags, readSettings, requireTokenOffLoopback } from "./settings.js";
import { startSolving } from "./solving.js";

async function serveStatus(runtime: Runtime, backend: Backend, port: number): Promise<string> {
  const errors = new ErrorPresenter(runtime.log);
  const app = createApp({ ...backend, errors, health: healthRoutes(backend.health, true) });
  const listener = await listen(createHttpServer(app), runtime.settings.HOST, port);
  runtime.lifetime.onStop(() => listener.close());
  return listener.url;
}

export async function work(flags: Flags): Promise<void> {
  const settings = readSettings(flags);
  const { DATABASE_URL, PORT: port, QUEENSIDE_THREADS: threads } = settings;
  if (!DATABASE_URL) {
    throw badInput("A worker needs DATABASE_URL: only one process can open the embedded database.");
  }
  if (port !== undefined) requireTokenOffLoopback(settings);
  const log = await createLog(settings);

  await runUntilStopped(log, async (lifetime) => {
    const runtime = { settings, log, lifetime };
    const backend = await openBackend(runtime);
    const url = port === undefined ? undefined : await serveStatus(runtime, backend, port);
    await startSolving(runtime, backend);
    log.info({ url, threads }, "The worker is ready");
  });
}
