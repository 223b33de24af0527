// The goal ONE beside the SAT solver CaDiCaL. Its time includes starting its process, but not
// writing its formula.

import { canRun, race, readProblems, timesOf } from "../one-problems.js";

export async function run({ report }) {
  if (!canRun()) return;
  const sets = {
    "Excluded diagonals": readProblems("excluded-diagonals"),
    "Blocked queens, n=28": readProblems("blocked-queens").filter(
      ({ problem }) => problem.n === 28,
    ),
  };
  for (const [name, problems] of Object.entries(sets)) {
    const totals = race(problems);
    report({
      measure: `${name}: total time against CaDiCaL's`,
      value: totals.ours.seconds / totals.cadical.seconds,
      atMost: 1,
      detail: `${problems.length} problems, ${timesOf(totals)}`,
    });
  }
}
