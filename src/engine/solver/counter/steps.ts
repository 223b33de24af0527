import type { Problem } from "../../queens/problem.js";
import type { Steps } from "../steps.js";
import { COUNT_SCALE, Counter } from "./counter.js";
import { countUnchangedByTurns, SYMMETRIES } from "./rotations.js";

/** Counts one unit at a time, with a table that lasts only as long as this count. */
export function* countUnitsInSteps({ n, fundamental }: Problem): Steps<bigint> {
  const counter = new Counter(n);
  let scaledCount = 0n;
  for (let index = 0; index < counter.units; index++) {
    yield index / counter.units;
    scaledCount += counter.scaledCount({ index, of: counter.units });
  }
  let count = scaledCount / BigInt(COUNT_SCALE);
  if (!fundamental) return count;
  for (let index = 0; index < n * n; index++) {
    yield;
    count += BigInt(countUnchangedByTurns(n, { index, of: n * n }));
  }
  return count / BigInt(SYMMETRIES);
}
