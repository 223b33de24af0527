// Runs a server or a worker as the whole process: from the environment, until a signal.

import v8 from "node:v8";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { createRuntime, type Runtime } from "../server/runtime.js";
import type { Flags } from "../server/settings.js";
import { fail } from "./output.js";

/** Inside the ten seconds that Docker waits. Nothing is lost by then: at worst a shard runs again. */
const STOP_LIMIT_MS = 8_500;
/** For a proxy to see that /readyz fails. The worker ends its shards in the same time. */
const DRAIN_MS = 5_000;

/** Runs `start`, waits for a signal or a failure, stops what was started, and exits. */
export async function runUntilStopped(
  flags: Flags,
  start: (runtime: Runtime) => Promise<unknown>,
): Promise<never> {
  // Each thread that optimizes the database's or Prisma's WebAssembly keeps tens of megabytes.
  v8.setFlagsFromString("--wasm-num-compilation-tasks=1");
  const runtime = await createRuntime(flags, process.env);
  const { settings, log, lifecycle } = runtime;
  if (settings.QUEENSIDE_PUBLIC_URL || settings.QUEENSIDE_PROXY_HOPS > 0) {
    const interrupted = once(process, "SIGINT");
    process.once("SIGTERM", () => {
      lifecycle.drained = Promise.race([sleep(DRAIN_MS), interrupted]);
    });
  }
  const stopRequested = new Promise<unknown>((resolve) => {
    // A second signal changes nothing: npm passes on the Ctrl-C that the terminal has already sent.
    process.on("SIGINT", resolve).on("SIGTERM", resolve);
    void lifecycle.failed.then(fail).then(resolve);
  });
  void stopRequested.then(() => setTimeout(() => process.exit(), STOP_LIMIT_MS));
  process.on("unhandledRejection", (error) =>
    log.error({ err: error }, "A background task failed"),
  );

  await start(runtime).catch((error: unknown) => lifecycle.abort(error));
  await stopRequested;
  if (!process.exitCode) log.info("Stopping");
  await lifecycle.stop();
  process.exit();
}
