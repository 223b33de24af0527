import { COUNT_SCALE, Counter } from "../dist/engine/solver/counter/counter.js";

/** Counts a plain board on this thread, with a table built for the purpose. */
export function kernelCount(n) {
  return new Counter(n).scaledCount({ index: 0, of: 1 }) / BigInt(COUNT_SCALE);
}

export function kernelMilliseconds(n) {
  const start = performance.now();
  kernelCount(n);
  return performance.now() - start;
}
