// Whatever happens to a row, a read gives the right boards or an error.

import { OWNER } from "../../src/service/callers/caller.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { Random } from "../../src/engine/queens/random.js";
import { planJob, readChunk, solveShard } from "../../src/engine/solver/tasks.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { chunkAround, chunksBetween } from "../../src/service/store/chunks.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { DamagedJob, markDamaged } from "../../src/service/store/damage.js";
import { cancelJob } from "../../src/service/store/end-job.js";
import { findJob } from "../../src/service/store/read-jobs.js";
import { findDamagedJobs, MAX_REPAIRS, repairJob } from "../../src/service/store/repair-job.js";
import { readTallies } from "../../src/service/store/tallies.js";
import { QUOTAS, useStore } from "./store.js";

const store = useStore();
const random = new Random("damage");
const problem = plainProblem(13);
const HALF = 73_712 / 2;
/** A shard for each column of the first queen, up to the middle of the list. */
const starts = [[0], [1], [2], [3], [4], [5], [6], [6, 6]].map((start) => Uint8Array.from(start));
const shards = starts
  .slice(1)
  .map((scope, i) => ({ start: starts[i], scope, weight: 1 / 7, mirrored: true }));
const plan = { ...planJob(problem, "BOARDS"), shards };

const repair = (id) => repairJob(store.database, id, { plan, secondsLeft: null });
const EMPTIED = { isDamaged: true, scaledCount: 0n, readable: 0n, tallies: [], board: [] };

