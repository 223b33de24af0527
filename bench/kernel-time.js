import { Counter, PARTS_PER_SOLUTION } from "../dist/solver/counter/counter.js";

/** Counts a plain board on this thread, with a table built for the purpose. */
export function kernelCount(n) {
  return new Counter(n).countParts({ index: 0, of: 1 }) / BigInt(PARTS_PER_SOLUTION);
}

export function kernelMilliseconds(n) {
  const start = performance.now();
  kernelCount(n);
  return performance.now() - start;
}
