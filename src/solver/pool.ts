import { Piscina } from "piscina";
import { Refusal } from "../queens/refusal.js";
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

/** A module's functions, called on another thread. */
export type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Result>
    : never;
};

/** Threads run compiled code, also when this module runs from source under the tests. */
const compiled = (path: string): string => new URL(`../../dist/${path}`, import.meta.url).href;

export class ThreadPool {
  readonly #piscina: Piscina<Call, Reply>;
  readonly #deadlineMs?: number;
  #isClosed = false;

  constructor({ threads, isBackground = false, isLazy = false, deadlineMs }: PoolOptions) {
    this.#deadlineMs = deadlineMs;
    this.#piscina = new Piscina({
      filename: compiled("solver/thread.js"),
      minThreads: isLazy ? 0 : threads,
      maxThreads: threads,
      idleTimeout: 30_000,
      recordTiming: false,
      // A thread that waits on an atomic runs no timer, and would never free its idle tables.
      atomics: "disabled",
      workerData: { isBackground } satisfies ThreadSettings,
    });
    // A thread that dies fails its own call and is replaced; one that dies idle harms nobody.
    this.#piscina.on("error", () => {});
  }

  /** `path` names the module below dist, as in "solver/tasks.js". */
  remote<Module>(path: string): Remote<Module> {
    const module = compiled(path);
    return new Proxy({} as Remote<Module>, {
      // Without the exception for "then", awaiting the proxy would call it.
      get: (_, name: string) =>
        name === "then" ? undefined : (...args: unknown[]) => this.#run({ module, name, args }),
    });
  }

  /** Ends the threads at once, and fails the calls that they are running. */
  close(): Promise<void> {
    this.#isClosed = true;
    return this.#piscina.destroy();
  }

  async #run(call: Call): Promise<unknown> {
    const deadline = new AbortController();
    const timer = this.#deadlineMs && setTimeout(() => deadline.abort(), this.#deadlineMs);
    try {
      const reply = await this.#piscina.run(call, { signal: timer ? deadline.signal : null });
      if ("value" in reply) return reply.value;
      throw new Refusal(reply.refusal.code, reply.refusal.message, reply.refusal.field);
    } catch (error) {
      if (this.#isClosed) throw new Refusal("UNAVAILABLE", "The server is stopping.");
      if (!deadline.signal.aborted) throw error;
      throw new Refusal(
        "TIMED_OUT",
        `The work took longer than the limit of ${this.#deadlineMs} ms.`,
      );
    } finally {
      clearTimeout(timer);
    }
  }
}
