import { untraced } from "../tracing/spans.js";

export interface LoopOptions {
  /** The wait before the first pass, and after each. If unset, passes run only when asked for. */
  everyMs?: number;
  /** Hears why a pass failed, unless the loop has been stopped. The loop goes on. */
  onError: (error: unknown) => void;
}

/** One duty in the background. Its passes never overlap, however slow they are or often asked for. */
export class Loop {
  #dueAt = Infinity;
  #timer?: NodeJS.Timeout;
  #running: Promise<void> | null = null;
  #isStopped = false;

  constructor(
    private readonly pass: () => Promise<unknown>,
    private readonly options: LoopOptions,
  ) {
    this.#runAfterInterval();
  }

  /** Asks for a pass that starts after this call, as soon as it can. */
  wake(): void {
    this.runBy(0);
  }

  /** Asks for a pass that starts after this call, at `time` by `performance.now()` or sooner. */
  runBy(time: number): void {
    if (time >= this.#dueAt) return;
    this.#dueAt = time;
    this.#schedule();
  }

  /** Takes back the passes that have been asked for. */
  cancel(): void {
    this.#dueAt = Infinity;
    clearTimeout(this.#timer);
  }

  /** Starts no more passes, and resolves when the one under way has ended. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    this.cancel();
    await this.#running;
  }

  #runAfterInterval(): void {
    this.runBy(performance.now() + (this.options.everyMs ?? Infinity));
  }

  #schedule(): void {
    if (this.#running || this.#isStopped || this.#dueAt === Infinity) return;
    clearTimeout(this.#timer);
    const delay = this.#dueAt - performance.now();
    // A timer can fire a little early, so it looks at the clock again.
    if (delay > 0) this.#timer = setTimeout(() => this.#schedule(), delay);
    // A moment later, so that a pass which asks for the next one finds itself running.
    else this.#running = Promise.resolve().then(() => this.#run());
  }

  async #run(): Promise<void> {
    this.#dueAt = Infinity;
    try {
      await untraced(this.pass);
    } catch (error) {
      if (!this.#isStopped) this.options.onError(error);
    }
    this.#runAfterInterval();
    this.#running = null;
    this.#schedule();
  }
}
