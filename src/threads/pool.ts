import { Piscina } from "piscina";
import { QueensideError } from "../queens/errors.js";
import type { Call, Reply, ThreadSettings } from "./thread.js";

export interface PoolOptions {
  threads: number;
  /** Yields the processor to threads that answer requests. */
  isBackground?: boolean;
  /** Starts threads when they are needed and ends them when they idle. */
  isLazy?: boolean;
  /** A call that takes longer, its wait included, loses its thread and fails with TIMED_OUT. */
  deadlineMs?: number;
}

/** A `tasks.ts`: functions whose arguments and results can be cloned, and its `import.meta.url`. */
export interface TaskModule {
  moduleUrl: string;
}

/** A module's functions, called on another thread. */
export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** Threads run compiled code, also when a module runs from source under the tests. */
const compiled = (url: string): string => url.replace(/^(.*)\/src\/(.*)\.ts$/, "$1/dist/$2.js");

const THREAD_ENTRY = new URL("thread.js", compiled(import.meta.url)).href;

/** Runs the functions of one module on threads. */
export class ThreadPool<Module extends TaskModule> {
  readonly tasks: Remote<Module>;
  readonly #piscina: Piscina<Call, Reply>;
  readonly #deadlineMs?: number;
  #isClosed = false;

  constructor(module: Module, options: PoolOptions) {
    const { threads, isBackground = false, isLazy = false, deadlineMs } = options;
    this.#deadlineMs = deadlineMs;
    this.#piscina = new Piscina({
      filename: THREAD_ENTRY,
      minThreads: isLazy ? 0 : threads,
      maxThreads: threads,
      idleTimeout: 30_000,
      recordTiming: false,
      // A thread that waits on an atomic runs no timer, and would never free its idle tables.
      atomics: "disabled",
      workerData: { moduleUrl: compiled(module.moduleUrl), isBackground } satisfies ThreadSettings,
    });
    // A thread that dies fails its own call and is replaced; one that dies idle harms nobody.
    this.#piscina.on("error", () => {});
    this.tasks = Object.fromEntries(
      Object.keys(module).map((name) => [name, (...args: unknown[]) => this.#run({ name, args })]),
    ) as Remote<Module>;
  }

  /** Ends the threads at once, and fails the calls that they are running. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#piscina.destroy();
  }

  async #run(call: Call): Promise<unknown> {
    const deadline = this.#deadlineMs ? AbortSignal.timeout(this.#deadlineMs) : null;
    try {
      const reply = await this.#piscina.run(call, { signal: deadline });
      if ("value" in reply) return reply.value;
      throw new QueensideError(reply.error.code, reply.error.message, reply.error.field);
    } catch (error) {
      if (this.#isClosed) throw new QueensideError("UNAVAILABLE", "The server is stopping.");
      if (!deadline?.aborted) throw error;
      const message = `The work took longer than the limit of ${this.#deadlineMs} ms.`;
      throw new QueensideError("TIMED_OUT", message);
    }
  }
}
