/// <reference types="node" preserve="true" />
// The entry point `queenside/server`: a whole server inside the caller's process.

import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Mount } from "../api/mount.js";
import { checkOptions } from "../engine/local/options.js";
import { type Mounting, type MountOptions, notingPrototypes, readMounting } from "./mounting.js";
import { createRuntime, type Runtime } from "./runtime.js";
import { mount, serve } from "./serve.js";
import { SETTINGS } from "./settings.js";

export type { Authenticate, SessionUser } from "../service/callers/session.js";

export interface ServerOptions {
  /** Left out: any free port. */
  port?: number;
  /** Left out: 127.0.0.1. */
  host?: string;
  /** Solver threads. Left out: one for each core. */
  threads?: number;
  /**
   * Where the embedded database lives. Left out: `.queenside` for `createQueenside`, and for
   * `startServer` a temporary folder, which `close` removes.
   */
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

/** The app decides where to listen. */
export interface QueensideOptions extends Omit<ServerOptions, "port" | "host">, MountOptions {}

const SHARED_OPTIONS = ["threads", "dataDir", "env"] as const;

export type Queenside = Mount;

/** Starts the API with a worker inside, for an app to serve, and resolves when it is ready. */
export async function createQueenside(options: QueensideOptions = {}): Promise<Queenside> {
  const names = ["basePath", "authenticate", "trustedOrigins", ...SHARED_OPTIONS] as const;
  checkOptions(options, names, (name) =>
    ["port", "host"].includes(name) ? "Your app's server decides where to listen." : toEnv(name),
  );
  const [{ handler, upgrade }, close] = await run(mount, options, readMounting(options));
  return { handler: notingPrototypes(handler), upgrade, close };
}

/** The same, at the root of an HTTP server of its own. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  checkOptions(options, ["port", "host", ...SHARED_OPTIONS], toEnv);
  const [url, close] = await run(serve, options);
  return { url, close };
}

/** For a setting that is given as an option, such as `adminToken`. */
function toEnv(option: string): string | undefined {
  const words = option.replace(/(?<=[a-z])(?=[A-Z])/g, "_").toUpperCase();
  const setting = [words, `QUEENSIDE_${words}`].find((name) => Object.hasOwn(SETTINGS.shape, name));
  return setting && `Give it as env: { ${setting} }.`;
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

  // An app's data must outlive it. Only the server for tests is temporary.
  if (!mounting && !dataDir && !env?.QUEENSIDE_DATA_DIR && !settings.DATABASE_URL) {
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
