import { runToEnd, type Steps } from "../steps.js";
import { type Cube, type Search, shareOf } from "./search.js";

/** With no board, the cubes hold all that is not ruled out: if there are none, that is a proof. */
export interface Finding {
  board: number[] | null;
  rest: Cube[];
}

/** A first probe has the work to walk down the board a few times. */
const FIRST_PROBE_PER_SQUARE = 200;
const PROBE_GROWTH = 1.3;
const PROBING_SHARE = 1 / 3;
/** A probe that ruled out less of its cube than this is forgotten, but for its failures. */
const PROGRESS_WORTH_KEEPING = 0.01;
/** Probing stops here, which keeps a saved search small. */
const MAX_CUBES = 256;

/**
 * Looks for one solution in the cubes, for about `budget` units of work. One bad early choice can
 * hide the solutions of an easy board for ever, so it begins with short probes, each a fresh start
 * on the largest cube. Then it works through the cubes in turn.
 */
export function seek(search: Search, cubes: readonly Cube[], budget: number): Finding {
  return runToEnd(seekInSteps(search, cubes, budget));
}

export function* seekInSteps(
  search: Search,
  cubes: readonly Cube[],
  budget: number,
): Steps<Finding> {
  const finding: Finding = { board: null, rest: [...cubes] };
  const { rest } = finding;
  const isOpen = (): boolean => !finding.board && rest.length > 0;
  const keep = (): boolean => {
    finding.board = search.board();
    return false;
  };
  const limit = search.work + budget;
  const probingLimit = search.work + budget * PROBING_SHARE;

  let probe = FIRST_PROBE_PER_SQUARE * search.grid.n * search.grid.n;
  while (isOpen() && rest.length < MAX_CUBES && search.work + probe < probingLimit) {
    const [largest] = rest.sort((a, b) => b.share - a.share);
    const left = yield* search.exploreInSteps(largest, search.work + probe, keep);
    if (shareOf(left) < largest.share * (1 - PROGRESS_WORTH_KEEPING)) rest.splice(0, 1, ...left);
    probe *= PROBE_GROWTH;
    yield;
  }
  while (isOpen() && search.work < limit) {
    rest.push(...(yield* search.exploreInSteps(rest.pop()!, limit, keep)));
    yield;
  }
  return finding;
}
