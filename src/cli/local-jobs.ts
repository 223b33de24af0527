// A job from its plan to its result, as the server runs one, but with nothing stored.

import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { mirrorRun } from "../queens/symmetry.js";
import type { Chunk, Shard } from "../solver/shard.js";
import { planJob, readChunk } from "../solver/tasks.js";
import { ShardRunner } from "./shard-runner.js";

/** Told the share of the work that is done. */
type Advance = (share: number) => void;

export async function countByShards(
  problem: Problem,
  threads: number,
  advance: Advance,
): Promise<bigint> {
  const { shards, partsPerSolution } = planJob(problem, "COUNT");
  const runner = new ShardRunner(problem, "COUNT", threads);
  let parts = 0n;
  let share = 0;
  try {
    for await (const { result, weight } of runner.inAnyOrder(shards)) {
      parts += result.parts;
      advance((share += weight));
    }
  } finally {
    await runner.close();
  }
  return parts / BigInt(partsPerSolution);
}

export async function findByShards(
  problem: Problem,
  threads: number,
  advance: Advance,
): Promise<number[] | null> {
  const runner = new ShardRunner(problem, "ONE", threads);
  let share = 0;
  try {
    for await (const { result, weight } of runner.inAnyOrder(planJob(problem, "ONE").shards)) {
      if (result.board) return result.board;
      advance((share += weight));
    }
    return null;
  } finally {
    await runner.close();
  }
}

export async function* listByShards(
  problem: Problem,
  threads: number,
  advance: Advance,
): AsyncGenerator<BoardRun> {
  const { shards, mirrored } = planJob(problem, "BOARDS");
  const runner = new ShardRunner(problem, "BOARDS", threads);
  const read = (chunk: Chunk): BoardRun => readChunk(problem, chunk, 0, chunk.boardCount);
  const firstHalf: Shard[] = [];
  let share = 0;
  try {
    for await (const { shard, result, weight } of runner.inOrder(shards, { followsRest: true })) {
      if (mirrored) firstHalf.push(shard);
      for (const chunk of result.chunks) yield read(chunk);
      advance((share += mirrored ? weight / 2 : weight));
    }
    // The second half is the first one mirrored and backwards. Solving that again, and not keeping
    // it, is what holds the memory flat.
    const backwards = runner.inOrder(firstHalf.reverse(), { followsRest: false });
    for await (const { result, weight } of backwards) {
      for (const chunk of result.chunks.reverse()) yield mirrorRun(read(chunk), problem.n);
      advance((share += weight / 2));
    }
  } finally {
    await runner.close();
  }
}
