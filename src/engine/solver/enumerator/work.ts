// Work is counted, never timed, so that a shard always ends at the same place. Its unit is the step:
// trying one queen in TypeScript. Everything else is priced in steps.

import type { JobKind } from "../../queens/goals.js";
import type { Problem } from "../../queens/problem.js";
import { attacksWholeDiagonals } from "../../queens/rule-sets.js";

/** What the enumerator can be asked for. */
export type ListKind = Exclude<JobKind, "ONE">;

export const STEPS_PER_SECOND = 10e6;
export const KERNEL_CALL_STEPS = 30;
export const KERNEL_NODE_STEPS = 1 / 50;
export const TOP_HALF_CALL_STEPS = 8;
export const TOP_HALF_NODE_STEPS = 1 / 3;

/** A step costs more where it has regions to look at. */
export function stepsPerNode({ n, regions }: Problem): number {
  return regions ? 1 + n / 4 : 1;
}

/** What a board costs once it has been found: to sort, filter, tally and pack. */
export function stepsPerBoard(
  { n, fundamental, rules, symmetry }: Problem,
  kind: ListKind,
): number {
  // Only the kernel counts boards without listing them.
  if (symmetry || !attacksWholeDiagonals(rules))
    return { BOARDS: n / 4, INDEX: n / 6, COUNT: n / 10 }[kind];
  if (fundamental) return { BOARDS: 3, INDEX: 2.5, COUNT: 2 }[kind];
  return { BOARDS: n / 15, INDEX: 0.2, COUNT: 0 }[kind];
}
