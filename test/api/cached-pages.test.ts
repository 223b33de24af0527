import fc from "fast-check";
import { withDatabase } from "../support/database.js";
import { boardsOn, pagesOf, pagesOfJob } from "../support/pages.js";
import { startApi, useServer } from "../support/server.js";

const server = useServer();
let other;
// Only one process can open the embedded database.
beforeAll(async () => {
  other = server.env.DATABASE_URL ? await startApi(server.env, ["--no-worker"]) : server;
});
afterAll(() => server.env.DATABASE_URL && other.stop());

const problem = { n: 13 };

async function expectGone(reader, id, offset) {
  const hits = () => reader.metric('queenside_cache_reads_total{result="hit"}');
  const before = await hits();
  expect((await pagesOf(reader, problem)({ first: 1, offset })).job).toBeNull();
  expect(await hits()).toBe(before);
  expect(await reader.job(id)).toBeNull();
}

test("the cache's hits and misses are counted, and operations are not logged by default", async () => {
  const { id } = await server.solve(problem);
  for (let read = 0; read < 3; read++) await pagesOf(server, problem)({ first: 1 });
  const reads = (result) => server.metric(`queenside_cache_reads_total{result="${result}"}`);
  expect([await reads("miss"), await reads("hit")]).toEqual([1, 2]);
  expect(await server.metric("queenside_cache_bytes")).toBeGreaterThan(0);
  expect(server.logs.filter(({ fields }) => fields)).toEqual([]);
  await server.remove(id);
});

test("once deleteJob has answered, no process serves the job's boards from its cache", () =>
  fc.assert(
    fc.asyncProperty(fc.nat(73_711), fc.boolean(), async (offset, isSwapped) => {
      const [deleter, reader] = isSwapped ? [server, other] : [other, server];
      const { id } = await server.solve(problem);
      const page = await pagesOfJob(deleter, id)({ first: 1, offset });
      for (const process of [deleter, reader, reader]) {
        expect(boardsOn(await pagesOf(process, problem)({ first: 1, offset }))).toEqual(
          boardsOn(page),
        );
      }
      await deleter.remove(id);
      await Promise.all([reader, deleter].map((process) => expectGone(process, id, offset)));
    }),
    { seed: 51, numRuns: 10 },
  ));

(process.env.TEST_DATABASE_URL ? test : test.skip)(
  "nor does a process that missed the notification",
  () =>
    withDatabase(server.env, async ({ sql }) => {
      const { id } = await server.solve(problem);
      const dropConnections = () =>
        sql(`SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity
          WHERE datname = current_database() AND (query = '' OR query LIKE 'LISTEN%')`);
      expect((await dropConnections()).rowCount).toBeGreaterThan(1);
      for (let read = 0; read < 2; read++) await pagesOf(other, problem)({ first: 1 });
      await server.remove(id);
      await expectGone(other, id, 0);
    }),
);
