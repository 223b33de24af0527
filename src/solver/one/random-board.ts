// A solution that follows from a seed. Work is counted, not timed, so the API, the command and the
// library all give the same board.

import { isUnconstrained, type Problem } from "../../queens/problem.js";
import { Random } from "../../queens/random.js";
import { fundamentalOf } from "../../queens/symmetry.js";
import { Grid } from "./grid.js";
import { searchLocally } from "./local-search.js";
import { Search } from "./search.js";
import { seek } from "./seek.js";
import { SLICE_WORK, wholeOf, WORK_PER_SECOND } from "./strategy.js";

/** The work limit of `findRandomBoard`, in nominal seconds. */
export const RANDOM_SEARCH_SECONDS = 1;

/** A search so far. Once it is finished, a null board means that there is none. */
export interface RandomSearch {
  board: number[] | null;
  isFinished: boolean;
  /** The work done, in nominal seconds. */
  seconds: number;
}

/** Starts a search, and returns a function that runs its next slice. */
export function startRandomSearch(problem: Problem, seed: string): () => RandomSearch {
  const random = new Random(seed);
  if (isUnconstrained(problem)) {
    const found = searchLocally(problem.n, random);
    const board = found && problem.fundamental ? fundamentalOf(found) : found;
    return () => ({ board, isFinished: true, seconds: 0 });
  }
  const search = new Search(new Grid(problem), random);
  let cubes = [wholeOf(search.grid)];
  return () => {
    const { board, rest } = seek(search, cubes, SLICE_WORK);
    cubes = rest;
    const isFinished = board !== null || rest.length === 0;
    return { board, isFinished, seconds: search.work / WORK_PER_SECOND };
  };
}

/** Runs the search until it is finished, or has reached the work limit. */
export function findRandomBoard(problem: Problem, seed: string): RandomSearch {
  const runSlice = startRandomSearch(problem, seed);
  for (;;) {
    const search = runSlice();
    if (search.isFinished || search.seconds >= RANDOM_SEARCH_SECONDS) return search;
  }
}
