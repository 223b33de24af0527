import { isUnconstrained, type Problem } from "../../queens/problem.js";
import { compileKernel } from "../kernel.js";

interface CounterKernel {
  memory: WebAssembly.Memory;
  init(n: number): number;
  countUnit(index: number): bigint;
}

export const MIN_COUNTED_N = 4;
export const MAX_COUNTED_N = 22;
/** The kernel counts in twelfths of a solution. */
export const COUNT_SCALE = 12;

export function canCount(problem: Problem): boolean {
  return isUnconstrained(problem) && problem.n >= MIN_COUNTED_N && problem.n <= MAX_COUNTED_N;
}

/** Every `of`-th piece of some work, from piece `index` on: a fair sample, so slices cost alike. */
export interface Slice {
  index: number;
  of: number;
}

/** The counting kernel with its table for one n. It is costly to make, and may be large. */
export class Counter {
  readonly #kernel = new WebAssembly.Instance(compileKernel("counter")).exports as CounterKernel;
  readonly units: number;

  constructor(n: number) {
    if (!Number.isInteger(n) || n < MIN_COUNTED_N || n > MAX_COUNTED_N) {
      throw new Error(`The counter takes n from ${MIN_COUNTED_N} to ${MAX_COUNTED_N}, not ${n}.`);
    }
    this.units = this.#kernel.init(n);
  }

  get bytes(): number {
    return this.#kernel.memory.buffer.byteLength;
  }

  /** The solutions credited to a slice of the kernel's units, times COUNT_SCALE. */
  scaledCount({ index, of }: Slice): bigint {
    let scaledCount = 0n;
    for (let unit = index; unit < this.units; unit += of)
      scaledCount += this.#kernel.countUnit(unit);
    return scaledCount;
  }
}
