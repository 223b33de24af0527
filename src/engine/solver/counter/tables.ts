import type { JobKind } from "../../queens/goals.js";
import type { Problem } from "../../queens/problem.js";
import { canCount } from "./counter.js";

/** The most that the tables of these sizes grow to. */
export const LARGE_TABLE_MB: Record<number, number> = { 20: 100, 21: 100, 22: 400 };
/** For the tables of the smaller sizes, which every thread has room for. */
export const SMALL_TABLES_MB = 24;

/** What a job needs on each thread that runs it. 0 for all but the largest counts. */
export function largeTableMb(problem: Problem, kind: JobKind): number {
  return (kind === "COUNT" && canCount(problem) && LARGE_TABLE_MB[problem.n]) || 0;
}
