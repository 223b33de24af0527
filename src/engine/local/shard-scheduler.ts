import { addAbortListener } from "node:events";
import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import type { Shard, ShardResult } from "../solver/shard.js";
import * as tasks from "../solver/tasks.js";
import { usableCores } from "../../service/threads/cores.js";
import type { ThreadPool } from "../../service/threads/pool.js";
import type { RunOptions } from "./options.js";

/** Work that takes less is over before threads would have paid for their start. */
const INLINE_SECONDS = 0.25;
const MAX_INLINE_MS = 500;

export interface SolvedShard {
  shard: Shard;
  result: ShardResult;
  /** The share of the job that this has finished: the shard's, less what it handed on. */
  weight: number;
}

/** Solves a job's shards on threads, no further ahead of its caller than keeps them all busy. */
export class ShardScheduler {
  readonly #threads: number;
  readonly #signal?: AbortSignal;
  readonly #abortListener?: Disposable;
  readonly #window: number;
  /** An estimate can be far out, so even a small problem moves to threads in the end. */
  readonly #inlineUntil: number;
  #pool?: Promise<ThreadPool<typeof tasks>>;

  constructor(
    private readonly problem: Problem,
    private readonly kind: JobKind,
    { threads = usableCores(), signal }: RunOptions,
  ) {
    this.#threads = threads;
    this.#signal = signal;
    this.#abortListener = signal && addAbortListener(signal, () => void this.close());
    this.#window = 2 * threads;
    const isSmall = tasks.estimate(problem, kind).seconds < INLINE_SECONDS;
    this.#inlineUntil = isSmall ? performance.now() + MAX_INLINE_MS : 0;
  }

  /** In the order given. With `followsRest`, what a shard hands on comes straight after it. */
  async *inOrder(
    shards: Shard[],
    { followsRest }: { followsRest: boolean },
  ): AsyncGenerator<SolvedShard> {
    type Slot = { shard: Shard; solved?: Promise<SolvedShard> };
    const slotsOf = (shards: Shard[]): Slot[] => shards.map((shard) => ({ shard })).reverse();
    const stack = slotsOf(shards);
    const start = (slot: Slot): Promise<SolvedShard> => (slot.solved ??= this.#start(slot.shard));
    for (let slot = stack.pop(); slot; slot = stack.pop()) {
      const [next] = [slot, ...stack.slice(-this.#window).reverse()].map(start);
      const solved = await next;
      if (followsRest) stack.push(...slotsOf(solved.result.rest));
      yield solved;
    }
  }

  /** The shards and all that they hand on, as they finish. */
  async *inAnyOrder(shards: Shard[]): AsyncGenerator<SolvedShard> {
    const waiting = [...shards];
    const running = new Map<Shard, Promise<SolvedShard>>();
    while (waiting.length + running.size > 0) {
      const room = this.#window - running.size;
      for (const shard of waiting.splice(Math.max(0, waiting.length - room))) {
        running.set(shard, this.#start(shard));
      }
      const solved = await Promise.race(running.values());
      running.delete(solved.shard);
      waiting.push(...solved.result.rest);
      yield solved;
    }
  }

  async close(): Promise<void> {
    this.#abortListener?.[Symbol.dispose]();
    await (await this.#pool)?.close();
  }

  #start(shard: Shard): Promise<SolvedShard> {
    const solved = this.#solve(shard).then((result) => {
      const handedOn = result.rest.reduce((sum, { weight }) => sum + weight, 0);
      return { shard, result, weight: shard.weight - handedOn };
    });
    // A failure counts when its turn comes. Closing fails the shards whose turn never does.
    solved.catch(() => {});
    return solved;
  }

  async #solve(shard: Shard): Promise<ShardResult> {
    const { problem, kind } = this;
    this.#signal?.throwIfAborted();
    if (performance.now() < this.#inlineUntil) return tasks.solveShard(problem, kind, shard);
    this.#pool ??= import("../../service/threads/pool.js").then(
      ({ ThreadPool }) => new ThreadPool(tasks, { threads: this.#threads }),
    );
    const pool = await this.#pool;
    // An abort closes the pool, whose own error would hide the signal's reason.
    return pool.tasks
      .solveShard(problem, kind, shard)
      .finally(() => this.#signal?.throwIfAborted());
  }
}