describe.each(["BOARDS", "INDEX"])("a job with %s storage", (kind) => {
  const results = shards.map((shard) => solveShard(problem, kind, shard));
  const commit = (jobId, i) =>
    commitShard(
      store.database,
      { jobId, shard: shards[i], result: results[i], seconds: 0 },
      QUOTAS,
    );

  async function jobAfter(order) {
    await store.sql(`DELETE FROM "Job"`);
    const terms = { caller: OWNER, estimatedBytes: 1e6 };
    const { id } = await createJob(store.database, { problem, kind, plan, ...terms }, QUOTAS);
    for (const i of order) await commit(id, i);
    return id;
  }

  async function solvedJob() {
    const id = await jobAfter(random.shuffled([...shards.keys()]));
    return { id, chunks: await chunksBetween(store.database, id, 0, HALF) };
  }

  async function expectDamage(id, read) {
    await store.sql(`UPDATE "Job" SET "isDamaged" = false`);
    const error = await read().catch((thrown) => thrown);
    expect(error).toBeInstanceOf(DamagedJob);
    expect(error.message).toContain(id);
    expect((await findJob(store.database, id)).isDamaged).toBe(true);
  }

  test.each([
    "data = set_bit(data, 5, 1 - get_bit(data, 5))",
    "data = substring(data FOR length(data) - 1)",
    "start = start || decode('00', 'hex')",
    `"firstIndex" = "firstIndex" # 1`,
    `"firstIndex" = NULL`,
    `"boardCount" = "boardCount" # 1`,
    "encoding = encoding # 3",
    "checksum = checksum # 1",
    "a lost row",
  ])("reports %s, in the first, last or any other chunk", async (change) => {
    for (const place of [0, 1 + random.below(5), -1]) {
      const { id, chunks } = await solvedJob();
      const chunk = chunks.at(place);
      const { firstIndex, start } = chunk;
      const damage = change.includes("=") ? `UPDATE "Chunk" SET ${change}` : `DELETE FROM "Chunk"`;
      await store.sql(`${damage} WHERE start = $1`, [start]);

      const { database } = store;
      await expectDamage(id, () => chunksBetween(database, id, 0, HALF));
      await expectDamage(id, () => chunksBetween(database, id, firstIndex + 5, firstIndex + 25));
      await expectDamage(id, () => chunkAround(database, id, readChunk(problem, chunk, 9, 10)));
      const sound = chunks.at(place === 0 ? -1 : 0);
      const page = await chunksBetween(database, id, sound.firstIndex, sound.firstIndex + 20);
      expect(page).toEqual([sound]);
    }
  });

  test("reports a chunk that was lost before it had its index", async () => {
    const id = await jobAfter([3]);
    await store.sql(`DELETE FROM "Chunk"`);
    for (const i of [0, 1, 2, 4, 5, 6]) await commit(id, i);
    await expectDamage(id, () => chunksBetween(store.database, id, 20_000, 20_020));
  });

  test.each([
    "parts = parts # 64",
    "parts = parts - 2, readable = readable - 1",
    "tallies[7] = tallies[7] # 1",
    `"partsPerSolution" = 0`,
    "mirrored = false",
    "progress = 0.5",
    "board = '{1}'",
    "n = 12",
    "problem = '12'",
    "kind = 'COUNT'",
    `"rowChecksum" = "rowChecksum" # 1`,
  ])("shows no results after %s in its own row", async (change) => {
    const { id } = await solvedJob();
    await store.sql(`UPDATE "Job" SET ${change}`);
    expect(await findJob(store.database, id)).toMatchObject({ ...EMPTIED, status: "QUEUED" });
    expect(await findDamagedJobs(store.database)).toEqual([id]);
  });

  test.each([
    `UPDATE "Job" SET parts = parts # 64`,
    `DELETE FROM "Shard" WHERE start = '\\x03'`,
    `DELETE FROM "Shard"`,
  ])("never completes after %s while it runs", async (damage) => {
    const id = await jobAfter([0, 1]);
    await store.sql(damage);
    for (const i of shards.keys()) expect(await commit(id, i)).not.toBe("COMPLETED");
    expect(await findDamagedJobs(store.database)).toEqual([id]);
    expect(await findJob(store.database, id)).toMatchObject(EMPTIED);
  });

  test("never completes with the result of a changed shard", async () => {
    const id = await jobAfter([0, 1, 2, 3, 4, 5]);
    const shard = { ...shards[6], scope: Uint8Array.of(6, 4) };
    await store.sql(`UPDATE "Shard" SET scope = $1`, [shard.scope]);
    const finished = { jobId: id, shard, result: solveShard(problem, kind, shard), seconds: 0 };
    expect(await commitShard(store.database, finished, QUOTAS)).toBe("QUEUED");
    expect(await findJob(store.database, id)).toMatchObject(EMPTIED);
  });

  if (kind === "BOARDS") {
    test("reports two changes to its chunks' tallies that cancel", async () => {
      const { id, chunks } = await solvedJob();
      const job = await findJob(store.database, id);
      expect(await readTallies(store.database, job)).toHaveLength(chunks.length);
      const change = `UPDATE "Chunk" SET tally = set_byte(tally, 160, get_byte(tally, 160) + $2)
        WHERE start = $1`;
      await store.sql(change, [chunks[2].start, 1]);
      await store.sql(change, [chunks[3].start, -1]);
      await expectDamage(id, () => readTallies(store.database, job));
    });
  }

  test("fails if damage keeps coming back, but not for damage of long ago", async () => {
    const { id } = await solvedJob();
    async function damageAndRepair(change = "") {
      await store.sql(`UPDATE "Job" SET "isDamaged" = true ${change}`);
      const { status } = await repair(id);
      for (const i of shards.keys()) await commit(id, i);
      return status;
    }
    for (let i = 0; i < MAX_REPAIRS; i++) expect(await damageAndRepair()).toBe("QUEUED");
    expect(await damageAndRepair(`, "finishedAt" = now() - interval '2 days'`)).toBe("QUEUED");
    for (let i = 1; i < MAX_REPAIRS; i++) expect(await damageAndRepair()).toBe("QUEUED");
    expect(await damageAndRepair()).toBe("FAILED");
    const error = expect.stringContaining("damaged again after 3 repairs");
    expect(await findJob(store.database, id)).toMatchObject({ error, scaledCount: 0n });
  });

  test("stays cancelled through a repair", async () => {
    const id = await jobAfter([0]);
    await cancelJob(store.database, id);
    await store.sql(`UPDATE "Job" SET parts = 1`);
    expect(await findJob(store.database, id)).toMatchObject({ ...EMPTIED, status: "CANCELLED" });
    expect(await repair(id)).toMatchObject({ status: "CANCELLED", isDamaged: false });
  });

  test("is repaired once, under its id, and a reader from before is told to wait", async () => {
    const { id, chunks } = await solvedJob();
    const { database } = store;
    const before = await findJob(database, id);
    await store.sql(`DELETE FROM "Chunk"`);
    await expectDamage(id, () => chunksBetween(database, id, 0, 20));

    expect(await repair(id)).toMatchObject({ status: "QUEUED", isDamaged: false, readable: 0n });
    await expect(chunksBetween(database, id, 0, 20)).rejects.toThrow("is being solved again");
    await markDamaged(database, before, "a slow reader has met the same damage");
    for (const i of shards.keys()) await commit(id, i).then(() => repair(id));
    expect(await chunksBetween(database, id, 0, HALF)).toEqual(chunks);
    const { status, scaledCount, tallies, storedBytes } = before;
    expect(await findJob(database, id)).toMatchObject({
      status,
      scaledCount,
      tallies,
      storedBytes,
    });
  });

  test("counts each shard once when all commit at once, and twice over", async () => {
    const { chunks } = await solvedJob();
    for (let round = 0; round < 5; round++) {
      const id = await jobAfter([]);
      const order = random.shuffled([...shards.keys(), ...shards.keys()]);
      const statuses = await Promise.all(order.map((i) => commit(id, i)));
      expect(statuses.filter(Boolean)).toHaveLength(shards.length);
      expect(statuses.filter((status) => status === "COMPLETED")).toHaveLength(1);
      expect(await chunksBetween(store.database, id, 0, HALF)).toEqual(chunks);
    }
  });
});

test("a job that is gone has no chunks, and no damage", async () => {
  expect(await chunksBetween(store.database, crypto.randomUUID(), 0, 20)).toEqual([]);
});
