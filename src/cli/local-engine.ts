import { availableParallelism } from "node:os";
import type { BoardRun } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { mirrorRun } from "../queens/symmetry.js";
import { listBoards } from "../solver/enumerate.js";
import type { Chunk, Shard } from "../solver/shard.js";
import { planJob, readChunk } from "../solver/tasks.js";
import type { Engine } from "./engine.js";
import type { ProgressBar } from "./progress-bar.js";
import { ShardRunner } from "./shard-runner.js";

/** Up to either of these, boards are listed as they are found, with no plan and no threads. */
const DIRECT = { n: 13, limit: 100_000 };

export class LocalEngine implements Engine {
  constructor(
    private readonly problem: Problem,
    private readonly threads: number = availableParallelism(),
    private readonly bar: ProgressBar,
  ) {}

  async count(): Promise<bigint> {
    const plan = planJob(this.problem, "COUNT");
    const runner = new ShardRunner(this.problem, "COUNT", this.threads);
    let parts = 0n;
    let share = 0;
    try {
      for await (const { result, weight } of runner.inAnyOrder(plan.shards)) {
        parts += result.parts;
        this.bar.update({ share: (share += weight) });
      }
    } finally {
      await runner.close();
    }
    return parts / BigInt(plan.partsPerSolution);
  }

  async findOne(): Promise<number[] | null> {
    const { shards } = planJob(this.problem, "ONE");
    const runner = new ShardRunner(this.problem, "ONE", this.threads);
    let share = 0;
    try {
      for await (const { result, weight } of runner.inAnyOrder(shards)) {
        if (result.board) return result.board;
        this.bar.update({ share: (share += weight), secondsLeft: null });
      }
      return null;
    } finally {
      await runner.close();
    }
  }

  async *list(limit: number): AsyncGenerator<BoardRun> {
    const { problem } = this;
    let listed = 0;
    const advance = (share: number): void =>
      this.bar.update({ share: Math.max(share, listed / limit) });
    const isDirect = problem.n <= DIRECT.n || limit <= DIRECT.limit;
    for await (const run of isDirect ? listBoards(problem) : this.#listByShards(advance)) {
      yield run;
      listed += run.length / problem.n;
      if (isDirect && limit < Infinity) advance(0);
    }
  }

  async *#listByShards(advance: (share: number) => void): AsyncGenerator<BoardRun> {
    const { problem } = this;
    const { shards, mirrored } = planJob(problem, "BOARDS");
    const runner = new ShardRunner(problem, "BOARDS", this.threads);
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
}
