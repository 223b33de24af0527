// The product's own HTTP, guard and GraphQL layers, over one page of boards held unpacked in memory.
// It is what a page would cost if storage were free.

import { pino } from "pino";
import { Registry } from "prom-client";
import { AccessControl } from "../../dist/api/guard/access-control.js";
import { Monitor } from "../../dist/api/monitor.js";
import { createApi, listenFor } from "../../dist/api/server.js";
import { plainProblem } from "../../dist/engine/queens/problem.js";
import { accessRulesOf } from "../../dist/server/policy.js";
import { readSettings } from "../../dist/server/settings.js";
import { readPage } from "../../dist/service/solutions/page.js";
import { listBoards } from "../../dist/engine/solver/enumerate.js";

const problem = plainProblem(16);
const page = [];
for (const run of listBoards(problem)) if (page.push(...run.slice(0, 1600)) >= 1600) break;
const boards = Uint8Array.from(page);
const list = {
  problem,
  count: Number(process.env.BOARD_COUNT),
  isComplete: true,
  total: () => list.count,
  read: async (from, to) => boards.subarray(0, (to - from) * problem.n),
};
const log = pino();
const registry = new Registry();
const api = await createApi({
  services: {
    solutionService: { forCaller: () => ({ page: (_, request) => readPage(list, request) }) },
    jobService: { forCaller: () => ({}) },
  },
  access: new AccessControl(accessRulesOf({ settings: readSettings({}, {}) })),
  exports: { maxExports: 1, room: 2 },
  uploadBytes: 2 ** 24,
  registry,
  monitor: new Monitor(registry),
  log,
});
const { url } = await listenFor(api, "127.0.0.1", 0);
log.info({ url }, "The reference is ready");
