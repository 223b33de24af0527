// Earlier releases mirrored only plain problems. A job goes by the plan that it has stored.

import { parseProblem } from "../../src/engine/queens/problem.js";
import { JOB_PACE } from "../../src/engine/solver/shard.js";
import { strategyFor } from "../../src/engine/solver/strategies.js";
import { OWNER } from "../../src/service/callers/caller.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { Database } from "../../src/service/store/database.js";
import { migrate } from "../../src/service/store/migrate.js";
import { withDatabase } from "../support/database.js";
import { frequencies, readEveryWay, square } from "../support/narrowing.js";
import { oracle } from "../support/oracle.js";
import { toCsv } from "../support/pages.js";
import { createStorage, startApi } from "../support/server.js";
import { QUOTAS } from "./store.js";

const JOBS = [
  [{ n: 9, blocked: [square(2, 1), square(2, 7)] }, "BOARDS", { storage: "BOARDS" }],
  [{ n: 10, symmetry: "HALF_TURN" }, "INDEX", { storage: "INDEX" }],
  [{ n: 7, rules: "NO_TOUCH" }, "COUNT", { goal: "COUNT" }],
];

let storage, server;
const ids = {};
beforeAll(async () => {
  storage = await createStorage();
  await withDatabase(storage.env, async ({ config }) => {
    await migrate(config);
    const database = new Database(config);
    for (const [input, kind] of JOBS) {
      const problem = parseProblem(input);
      const plan = strategyFor(problem, kind).plan(problem, JOB_PACE, { mayMirror: false });
      const job = { problem, kind, plan, caller: OWNER, estimatedBytes: 1e4 };
      ids[kind] = (await createJob(database, job, QUOTAS)).id;
    }
    await database.close();
  });
  server = await startApi(storage.env);
});
afterAll(() => server.stop().then(storage.dispose));

test.each(JOBS)("%j, planned whole for %s, finishes exactly", async (problem, kind, input) => {
  const boards = oracle(problem);
  const squareFrequency = kind === "COUNT" ? null : frequencies(problem.n, boards);
  expect(await server.solve(problem, input, "id solutionCount squareFrequency")).toEqual({
    id: ids[kind],
    solutionCount: String(boards.length),
    squareFrequency,
  });
  if (kind === "COUNT") return;
  for (const each of [problem, { ...problem, queens: [square(0, 6)] }]) {
    expect((await readEveryWay(server, each)).reads).toMatchObject({
      csv: toCsv(oracle(each)),
      squareFrequency: frequencies(each.n, oracle(each)),
    });
  }
});
