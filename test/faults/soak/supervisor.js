import { setTimeout as sleep } from "node:timers/promises";

const STOP_LIMIT_MS = 10_000;

/** Keeps one process running, as Docker would, and reports an exit that nobody asked for. */
export class Supervisor {
  isReady = false;
  #process;
  #isEnding = false;
  #isDisposed = false;

  constructor(launch, fail) {
    Object.assign(this, { launch, fail });
    this.#start();
  }

  dispose() {
    this.#isDisposed = true;
  }

  async kill() {
    await this.#end("SIGKILL");
  }

  async stop(signal) {
    const since = performance.now();
    const exit = await this.#end(signal);
    const ms = performance.now() - since;
    if (exit.code !== 0 || ms > STOP_LIMIT_MS) {
      throw new Error(`${signal} led to ${JSON.stringify(exit)} after ${ms} ms.`);
    }
  }

  async freeze(ms) {
    process.kill(this.#process.pid, "SIGSTOP");
    await sleep(ms);
    process.kill(this.#process.pid, "SIGCONT");
  }

  #end(signal) {
    this.#isEnding = true;
    return this.#process.stop(signal);
  }

  #start() {
    this.isReady = this.#isEnding = false;
    this.#process = this.launch();
    this.#process.ready.then(
      () => (this.isReady = true),
      () => {},
    );
    this.#process.exited.then((exit) => {
      if (this.#isDisposed) return;
      if (this.#isEnding) this.#start();
      else this.fail(new Error(`A process ended by itself: ${JSON.stringify(exit)}`));
    });
  }
}
