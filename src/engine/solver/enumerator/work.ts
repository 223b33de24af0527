// Work is counted, never timed, so that a shard always ends at the same place. Its unit is the step:
// trying one queen in TypeScript. Everything else is priced in steps.

import type { JobKind } from "../../queens/goals.js";
import type { Problem } from "../../queens/problem.js";
import { hasDiagonals, type Rules } from "../../queens/rule-sets.js";

/** What the enumerator can be asked for. */
export type ListKind = Exclude<JobKind, "ONE">;

export const STEPS_PER_SECOND = 10e6;
export const KERNEL_CALL_STEPS = 30;
export const KERNEL_NODE_STEPS: Record<Rules, number> = {
  CLASSIC: 1 / 50,
  NO_TOUCH: 1 / 105,
  TOROIDAL: 1 / 38,
  SUPERQUEEN: 1 / 48,
};
/** For each board that is listed only to be tested. */
export const LAST_TEST_STEPS = 1;
export const TOP_HALF_CALL_STEPS = 8;
export const TOP_HALF_NODE_STEPS = 1 / 3;

/** A step costs more where it has regions to look at. */
export function stepsPerNode({ n, regions }: Problem): number {
  return regions ? 1 + n / 4 : 1;
}

/** What a board costs once it has been found: to sort, tally and pack. */
export function stepsPerBoard(
  { n, rules, fundamental, symmetry }: Problem,
  kind: ListKind,
): number {
  if (symmetry) return { BOARDS: n / 4, INDEX: n / 6, COUNT: n / 10 }[kind];
  if (fundamental) return { BOARDS: 1.5, INDEX: 1, COUNT: 0.5 }[kind];
  // Only the kernel counts boards without listing them, and only boards with diagonals have a kernel to pack them.
  return { BOARDS: hasDiagonals(rules) ? n / 15 : n / 9, INDEX: 0.2, COUNT: 0 }[kind];
}
