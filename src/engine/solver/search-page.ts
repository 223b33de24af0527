// One page of a problem's boards with no job: a walk from a prefix on, with a limit on its work.

import { type BoardRun, joinRuns } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { type Prefix, wholeRange } from "./enumerator/range.js";
import { Walk } from "./enumerator/walk.js";
import { STEPS_PER_SECOND } from "./enumerator/work.js";

export interface SearchedPage {
  boards: BoardRun;
  /** The boards that were passed over before these. */
  skipped: number;
  /** False only if the search has shown that no board follows these. */
  hasMore: boolean;
  /** Where the work limit stopped the search. No board lies between `boards` and this prefix. */
  stoppedAt: Prefix | null;
  /** The work done, in nominal seconds. */
  seconds: number;
}

/** Of the boards at or after `from`, `size` after the first `skip`, or as many as the limit allows. */
export function searchPage(
  problem: Problem,
  { from, skip = 0, size }: { from: Prefix; skip?: number; size: number },
  maxSeconds: number,
): SearchedPage {
  const { n } = problem;
  const walk = new Walk(problem, { ...wholeRange(problem), from }, maxSeconds * STEPS_PER_SECOND);
  const runs: BoardRun[] = [];
  const end = skip + size;
  let found = 0;
  for (const { solutions } of walk) {
    if (found + solutions.count > skip) {
      runs.push(solutions.boards().slice(Math.max(skip - found, 0) * n, (end - found) * n));
    }
    found += solutions.count;
    // It goes on until it has one board too many, which shows that there is a next page.
    if (found > end) break;
  }
  const { stoppedAt, steps } = walk;
  return {
    boards: joinRuns(runs),
    skipped: Math.min(found, skip),
    hasMore: found > end || stoppedAt !== null,
    stoppedAt,
    seconds: steps / STEPS_PER_SECOND,
  };
}
