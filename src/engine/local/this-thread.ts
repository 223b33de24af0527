// Searching on the caller's thread, with pauses in which its timers, requests and clicks are handled.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { listInSlices } from "../solver/enumerate.js";
import type { Steps } from "../solver/steps.js";
import type { RunOptions } from "./options.js";

const MS_BETWEEN_PAUSES = 15;

/** Resolves with the time of the next pause. A browser would delay a timer, by 1 s in a hidden tab. */
async function pause(): Promise<number> {
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.addEventListener("message", resolve);
    port1.start();
    port2.postMessage(null);
  });
  port1.close();
  return performance.now() + MS_BETWEEN_PAUSES;
}

export async function runOnThisThread<Result>(
  steps: Steps<Result>,
  { signal, onProgress }: RunOptions,
): Promise<Result> {
  let pauseAt = performance.now() + MS_BETWEEN_PAUSES;
  let progress = 0;
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    progress = Math.max(progress, step.value || 0);
    if (performance.now() < pauseAt) continue;
    onProgress?.({ progress });
    pauseAt = await pause();
    signal?.throwIfAborted();
  }
  onProgress?.({ progress: 1 });
  return step.value;
}

/** The time that the caller spends on the boards counts towards a pause too. */
export async function* listOnThisThread(
  problem: Problem,
  { signal }: RunOptions,
): AsyncGenerator<BoardRun> {
  let pauseAt = performance.now() + MS_BETWEEN_PAUSES;
  for (const run of listInSlices(problem)) {
    if (run) yield run;
    if (performance.now() >= pauseAt) pauseAt = await pause();
    signal?.throwIfAborted();
  }
}
