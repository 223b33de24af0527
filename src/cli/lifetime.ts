import type { Logger } from "pino";
import { fail } from "./failure.js";

/** Inside the ten seconds that Docker waits. Nothing is lost by then: at worst a shard runs again. */
const STOP_LIMIT_MS = 8_500;

export interface Lifetime {
  /** Registers how to stop something that has started. The last to start is the first to stop. */
  onStop(stop: () => unknown): void;
  /** Stops the process because of an error that it cannot outlive. */
  abort(error: unknown): void;
}

/** Runs `start`, waits for a signal or a failure, stops what was started, and exits. */
export async function runUntilStopped(
  log: Logger,
  start: (lifetime: Lifetime) => Promise<void>,
): Promise<never> {
  const stops: (() => unknown)[] = [];
  let requestStop = (): void => {};
  const stopRequested = new Promise<void>((resolve) => (requestStop = resolve));
  void stopRequested.then(() => setTimeout(() => process.exit(), STOP_LIMIT_MS));

  function abort(error: unknown): void {
    if (!process.exitCode) fail(error);
    requestStop();
  }
  // A second signal changes nothing: npm passes on the Ctrl-C that the terminal has already sent.
  process.on("SIGINT", requestStop).on("SIGTERM", requestStop);
  process.on("unhandledRejection", (error) =>
    log.error({ err: error }, "A background task failed"),
  );

  await start({ onStop: (stop) => stops.push(stop), abort }).catch(abort);
  await stopRequested;
  if (!process.exitCode) log.info("Stopping");
  for (const stop of stops.reverse()) {
    try {
      await stop();
    } catch (error) {
      log.debug({ err: error }, "Something did not stop cleanly");
    }
  }
  process.exit();
}
