// A job from its plan to its last shard, as the server runs one, but with nothing stored.

import type { JobKind } from "../queens/goals.js";
import type { Problem } from "../queens/problem.js";
import {
  JOB_PACE,
  type Pace,
  type Plan,
  type Shard,
  type ShardResult,
  type Strategy,
} from "../solver/shard.js";
import type { RunOptions } from "./options.js";
import { Pauses } from "./pauses.js";
import { type Pool, threads } from "./threads.js";

/** On the caller's thread, shards are so short that it can pause between them. */
const SLICE_PACE: Pace = { seconds: 0.005 };
/** Work that takes less is over before threads would have paid for their start. */
const SMALL_SECONDS = 0.25;
const MAX_SMALL_MS = 500;

interface Slot {
  shard: Shard;
  solved?: Promise<[Slot, ShardResult]>;
}

/** Solves a job's shards on this thread or on a pool, no further ahead of its caller than keeps that busy. */
export class Driver {
  readonly #threads: number;
  /** An estimate can be far out, so even a small problem moves to the pool in the end. */
  readonly #poolFrom: number;
  readonly #pauses: Pauses;
  #pool?: Promise<Pool>;

  /** With 0 `threads`, all the work is done on this one. */
  constructor(
    private readonly strategy: Strategy,
    private readonly problem: Problem,
    private readonly kind: JobKind,
    private readonly options: RunOptions,
  ) {
    this.#threads = threads ? (options.threads ?? threads.cores()) : 0;
    this.#pauses = new Pauses(options.signal);
    if (this.#threads === 0) this.#poolFrom = Infinity;
    else if (this.strategy.estimate(problem).seconds >= SMALL_SECONDS) this.#poolFrom = 0;
    else this.#poolFrom = performance.now() + MAX_SMALL_MS;
  }

  get usesPool(): boolean {
    return performance.now() >= this.#poolFrom;
  }

  /** No board is kept to be mirrored later, so a list is searched whole. */
  plan(): Plan {
    const pace = this.usesPool ? JOB_PACE : SLICE_PACE;
    return this.strategy.plan(this.problem, pace, { mayMirror: this.kind !== "BOARDS" });
  }

  /** The results of the shards and of all that they hand on: boards in order, and others as they come. */
  async *run(shards: Shard[]): AsyncGenerator<ShardResult> {
    const { signal, onProgress } = this.options;
    const slots: Slot[] = shards.map((shard) => ({ shard }));
    const stop = (): void => void this.#close();
    signal?.addEventListener("abort", stop);
    try {
      for (let done = 0; slots.length > 0;) {
        const running = slots
          .slice(0, this.usesPool ? 2 * this.#threads : 1)
          .map((slot) => (slot.solved ??= this.#start(slot)));
        const [slot, result] = await (this.kind === "BOARDS" ? running[0] : Promise.race(running));
        const rest = result.rest.map((shard) => ({ shard }));
        // One board is sought level by level, so that no barren part holds up the others.
        slots.splice(slots.indexOf(slot), 1, ...(this.kind === "ONE" ? [] : rest));
        if (this.kind === "ONE") slots.push(...rest);
        yield result;
        const handedOn = result.rest.reduce((sum, { weight }) => sum + weight, 0);
        done += Math.max(slot.shard.weight - handedOn, 0);
        onProgress?.({ progress: slots.length > 0 ? Math.min(done, 1) : 1 });
      }
    } finally {
      signal?.removeEventListener("abort", stop);
      await this.#close();
    }
  }

  #start(slot: Slot): Promise<[Slot, ShardResult]> {
    const solved = this.#solve(slot.shard).then((result): [Slot, ShardResult] => [slot, result]);
    // A failure counts when its turn comes. Closing fails the shards whose turn never does.
    solved.catch(() => {});
    return solved;
  }

  async #solve(shard: Shard): Promise<ShardResult> {
    const { problem, kind, options } = this;
    options.signal?.throwIfAborted();
    if (!threads || !this.usesPool) {
      if (this.#pauses.isDue) await this.#pauses.pause();
      return this.strategy.solve(problem, shard, SLICE_PACE);
    }
    const pool = await (this.#pool ??= threads.open(this.#threads));
    // An abort closes the pool, whose own error would hide the signal's reason.
    return pool.tasks
      .solveShard(problem, kind, shard)
      .finally(() => options.signal?.throwIfAborted());
  }

  async #close(): Promise<void> {
    await (await this.#pool)?.close();
  }
}
