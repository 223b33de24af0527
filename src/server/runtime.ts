import type { Logger } from "pino";
import { createLog } from "./log.js";
import type { Mounting } from "./mounting.js";
import { type Environment, type Flags, readSettings, type Settings } from "./settings.js";

/** What every part of a starting server is given. */
export interface Runtime {
  settings: Settings;
  /** The variables that the settings were read from. */
  environment: Environment;
  log: Logger;
  lifecycle: Lifecycle;
  /** Set where an app serves the API, and so decides who can reach it. */
  mounting?: Mounting;
}

/** Throws if a setting is wrong. Nothing has been started by then. */
export async function createRuntime(flags: Flags, environment: Environment): Promise<Runtime> {
  const settings = readSettings(flags, environment);
  const log = await createLog(settings);
  return { settings, environment, log, lifecycle: new Lifecycle(log) };
}

/** Remembers what a server has started, so that all of it can be stopped in the right order. */
export class Lifecycle {
  /** Resolves with the first error that the server cannot outlive. */
  readonly failed: Promise<unknown>;
  /** Asks whoever started the server to stop it. */
  abort!: (error: unknown) => void;
  /** During a stop, requests are served until this resolves. */
  drained?: Promise<unknown>;
  readonly #stops: (() => unknown)[] = [];
  #stopped?: Promise<void>;

  constructor(private readonly log: Logger) {
    this.failed = new Promise((resolve) => (this.abort = resolve));
  }

  /** Registers how to stop something that has started. The last to start is the first to stop. */
  onStop(stop: () => unknown): void {
    this.#stops.push(stop);
  }

  get isStopping(): boolean {
    return this.#stopped !== undefined;
  }

  stop(): Promise<void> {
    return (this.#stopped ??= this.#stopAll());
  }

  async #stopAll(): Promise<void> {
    for (const stop of this.#stops.toReversed()) {
      try {
        await stop();
      } catch (error) {
        this.log.debug({ err: error }, "Something did not stop cleanly");
      }
    }
  }
}
