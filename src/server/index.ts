/// <reference types="node" preserve="true" />
// The entry point `queenside/server`: a whole server inside the caller's process.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Mount } from "../api/mount.js";
import { checkOptions } from "../engine/local/options.js";
import { badInput, quote } from "../engine/queens/errors.js";
import { type Mounting, type MountOptions, notingPrototypes, readMounting } from "./mounting.js";
import { createRuntime, type Runtime } from "./runtime.js";
import { mount, serve } from "./serve.js";

export type { Authenticate, SessionUser } from "../service/callers/session.js";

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

/** `port` and `host` have no effect: the app decides where to listen. */
export interface QueensideOptions extends ServerOptions, MountOptions {}

const OPTIONS = "basePath authenticate trustedOrigins threads dataDir env port host".split(" ");

export type Queenside = Mount;

/** Starts the API with a worker inside, for an app to serve, and resolves when it is ready. */
export async function createQueenside(options: QueensideOptions = {}): Promise<Queenside> {
  checkOptions(options, '{ basePath: "/queens" }');
  // Without `basePath`, it would answer all of the app's own pages.
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined) {
    const message = `There is no option ${quote(unknown)}. The options are ${OPTIONS.join(", ")}.`;
    throw badInput(message, unknown);
  }
  const [{ handler, upgrade }, close] = await run(mount, options, readMounting(options));
  return { handler: notingPrototypes(handler), upgrade, close };
}

/** The same, at the root of an HTTP server of its own. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  checkOptions(options, "{ port: 4000 }");
  const [url, close] = await run(serve, options);
  return { url, close };
}

/** Gives what `start` gives, and the function that stops it all. */
async function run<Started>(
  start: (runtime: Runtime) => Promise<Started>,
  { port, host, threads, dataDir, env }: ServerOptions,
  mounting?: Mounting,
): Promise<[Started, () => Promise<void>]> {
  const runtime = await createRuntime(
    { port: port?.toString(), host, threads: threads?.toString(), dataDir },
    { PORT: "0", QUEENSIDE_LOG_LEVEL: "warn", ...env },
  );
  const { settings, log, lifecycle } = runtime;
  const close = (): Promise<void> => lifecycle.stop();

  if (!dataDir && !env?.QUEENSIDE_DATA_DIR && !settings.DATABASE_URL) {
    const folder = await mkdtemp(path.join(tmpdir(), "queenside-"));
    settings.QUEENSIDE_DATA_DIR = folder;
    lifecycle.onStop(() => rm(folder, { recursive: true, force: true }));
  }
  try {
    const started = await start({ ...runtime, mounting });
    void lifecycle.failed.then((error) => {
      log.error({ err: error }, "The server cannot go on, and is stopping");
      return close();
    });
    return [started, close];
  } catch (error) {
    await close();
    throw error;
  }
}
