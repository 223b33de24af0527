// Whatever happens to a chunk's row, a read gives the right boards or an error.

import { OWNER } from "../../src/service/callers/caller.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { Random } from "../../src/engine/queens/random.js";
import { planJob, readChunk, solveShard } from "../../src/engine/solver/tasks.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { chunkAround, chunksBetween } from "../../src/service/store/chunks.js";
import { commitShard } from "../../src/service/store/commit-shard.js";
import { DamagedJob, repairJob } from "../../src/service/store/damage.js";
import { findJob } from "../../src/service/store/read-jobs.js";
import { QUOTAS, useStore } from "./store.js";

const store = useStore();
const random = new Random("damage");
const problem = plainProblem(13);
const HALF = 73_712 / 2;
/** A shard for each column of the first queen, up to the middle of the list. */
const starts = [[0], [1], [2], [3], [4], [5], [6], [6, 6]].map((start) => Uint8Array.from(start));
const shards = starts.slice(1).map((scope, i) => ({ start: starts[i], scope, weight: 1 / 7 }));
const plan = { ...planJob(problem, "BOARDS"), shards };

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

  test("is repaired once, under its id, and a reader from before is told to wait", async () => {
    const { id, chunks } = await solvedJob();
    const { database } = store;
    const before = await findJob(database, id);
    await store.sql(`DELETE FROM "Chunk"`);
    await expectDamage(id, () => chunksBetween(database, id, 0, 20));

    const repair = () => repairJob(database, id, { plan, secondsLeft: null }, QUOTAS);
    expect(await repair()).toMatchObject({ status: "QUEUED", isDamaged: false, readable: 0n });
    await expect(chunksBetween(database, id, 0, 20)).rejects.toThrow("is being solved again");
    for (const i of shards.keys()) await commit(id, i).then(repair);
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
