// One page of a problem's boards with no job: a walk from a prefix on, with a limit on its work.

import { type BoardRun, joinRuns } from "../queens/board.js";
import type { Problem } from "../queens/problem.js";
import { type Prefix, wholeRange } from "./enumerator/range.js";
import { Walk } from "./enumerator/walk.js";
import { STEPS_PER_SECOND } from "./enumerator/work.js";

/** In nominal seconds. It is enough to reach the first board of any plain n up to 32. */
export const PAGE_SEARCH_SECONDS = 1;

export interface SearchedPage {
  boards: BoardRun;
  /** False only if the search has shown that no board follows these. */
  hasMore: boolean;
  /** Where the work limit stopped the search. No board lies between `boards` and this prefix. */
  stoppedAt: Prefix | null;
  /** The work done, in nominal seconds. */
  seconds: number;
}

/** The first `size` boards at or after `from`, or as many as the work limit allows. */
export function searchPage(
  problem: Problem,
  from: Prefix,
  size: number,
  maxSeconds: number = PAGE_SEARCH_SECONDS,
): SearchedPage {
  const walk = new Walk(problem, { ...wholeRange(problem), from }, maxSeconds * STEPS_PER_SECOND);
  const runs: BoardRun[] = [];
  // It goes on until it has one board too many, which shows that there is a next page.
  let room = size;
  for (const { solutions } of walk) {
    runs.push(solutions.boards().slice(0, room * problem.n));
    room -= solutions.count;
    if (room < 0) break;
  }
  const { stoppedAt, steps } = walk;
  const hasMore = room < 0 || stoppedAt !== null;
  return { boards: joinRuns(runs), hasMore, stoppedAt, seconds: steps / STEPS_PER_SECOND };
}
