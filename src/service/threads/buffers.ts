// V8 lets some 64 MB of dead buffers pile up on each thread before it frees them.

import v8 from "node:v8";
import vm from "node:vm";
import { isMainThread } from "node:worker_threads";

const MAX_GROWTH_BYTES = 12e6;

let collect: ((options?: { type: "minor" }) => void) | undefined;
/** The least that buffers have taken since any collection, and since a full one. */
let [sinceAny, sinceFull] = [Infinity, Infinity];

/** Past this resident size, memory matters more than a pause of the main thread. */
let tightBytes = isMainThread ? Infinity : 0;

export function saveMemoryAbove(bytes: number): void {
  tightBytes = bytes;
}

/** Frees this thread's dead buffers once there are many. That takes under a millisecond as a rule. */
export function collectBuffers(): void {
  const bytes = v8.getHeapStatistics().external_memory;
  [sinceAny, sinceFull] = [Math.min(sinceAny, bytes), Math.min(sinceFull, bytes)];
  if (bytes - sinceAny < MAX_GROWTH_BYTES) return;
  if (!collect) v8.setFlagsFromString("--expose-gc");
  collect ??= vm.runInNewContext("gc") as NonNullable<typeof collect>;
  // Those that have lived for a while need a full collection, which takes longer.
  if (sinceAny - sinceFull > MAX_GROWTH_BYTES && process.memoryUsage.rss() > tightBytes) {
    collect();
    sinceFull = bytes;
  } else collect({ type: "minor" });
  sinceAny = bytes;
}
