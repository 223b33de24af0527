import { openDatabase } from "./database.js";
import { N12, N13, N14 } from "./known-boards.js";
import { expectExactBoards, useHarness } from "./harness.js";

const harness = useHarness();
const JOBS = "{ jobs { edges { cursor node { id status solutionCount createdAt isMine } } } }";
const CHUNKS = `SELECT count(*)::int FROM "Chunk"`;

test("the move from the embedded database is all or nothing, and jobs carry on", async () => {
  const [source, target] = [await harness.fleet("embedded"), await harness.fleet("Redis")];
  const { QUEENSIDE_DATA_DIR } = source.env;
  const copy = (directory = QUEENSIDE_DATA_DIR) =>
    target.run(["copy-to-postgres", "--data-dir", directory]);
  expect(await copy(`${QUEENSIDE_DATA_DIR}/typo`)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("There is no embedded database in"),
  });

  let database = await openDatabase(source);
  const unfinished = await database.insertJob(N14);
  await database.sql(`UPDATE "Shard" SET "notBefore" = '3000-01-01' WHERE start = '\\x0603'`);
  await database.close();
  let server = await source.server();
  const finished = await server.solve(N12.problem);
  await server.until(unfinished.id, ({ progress }) => progress > 0.985);
  const jobs = await server.get(JOBS);
  expect((await copy()).stderr).toContain("in use by another process");
  await server.stop();

  database = await openDatabase(target);
  harness.afterTest(database.close);
  await database.sql(`ALTER TABLE "Chunk" ADD CONSTRAINT breaks CHECK (start < '\\x06')`);
  expect(await copy()).toMatchObject({ code: 1, stderr: expect.stringContaining("breaks") });
  expect(await database.sql(`SELECT FROM "Job"`)).toEqual([]);
  await database.sql(`ALTER TABLE "Chunk" DROP CONSTRAINT breaks`);

  const { code, stdout } = await copy();
  const [{ count }] = await database.sql(CHUNKS);
  expect([code, stdout]).toEqual([
    0,
    `Copied. Jobs: 2. Chunks of boards: ${count}. Unfinished shards: 1.\n`,
  ]);
  expect(await copy()).toMatchObject({ code: 2, stderr: expect.stringContaining("has jobs") });

  server = await target.server();
  expect(await server.get(JOBS)).toEqual(jobs);
  await database.sql(`UPDATE "Shard" SET "notBefore" = NULL`);
  await expectExactBoards(server, finished.id);
  await expectExactBoards(server, unfinished.id, N14);
  const newest = await server.solve(N13.problem);
  expect((await server.get(JOBS)).edges[0].node.id).toBe(newest.id);
});
