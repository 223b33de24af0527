// The entry point `queenside/server`: a whole server inside the caller's process, for apps' tests.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createRuntime } from "./runtime.js";
import { serve } from "./serve.js";

export interface ServerOptions {
  /** Left out: any free port. */
  port?: number;
  /** Left out: 127.0.0.1. */
  host?: string;
  /** Solver threads. Left out: one for each core. */
  threads?: number;
  /** Where the embedded database lives. Left out: a temporary folder, which `close` removes. */
  dataDir?: string;
  /** Any other setting, by the name of its variable. `process.env` is not read. */
  env?: Record<string, string | undefined>;
}

export interface Server {
  /** Such as `http://127.0.0.1:43210`. GraphQL is at `/graphql` below it. */
  url: string;
  /** Stops the server, and leaves nothing that keeps the process alive. */
  close(): Promise<void>;
}

/** Starts the API with a worker inside, and resolves when it is ready. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const { port, host, threads, dataDir, env = {} } = options;
  const runtime = await createRuntime(
    { port: port?.toString(), host, threads: threads?.toString(), dataDir },
    { PORT: "0", QUEENSIDE_LOG_LEVEL: "warn", ...env },
  );
  const { settings, log, lifecycle } = runtime;
  const close = (): Promise<void> => lifecycle.stop();

  if (!dataDir && !env.QUEENSIDE_DATA_DIR && !settings.DATABASE_URL) {
    const folder = await mkdtemp(path.join(tmpdir(), "queenside-"));
    settings.QUEENSIDE_DATA_DIR = folder;
    lifecycle.onStop(() => rm(folder, { recursive: true, force: true }));
  }
  try {
    const url = await serve(runtime);
    void lifecycle.failed.then((error) => {
      log.error({ err: error }, "The server cannot go on, and is stopping");
      return close();
    });
    return { url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
