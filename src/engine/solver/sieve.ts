import { type BoardRun, joinRuns } from "../queens/board.js";
import type { Masks } from "./enumerator/masks.js";
import { compileKernel } from "./kernel.js";

/** The most that the kernel takes at once. */
export const SIEVE_BOARDS = 4096;
const MAX_SIZE = 32;

interface SieveExports {
  memory: WebAssembly.Memory;
  BOARDS: WebAssembly.Global;
  STARTS: WebAssembly.Global;
  FORBIDDEN: WebAssembly.Global;
  TALLIES: WebAssembly.Global;
  select(n: number, count: number): number;
  keepFundamental(n: number, count: number): number;
  addKept(n: number, kept: number): void;
  subtractOthers(n: number, kept: number, count: number): void;
}

/** Picks boards out of a run, and tallies them. Each thread has one, which holds one run at a time. */
class Sieve {
  readonly #kernel = new WebAssembly.Instance(compileKernel("sieve")).exports as SieveExports;
  readonly #memory = this.#kernel.memory.buffer;
  readonly #boards = new Uint8Array(this.#memory, this.#kernel.BOARDS.value);
  readonly #starts = new Int32Array(this.#memory, this.#kernel.STARTS.value, SIEVE_BOARDS);
  readonly #forbidden = new Uint8Array(this.#memory, this.#kernel.FORBIDDEN.value, 4 * MAX_SIZE);
  readonly #tallies = new Int32Array(this.#memory, this.#kernel.TALLIES.value, MAX_SIZE ** 2);
  /** Both halves of a mirrored list come from one run, which is copied in once. */
  #run?: BoardRun;

  /** Where each board starts that passes. The caller may drop more, by moving the rest to the front. */
  select(run: BoardRun, masks: Masks, fundamental: boolean): Int32Array {
    const n = masks.length;
    if (run !== this.#run) this.#boards.set((this.#run = run));
    this.#forbidden.fill(0);
    for (let row = 0; row < n; row++) {
      for (let byte = 0; byte < 4; byte++)
        this.#forbidden[byte * MAX_SIZE + row] = ~masks[row] >> (8 * byte);
    }
    const count = this.#kernel.select(n, run.length / n);
    return this.#starts.subarray(0, fundamental ? this.#kernel.keepFundamental(n, count) : count);
  }

  /** Adds the queens of the first `kept` selected boards to `squares`. `whole` is the run's tally. */
  tally(n: number, kept: number, count: number, squares: Int32Array, whole?: Uint16Array): void {
    const tallies = this.#tallies;
    // Where most boards are kept, it is quicker to take the others off the whole.
    if (whole && 2 * kept > count) {
      tallies.set(whole);
      this.#kernel.subtractOthers(n, kept, count);
    } else {
      tallies.fill(0, 0, n * n);
      this.#kernel.addKept(n, kept);
    }
    for (let square = 0; square < n * n; square++) squares[square] += tallies[square];
  }
}

let sieve: Sieve | undefined;

export const threadSieve = (): Sieve => (sieve ??= new Sieve());

/** A copy of the boards that `select` picks. It is given the run in parts that fit the sieve. */
export function gather(run: BoardRun, n: number, select: (part: BoardRun) => Int32Array): BoardRun {
  const runs: BoardRun[] = [];
  for (let from = 0; from < run.length; from += SIEVE_BOARDS * n) {
    const starts = select(run.subarray(from, from + SIEVE_BOARDS * n));
    const kept = new Uint8Array(starts.length * n);
    for (let board = 0, to = 0; board < starts.length; board++) {
      for (let at = from + starts[board], end = at + n; at < end;) kept[to++] = run[at++];
    }
    runs.push(kept);
  }
  return joinRuns(runs);
}
