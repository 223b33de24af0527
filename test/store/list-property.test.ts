// Whatever happens to jobs between two pages, a reader and a stream get each board once, in order.
// Small allowances make small problems too large to solve on the spot, and cut their searches short.

import { EventEmitter } from "node:events";
import fc from "fast-check";
import { boardsOf } from "../../src/engine/queens/board.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import * as solverTasks from "../../src/engine/solver/tasks.js";
import { OWNER } from "../../src/service/callers/caller.js";
import { Cursors } from "../../src/service/solutions/cursor.js";
import { ListCache } from "../../src/service/solutions/list-cache.js";
import * as narrowingTasks from "../../src/service/solutions/narrowing/tasks.js";
import { SolutionService } from "../../src/service/solutions/solution-service.js";
import * as solutionTasks from "../../src/service/solutions/tasks.js";
import { createJob, resumeJob } from "../../src/service/store/admit-job.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { cancelJob, deleteJob } from "../../src/service/store/end-job.js";
import { isLive, problemKey } from "../../src/service/store/job.js";
import { JobNotifications } from "../../src/service/store/notifications.js";
import { findJobsOfProblem } from "../../src/service/store/read-jobs.js";
import { repairJob } from "../../src/service/store/repair-job.js";
import { pagesFrom } from "../../src/service/subscriptions/solution-stream.js";
import { ThreadPool } from "../../src/service/threads/pool.js";
import { oracle } from "../support/oracle.js";
import { SEED, squareOn } from "../support/problems.js";
import { textOf } from "../support/solver.js";
import { publicCaller, QUOTAS, useStore } from "./store.js";

const store = useStore();
const pools = [solverTasks, solutionTasks, narrowingTasks].map(
  (tasks) => new ThreadPool(tasks, { threads: 1 }),
);
const [solver, ranges, passes] = pools.map(({ tasks }) => tasks);
let notifications;
beforeAll(() => (notifications = new JobNotifications(store.config)).listen());
afterAll(() => Promise.all([notifications.close(), ...pools.map((pool) => pool.close())]));

/** As a process that has just started has it. One that is deaf hears of no change. */
function startService(allowance, isDeaf) {
  notifications.removeAllListeners();
  const shared = {
    database: store.database,
    readers: { solver, ranges, passes, searches: solver },
    lists: new ListCache(isDeaf ? new EventEmitter() : notifications, 3e8, !isDeaf),
    rates: { chargeWork: () => seen.work++ },
    onDamage: () => seen.damage++,
  };
  const caller = { ...OWNER, budget: { ...OWNER.budget, allowance } };
  return new SolutionService(shared, notifications, caller);
}

/** A shard for each column of the first queen, so that a job can be left at any point. */
function planOf(problem, kind) {
  const plan = solverTasks.planJob(problem, kind);
  const end = plan.shards.at(-1).scope;
  const starts = Array.from({ length: end[0] }, (_, column) => Uint8Array.of(column));
  const weight = 1 / starts.length;
  const shards = starts.map((start, at) => ({ start, scope: starts[at + 1] ?? end, weight }));
  return { ...plan, shards };
}

/** Each is given the job of a problem and a storage, if there is one. */
const EVENTS = {
  async solve({ job, problem, kind }) {
    const { database } = store;
    const caller = publicCaller("someone else");
    const draft = { caller, problem, kind, plan: planOf(problem, kind), estimatedBytes: 1e5 };
    if (job) await resumeJob(database, job.id, caller, QUOTAS, () => {});
    else await createJob(database, draft, QUOTAS);
  },
  async work({ job, problem, kind }, count = 2) {
    if (!job || !isLive(job)) return;
    const due = `SELECT start, scope, weight FROM "Shard" WHERE "jobId" = $1 ORDER BY start LIMIT $2`;
    for (const row of await store.sql(due, [job.id, count])) {
      const shard = { ...row, mirrored: job.mirrored };
      const result = solverTasks.solveShard(problem, kind, shard);
      await commitShard(store.database, { jobId: job.id, shard, result, seconds: 0 }, QUOTAS);
    }
  },
  async finish(target) {
    await EVENTS.solve(target);
    await EVENTS.work(await withJob(target), 100);
  },
  async begin(target) {
    await EVENTS.solve(target);
    await EVENTS.work(await withJob(target));
  },
  cancel: ({ job }) => job && cancelJob(store.database, job.id),
  delete: ({ job }) => job && deleteJob(store.database, job.id),
  damage: ({ job }) =>
    store.sql(`UPDATE "Chunk" SET checksum = checksum + 1 WHERE "jobId" = $1`, [job?.id]),
  repair: ({ job, problem, kind }) =>
    job && repairJob(store.database, job.id, { plan: planOf(problem, kind), secondsLeft: null }),
};

async function withJob({ problem, kind }) {
  const jobs = await findJobsOfProblem(store.database, problemKey(problem));
  return { problem, kind, job: jobs.find((job) => job.kind === kind) };
}

const seen = { own: 0, wider: 0, part: 0, search: 0, short: 0, damage: 0, work: 0 };

function note({ list, firstIndex, boards, pageInfo }, size) {
  if (!list.isComplete) seen[firstIndex < list.count ? "part" : "search"]++;
  else if (list.sourceJob) seen[list.sourceJob === list.job ? "own" : "wider"]++;
  if (pageInfo.hasNextPage && boards.length < size * list.problem.n) seen.short++;
}

