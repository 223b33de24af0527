import { eventually } from "../support/eventually.js";
import { openDatabase } from "./database.js";
import { Fleet } from "./fleet.js";
import { hashOfExport, N14 } from "./known-boards.js";
import { expectExactBoards, useHarness } from "./harness.js";

const harness = useHarness();
const PAGE = "{ solutions(problem: { n: 14 }, first: 20) { nodes { columns } } }";
const FLIP_A_BIT = `UPDATE "Chunk" SET data = set_bit(data, 9, 1 - get_bit(data, 9))`;
const FIRST_CHUNK = `WHERE "firstIndex" = 0`;

/** A server whose job of n=14 was damaged while no process ran. */
async function damagedServer(queue, storage, damage) {
  const fleet = await harness.fleet(queue);
  const first = await fleet.server();
  const { id } = await first.solve(N14.problem, { storage });
  const page = await first.get(PAGE);
  await first.stop();
  const database = await openDatabase(fleet);
  await database.sql(damage).finally(database.close);
  return { id, page, server: await fleet.server() };
}

const repairOf = (server, id) => server.logged(({ jobId, repairs }) => jobId === id && repairs);

test.each([
  ["embedded", "INDEX", `${FLIP_A_BIT} ${FIRST_CHUNK}`],
  ["Redis", "BOARDS", `DELETE FROM "Chunk" ${FIRST_CHUNK}`],
  ["Postgres", "BOARDS", `UPDATE "Job" SET parts = parts # 64`],
])("a read that meets damage starts the job's repair (%s, %s, %s)", async (...setUp) => {
  const { id, page, server } = await damagedServer(...setUp);
  await expect(hashOfExport(server.url, id)).rejects.toThrow(`job ${id} are damaged`);
  expect(await repairOf(server, id)).toMatchObject({ level: 50, status: "QUEUED" });
  await expectExactBoards(server, id, N14);
  expect(await server.get(PAGE)).toEqual(page);
  expect(await server.metric("queenside_damaged_jobs")).toBe(1);
});

test("damage deep in an export cuts it short, and a later try is whole", async () => {
  const damage = `${FLIP_A_BIT} WHERE "firstIndex" = (SELECT max("firstIndex") FROM "Chunk")`;
  const { id, server } = await damagedServer("Postgres", "BOARDS", damage);
  await expect(hashOfExport(server.url, id)).rejects.toThrow("terminated");
  await expectExactBoards(server, id, N14);
});

describe("beside a running server", () => {
  let fleet, server, database;
  beforeAll(async () => {
    fleet = await Fleet.create({ postgres: harness.postgres });
    server = await fleet.server();
    database = await openDatabase(fleet);
  });
  afterEach(() => database.sql(`DELETE FROM "Job"`));
  afterAll(() => database.close().then(() => fleet.dispose()));

  test.each([
    ["COUNT", "parts = parts * 2", "solutionCount"],
    ["ALL", "tallies[3] = tallies[3] + 1", "squareFrequency"],
    ["ONE", "board[1] = board[2]", "board { columns }"],
  ])("a job with the goal %s gives the same answer after %s", async (goal, change, field) => {
    const solve = () => server.solve({ n: 9 }, { goal }, `id status ${field}`);
    const before = await solve();
    await database.sql(`UPDATE "Job" SET ${change}`);
    expect(await solve()).toEqual(before);
  });

  test("damage that keeps coming back ends in FAILED, and solve starts afresh", async () => {
    await database.sql(`
      CREATE FUNCTION spoil() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN NEW.parts := NEW.parts + 2; RETURN NEW; END $$;
      CREATE TRIGGER spoil BEFORE UPDATE OF parts ON "Job" FOR EACH ROW
      WHEN (NEW.progress = 1) EXECUTE FUNCTION spoil()`);
    const solve = () => server.solve({ n: 8 }, {}, "status solutionCount error");
    const error = expect.stringContaining("damaged again");
    expect(await solve()).toEqual({ status: "FAILED", solutionCount: "0", error });
    await database.sql(`DROP TRIGGER spoil ON "Job"`);
    expect(await solve()).toEqual({ status: "COMPLETED", solutionCount: "92", error: null });
  });

  test("a job whose problem is damaged is deleted, and not solved as another", async () => {
    const { id } = await server.solve({ n: 8 });
    await database.sql(`UPDATE "Job" SET problem = '9'`);
    await eventually(async () => (await server.job(id)) === null);
    expect(await server.solve({ n: 8 })).toMatchObject({ solutionCount: "92" });
  });
});
