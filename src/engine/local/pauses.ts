// Work on the caller's thread pauses often, so that its timers, requests and clicks are handled.

import type { Steps } from "../solver/steps.js";
import type { RunOptions } from "./options.js";

const MS_BETWEEN_PAUSES = 15;

/** The time that the caller spends on results counts towards a pause too. */
export class Pauses {
  #dueAt = performance.now() + MS_BETWEEN_PAUSES;

  constructor(private readonly signal?: AbortSignal) {}

  get isDue(): boolean {
    return performance.now() >= this.#dueAt;
  }

  /** Throws the signal's reason, if it has one by then. */
  async pause(): Promise<void> {
    await new Promise<void>(inNextTask);
    this.#dueAt = performance.now() + MS_BETWEEN_PAUSES;
    this.signal?.throwIfAborted();
  }
}

/** A browser would delay a timer, by 1 s in a hidden tab. jsdom has only timers. */
function inNextTask(resume: () => void): void {
  if (typeof MessageChannel === "undefined") return void setTimeout(resume);
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", () => {
    port1.close();
    resume();
  });
  port1.start();
  port2.postMessage(null);
}

export async function runWithPauses<Result>(
  steps: Steps<Result>,
  { signal, onProgress }: RunOptions,
): Promise<Result> {
  const pauses = new Pauses(signal);
  let progress = 0;
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    progress = Math.max(progress, step.value || 0);
    if (!pauses.isDue) continue;
    onProgress?.({ progress });
    await pauses.pause();
  }
  onProgress?.({ progress: 1 });
  return step.value;
}