const steps = fc.array(
  fc.record({
    event: fc.constantFrom(...Object.keys(EVENTS), "begin", "finish", "damage", "restart"),
    // The problem itself, and wider ones.
    squares: fc.constantFrom(2, 2, 1, 0),
    kind: fc.constantFrom("BOARDS", "BOARDS", "BOARDS", "INDEX"),
    size: fc.integer({ min: 1, max: 50 }),
  }),
  { minLength: 14, maxLength: 20 },
);

test("random events between pages change nothing that a reader or a stream gets", async () => {
  const n = 10;
  const cases = fc.record({
    blocked: fc.array(squareOn(n), { maxLength: 2 }),
    allowance: fc.constantFrom(2e-5, 1e-4),
    isDeaf: fc.boolean(),
    steps,
  });
  const property = fc.asyncProperty(cases, async ({ blocked, allowance, isDeaf, steps }) => {
    await store.sql(`DELETE FROM "Job"`);
    const problem = parseProblem({ n, blocked });
    const cursors = new Cursors(problemKey(problem), n);
    let service = startService(allowance, isDeaf);
    const readers = [];
    const request = (reader, first) => {
      const after = reader.endCursor && cursors.read(reader.endCursor, "after");
      return { cursors, first, after, offset: 0 };
    };
    async function* stream(reader) {
      const first = request(reader, 30);
      const { signal } = new AbortController();
      yield* pagesFrom(await service.page(problem, first), first, service, signal);
    }
    const loop = { read: (size) => service.page(problem, request(loop, size)) };
    const streamed = {
      read: async () => (await (streamed.pages ??= stream(streamed)).next()).value,
    };
    for (const reader of [loop, streamed]) {
      readers.push(Object.assign(reader, { boards: [], hasNextPage: true }));
    }
    async function readPages(size) {
      for (const reader of readers.filter(({ hasNextPage }) => hasNextPage)) {
        const page = await reader.read(size);
        expect(page.firstIndex).toBe(reader.boards.length);
        if (page.list.isComplete) expect(page.list.count).toBe(expected.length);
        note(page, reader === loop ? size : 30);
        reader.boards.push(...boardsOf(page.boards, n));
        Object.assign(reader, page.pageInfo);
      }
    }

    const expected = oracle({ n, blocked });
    for (const { event, squares, kind, size } of steps) {
      if (event === "restart") [service, streamed.pages] = [startService(allowance, isDeaf), null];
      const target = { problem: parseProblem({ n, blocked: blocked.slice(0, squares) }), kind };
      await EVENTS[event]?.(await withJob(target));
      await readPages(size);
    }
    while (readers.some(({ hasNextPage }) => hasNextPage)) await readPages(200);
    for (const { boards } of readers) expect(textOf(boards)).toBe(textOf(expected));
  });
  await fc.assert(property, { seed: SEED, numRuns: 25, endOnFailure: true });
  expect(Object.keys(seen).filter((source) => seen[source] < 5)).toEqual([]);
});

test("a shorter list that would take too long does not hide a longer one that can answer", async () => {
  await store.sql(`DELETE FROM "Job"`);
  const blocked = [5, 7].map((row) => ({ row, column: 5 }));
  // The plain list stores half as many boards, but tallies settle only one more row than it has.
  for (const input of [{ n: 10, blocked: blocked.slice(0, 1) }, { n: 10 }]) {
    await EVENTS.finish({ problem: parseProblem(input), kind: "BOARDS" });
  }
  const list = await startService(1e-5).listOf(parseProblem({ n: 10, blocked }));
  expect([list.total(), list.sourceJob.problemText]).toEqual([
    oracle({ n: 10, blocked }).length,
    "10;b=5.5",
  ]);
});

test("a list in hand keeps nothing that the cache has given up", async () => {
  await store.sql(`DELETE FROM "Job"`);
  const service = startService(1);
  const list = await service.listOf(parseProblem({ n: 9 }));
  const before = seen.work;
  await list.read(0, 5);
  expect(seen.work).toBe(before);
  notifications.emit("interrupted");
  expect(textOf(boardsOf(await list.read(0, 352), 9))).toBe(textOf(oracle({ n: 9 })));
  expect(seen.work).toBe(before + 1);
});

test("a download fails, and is not cut short, if a repair stores only half of its list", async () => {
  await store.sql(`DELETE FROM "Job"`);
  const problem = parseProblem({ n: 9 });
  const shard = { start: Uint8Array.of(0), scope: Uint8Array.of(9), weight: 1 };
  const plan = { mirrored: false, countScale: 1, shards: [shard] };
  const draft = { caller: OWNER, problem, kind: "BOARDS", plan, estimatedBytes: 1e5 };
  await createJob(store.database, draft, QUOTAS);
  await EVENTS.work(await withJob(draft));
  const list = await startService(1).listOf(problem);
  expect(await list.ranges(300, 352)).toHaveLength(1);

  await store.sql(`UPDATE "Job" SET "isDamaged" = true`);
  await EVENTS.repair(await withJob(draft));
  await EVENTS.work(await withJob(draft), 100);
  expect((await withJob(draft)).job).toMatchObject({ status: "COMPLETED", mirrored: true });
  await expect(list.ranges(300, 352)).rejects.toMatchObject({ code: "NOT_FOUND" });
});
