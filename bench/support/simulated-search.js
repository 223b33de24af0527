// Preloaded into a real worker with --import. It replaces the search, and nothing else, by a wait of
// a recorded shard's length and that shard's result.

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { deserialize } from "node:v8";
import { isMainThread } from "node:worker_threads";

function simulate(recordings, threads) {
  /** When each simulated thread will be free. */
  const freeAt = Array.from({ length: threads }, () => 0);
  let played = 0;
  return async (_problem, kind, shard) => {
    const { result, seconds } = recordings[kind][played++ % recordings[kind].length];
    const thread = freeAt.indexOf(Math.min(...freeAt));
    freeAt[thread] = Math.max(freeAt[thread], performance.now()) + 1000 * seconds;
    await sleep(freeAt[thread] - performance.now());
    // A chunk must start inside its own shard.
    const chunks = result.chunks.map((chunk, i) => ({
      ...chunk,
      start: Uint8Array.of(...shard.start, 0, 0, 0, 0, i >> 8, i & 255),
    }));
    return { result: { ...result, chunks, rest: [] }, seconds };
  };
}

if (isMainThread) {
  const { ShardThreads } = await import("../../dist/service/jobs/shard-threads.js");
  const recordings = deserialize(fs.readFileSync(process.env.RECORDED_SHARDS));
  ShardThreads.prototype.solve = simulate(recordings, Number(process.env.QUEENSIDE_THREADS));
}
