// What stands for runner.ts in the portable build: the same searches, on the caller's thread.

import { canCount } from "../solver/counter/counter.js";
import { countUnitsInSteps } from "../solver/counter/steps.js";
import { countBoardsInSteps } from "../solver/enumerate.js";
import { findInSteps } from "../solver/one/strategy.js";
import type * as runner from "./runner.js";
import { listOnThisThread, runOnThisThread } from "./this-thread.js";

export const runCount: typeof runner.runCount = (problem, options) => {
  const countInSteps = canCount(problem) ? countUnitsInSteps : countBoardsInSteps;
  return runOnThisThread(countInSteps(problem), options);
};

export const runFindOne: typeof runner.runFindOne = (problem, options) =>
  runOnThisThread(findInSteps(problem), options);

export const runList: typeof runner.runList = listOnThisThread;
