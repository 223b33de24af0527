// A job from its plan to its result, as the server runs one, but with nothing stored.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { mirrorRun } from "../queens/symmetry.js";
import type { Chunk, Shard } from "../solver/shard.js";
import { planJob, readChunk } from "../solver/tasks.js";
import type { RunOptions } from "./options.js";
import { ShardScheduler } from "./shard-scheduler.js";

/** Returns a function that adds a finished shard's weight to the progress, and reports the sum. */
function progressReporter({ onProgress }: RunOptions): (weight: number) => void {
  let done = 0;
  return (weight) => onProgress?.({ progress: Math.min((done += Math.max(weight, 0)), 1) });
}

export async function runCount(problem: Problem, options: RunOptions): Promise<bigint> {
  const { shards, countScale } = planJob(problem, "COUNT");
  const scheduler = new ShardScheduler(problem, "COUNT", options);
  const advance = progressReporter(options);
  let scaledCount = 0n;
  try {
    for await (const { result, weight } of scheduler.inAnyOrder(shards)) {
      scaledCount += result.scaledCount;
      advance(weight);
    }
  } finally {
    await scheduler.close();
  }
  return scaledCount / BigInt(countScale);
}

export async function runFindOne(problem: Problem, options: RunOptions): Promise<number[] | null> {
  const scheduler = new ShardScheduler(problem, "ONE", options);
  const advance = progressReporter(options);
  try {
    for await (const { result, weight } of scheduler.inAnyOrder(planJob(problem, "ONE").shards)) {
      if (result.board) return result.board;
      advance(weight);
    }
    return null;
  } finally {
    await scheduler.close();
  }
}

export async function* runList(problem: Problem, options: RunOptions): AsyncGenerator<BoardRun> {
  const { shards, mirrored } = planJob(problem, "BOARDS");
  const scheduler = new ShardScheduler(problem, "BOARDS", options);
  const advance = progressReporter(options);
  const read = (chunk: Chunk): BoardRun => readChunk(problem, chunk, 0, chunk.boardCount);
  const firstHalf: Shard[] = [];
  try {
    for await (const { shard, result, weight } of scheduler.inOrder(shards, {
      followsRest: true,
    })) {
      if (mirrored) firstHalf.push(shard);
      for (const chunk of result.chunks) yield read(chunk);
      advance(mirrored ? weight / 2 : weight);
    }
    // The second half is the first one mirrored and backwards. It is solved again, because keeping
    // the first half would make memory grow with the list.
    const backwards = scheduler.inOrder(firstHalf.reverse(), { followsRest: false });
    for await (const { result, weight } of backwards) {
      for (const chunk of result.chunks.reverse()) yield mirrorRun(read(chunk), problem.n);
      advance(weight / 2);
    }
  } finally {
    await scheduler.close();
  }
}
