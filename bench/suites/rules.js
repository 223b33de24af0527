// Jobs under each set of rules, on two threads, beside the plain search for the same rules.

import { interleaved, ratio } from "../measure.js";
import { withRelease } from "../support/release.js";
import { solveMs } from "../support/requests.js";
import { EMBEDDED, runBaseline, withServer } from "../support/servers.js";

const ROUNDS = 5;

const JOBS = [
  ["Store toroidal n=17", { n: 17, rules: "TOROIDAL" }, "ALL", 0.5],
  ["Store superqueen n=17", { n: 17, rules: "SUPERQUEEN" }, "ALL", 0.5],
  ["Count NO_TOUCH n=12", { n: 12, rules: "NO_TOUCH" }, "COUNT", 1],
];

const diagonals = [...Array(16).keys()].flatMap((row) => [
  { row, column: row },
  { row, column: 15 - row },
]);

const BESIDE_RELEASE = [
  ["Store n=16 with both long diagonals blocked", { n: 16, blocked: diagonals }, 0.6],
  ["Store n=16", { n: 16 }, 1.1],
];

async function measureRules(server, report) {
  for (const [name, problem, goal, atMost] of JOBS) {
    // This also warms the threads up.
    const { id, solutionCount } = await server.solve(problem, { goal });
    await server.remove(id);
    const { job, baseline } = await interleaved(ROUNDS, {
      job: () => solveMs(server, problem, { goal }),
      async baseline() {
        const { count, ms } = await runBaseline(problem.n, problem.rules);
        if (String(count) !== solutionCount) throw new Error(`${name}: the counts differ.`);
        return ms;
      },
    });
    report({ measure: `${name}, to the baseline`, ...ratio(job, baseline), atMost });
  }
}

async function measureBeside(server, release, report) {
  for (const each of [server, release]) await solveMs(each, { n: 15 });
  for (const [name, problem, atMost] of BESIDE_RELEASE) {
    const { ours, theirs } = await interleaved(ROUNDS, {
      ours: () => solveMs(server, problem),
      theirs: () => solveMs(release, problem),
    });
    report({ measure: `${name}, to the release`, ...ratio(ours, theirs), atMost });
  }
}

export async function run({ report, options }) {
  await withServer(EMBEDDED, async (server) => {
    // First, so that both servers have the same past.
    await withRelease(EMBEDDED, options, (release) => measureBeside(server, release, report));
    await measureRules(server, report);
  });
}
