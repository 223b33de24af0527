import type { JobKind } from "../../queens/goals.js";
import type { Problem } from "../../queens/problem.js";
import { isMirrored } from "./range.js";

/** For each square, the solutions with a queen on it, from the sum of all shards' tallies. */
export function squareFrequency(
  problem: Problem,
  kind: JobKind,
  tallies: readonly number[],
): number[][] {
  if (kind !== "BOARDS" && kind !== "INDEX") throw new Error(`A ${kind} job tallies no squares.`);
  const { n } = problem;
  const at = (row: number, column: number): number => tallies[row * n + column] ?? 0;
  const mirrored = isMirrored(problem);
  return Array.from({ length: n }, (_, row) =>
    Array.from(
      { length: n },
      (_, column) => at(row, column) + (mirrored ? at(row, n - 1 - column) : 0),
    ),
  );
}
