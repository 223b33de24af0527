import { Piscina } from "piscina";
import { type Caller, OWNER, type Shared } from "../callers/caller.js";
import { FairShare } from "../callers/fair-share.js";
import { causeOf, overLimit, QueensideError } from "../../engine/queens/errors.js";
import { collectBuffers } from "./buffers.js";
import type { Call, Reply, ThreadSettings } from "./thread.js";

export interface PoolOptions {
  threads: number;
  /** For each thread's objects. A call that needs more fails with LIMIT_EXCEEDED. */
  heapMb?: number;
  /** Yields the processor to threads that answer requests. */
  isBackground?: boolean;
  /** Further threads start when they are needed, and end when they idle. Left out: all stay. */
  minThreads?: number;
  /** A call that waits longer, or then runs longer, fails with TIMED_OUT. Its thread is replaced. */
  deadlineMs?: number;
  /** Told when a thread fails outside any call. Left out: a process warning. */
  onError?: (error: Error) => void;
}

/** One kind of work on a pool that has several. */
export interface WorkOptions extends Pick<PoolOptions, "deadlineMs"> {
  /** The most threads that it may have at once. */
  threads: number;
  /** Its calls can take seconds. All such work together leaves a thread for the rest. */
  isLong?: boolean;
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
} & Shared<Remote<Module>>;

/** Threads run compiled code, also when a module runs from source under the tests. */
const compiled = (url: string): string => url.replace(/^(.*)\/src\/(.*)\.ts$/, "$1/dist/$2.js");

const THREAD_ENTRY = new URL("thread.js", compiled(import.meta.url)).href;

/** V8's own choice is 48 MB for each thread. Ours keep their boards in buffers, outside the heap. */
const YOUNG_GENERATION_MB = 4;
/** Far above what the solver needs. With a limit this low, V8 also collects long before it is reached. */
const HEAP_MB = 256;

const threadShare = (capacity: number): FairShare => new FairShare({ name: "a thread", capacity });

const stopping = (): Error => new QueensideError("UNAVAILABLE", "The server is stopping.");

/** Runs the functions of a module on threads, which callers get in turn. Other modules can share them. */
export class ThreadPool<Module extends TaskModule> {
  readonly tasks: Remote<Module>;
  readonly #threads: FairShare;
  readonly #longThreads: FairShare;
  /** Unset from when no thread could start until the next call, which tries again. */
  #piscina?: Piscina<Call, Reply>;
  /** Why no thread could start, until one has answered. */
  #failure?: Error;
  #hasAnswered = false;
  #isClosed = false;

  constructor(
    private readonly module: Module,
    private readonly options: PoolOptions,
  ) {
    this.#piscina = this.#start();
    this.#threads = threadShare(options.threads);
    this.#longThreads = threadShare(Math.max(options.threads - 1, 1));
    this.tasks = this.#remote(module, [this.#threads], options.deadlineMs, OWNER);
  }

  /** A thread loads the module at its first call. */
  tasksOf<Other extends TaskModule>(module: Other, work: WorkOptions): Remote<Other> {
    const long = work.isLong ? [this.#longThreads] : [];
    const shares = [threadShare(work.threads), ...long, this.#threads];
    return this.#remote(module, shares, work.deadlineMs, OWNER);
  }

  /**
   * Rejects while no thread can start. It asks a thread only when that is in doubt, and sets no
   * deadline: on a busy machine, or with a large module preloaded, a sound thread starts slowly.
   */
  async ping(): Promise<void> {
    const isUnproven = !this.#hasAnswered && this.options.minThreads !== 0;
    if (this.#failure || isUnproven)
      await this.#run({ moduleUrl: compiled(this.module.moduleUrl), args: [] });
  }

  /** Ends the threads at once, and fails the calls that they are running. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#piscina?.destroy();
  }

  /** Every request makes one, so a proxy spares it a closure for each function. */
  #remote<Some extends TaskModule>(
    module: Some,
    shares: FairShare[],
    deadlineMs: number | undefined,
    caller: Caller,
  ): Remote<Some> {
    const inTurn = (call: Call, [share, ...rest]: FairShare[]): Promise<unknown> =>
      share ? share.run(caller, () => inTurn(call, rest), deadlineMs) : this.#run(call, deadlineMs);
    const get = (_target: object, name: string): unknown => {
      if (name === "forCaller")
        return (other: Caller) => this.#remote(module, shares, deadlineMs, other);
      if (!Object.hasOwn(module, name)) return undefined;
      return (...args: unknown[]) =>
        inTurn({ moduleUrl: compiled(module.moduleUrl), name, args }, shares);
    };
    return new Proxy({}, { get }) as Remote<Some>;
  }

  #start(): Piscina<Call, Reply> {
    const { threads, isBackground = false, minThreads = threads, onError } = this.options;
    const moduleUrl = compiled(this.module.moduleUrl);
    const piscina = new Piscina<Call, Reply>({
      filename: THREAD_ENTRY,
      minThreads,
      maxThreads: threads,
      idleTimeout: 30_000,
      recordTiming: false,
      resourceLimits: {
        maxYoungGenerationSizeMb: YOUNG_GENERATION_MB,
        maxOldGenerationSizeMb: this.options.heapMb ?? HEAP_MB,
      },
      // A thread that waits on an atomic runs no timer, and would never free its idle tables.
      atomics: "disabled",
      workerData: { moduleUrl, isBackground } satisfies ThreadSettings,
    });
    // A thread that dies in a call fails that call. Piscina replaces it, unless it never started.
    return piscina.on("error", (cause: Error) => {
      if (onError) onError(cause);
      else process.emitWarning(`A thread failed: ${causeOf(cause)}`);
      if (piscina.threads.length > 0 || piscina !== this.#piscina) return;
      // With no thread left, the calls in its queue would wait for ever.
      this.#failure = new Error(`No thread can start: ${causeOf(cause)}`, { cause });
      this.#piscina = undefined;
      void piscina.destroy();
    });
  }

  async #run(call: Call, deadlineMs?: number): Promise<unknown> {
    if (this.#isClosed) throw stopping();
    const deadline = deadlineMs ? AbortSignal.timeout(deadlineMs) : null;
    const piscina = (this.#piscina ??= this.#start());
    try {
      const reply = await piscina.run(call, { signal: deadline });
      collectBuffers();
      this.#hasAnswered = true;
      this.#failure = undefined;
      if ("value" in reply) return reply.value;
      throw new QueensideError(reply.error.code, reply.error.message, reply.error.field);
    } catch (error) {
      if (this.#isClosed) throw stopping();
      if (piscina !== this.#piscina) throw this.#failure ?? error;
      if ((error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY") {
        throw overLimit(
          "This work needs more memory than the server has for it. Ask for less at once.",
        );
      }
      if (!deadline?.aborted) throw error;
      const message = `The work took longer than the limit of ${deadlineMs} ms.`;
      throw new QueensideError("TIMED_OUT", message);
    }
  }
}
