// The published problems of n=48 to 56. It can take many minutes.

import { canRun, race, readProblems, timesOf } from "../one-problems.js";

const LIMIT_SECONDS = 60;

export async function run({ report }) {
  if (!canRun()) return;
  const problems = readProblems("blocked-queens").filter(({ problem }) => problem.n > 28);
  const totals = race(problems, LIMIT_SECONDS);
  report({
    measure: `Large blocked-queens problems decided in ${LIMIT_SECONDS} s each`,
    value: totals.ours.decided,
    unit: ` of ${problems.length}`,
    detail: `CaDiCaL: ${totals.cadical.decided}; in all, ${timesOf(totals)}`,
  });
}
