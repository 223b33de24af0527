// How callers share live jobs, tickets, stored bytes and solver time.

import { OWNER } from "../../src/service/callers/caller.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { createJob } from "../../src/service/store/admit-job.js";
import { dueShards } from "../../src/service/store/due-shards.js";
import { findBytes } from "../../src/service/store/make-room.js";
import { whyNoMoreTime } from "../../src/service/store/solver-time.js";
import { publicCaller, QUOTAS, useStore } from "./store.js";

const store = useStore();
beforeEach(() => store.sql(`DELETE FROM "Job"`));

const withPublic = (quota) => ({ ...QUOTAS, public: { ...QUOTAS.public, ...quota } });
let n = 100;

/** The sponsor "" is the admin. Null if the job is refused. */
function add(sponsor, quotas = QUOTAS, estimatedBytes = 0) {
  const shards = Array.from({ length: 10 }, (_, i) => ({
    start: Uint8Array.of(i),
    scope: Uint8Array.of(i + 1),
    weight: 0.1,
  }));
  const plan = { mirrored: false, countScale: 1, shards };
  const terms = { caller: sponsor ? publicCaller(sponsor) : OWNER, estimatedBytes };
  const draft = { problem: plainProblem(n++), kind: "COUNT", plan, ...terms };
  return createJob(store.database, draft, quotas).catch((error) => {
    if (error.code !== "LIMIT_EXCEEDED") throw error;
    return null;
  });
}

async function fill(sponsor, quotas, bytes) {
  let count = 0;
  while (await add(sponsor, quotas, bytes)) count++;
  return count;
}

describe("live jobs", () => {
  test("a lone caller may have them all, and later ones still get an equal part", async () => {
    const counts = [];
    for (const sponsor of "abcdefg") counts.push(await fill(sponsor, withPublic({ liveJobs: 6 })));
    expect(counts).toEqual([6, 3, 2, 1, 1, 1, 1]);
  });

  test("the server's limit stops the public, and leaves the admin half", async () => {
    const quotas = { ...QUOTAS, total: { ...QUOTAS.total, liveJobs: 4 } };
    const counts = [await fill("a", quotas), await fill("b", quotas), await fill("", quotas)];
    expect(counts).toEqual([4, 0, 2]);
  });

  test("a limit of none admits none", async () => {
    expect(await add("a", withPublic({ liveJobs: 0 }))).toBeNull();
  });
});

test("callers get equal numbers of tickets, and only a lone job goes to the front", async () => {
  for (let count = 0; count < 12; count++) await add("heavy");
  const due = () => dueShards(store.database, { limit: 8, window: 8, newJobIds: [] });
  expect((await due()).map(({ opensJob }) => opensJob)).toEqual(Array(8).fill(false));

  const { id } = await add("light");
  const light = (await due()).filter(({ jobId }) => jobId === id);
  expect(light.map(({ opensJob }) => opensJob)).toEqual([true, false, false, false]);
});

describe("stored bytes", () => {
  const quotas = withPublic({ bytes: 1e6 });
  const TENTH = 95_000;

  async function finished(sponsor) {
    const { id } = await add(sponsor, quotas, TENTH);
    await store.sql(
      `UPDATE "Job" SET status = 'COMPLETED', "finishedAt" = now(), "storedBytes" = "reservedBytes"
       WHERE id = $1`,
      [id],
    );
  }
  const sponsors = async () =>
    (
      await store.sql(
        `SELECT requester FROM "Job" JOIN "JobRequest" ON "jobId" = id ORDER BY serial`,
      )
    )
      .map((job) => job.requester)
      .join("");

  test("a caller beyond its share evicts its own jobs", async () => {
    for (const sponsor of "abcdefghij" + "z".repeat(12)) await finished(sponsor);
    expect(await sponsors()).toBe("efghijzzzz");
  });

  test("live jobs take a share of others' room at most", async () => {
    for (const sponsor of "abcdefghij") await finished(sponsor);
    expect(await fill("z", quotas, TENTH)).toBe(2);
    expect(await sponsors()).toBe("cdefghijzz");
  });

  test("a job that outgrows its estimate and its share evicts nobody else's", async () => {
    for (const sponsor of "abcdefghi") await finished(sponsor);
    const size = { storedBytes: 600_000n, reservedBytes: 600_000n, progress: 0.9 };
    const job = { ...(await add("z", quotas)), ...size };
    const refusal = await store.database.transaction((client) => findBytes(client, quotas, job));
    expect(refusal.message).toMatch(/public's limit of 1,000,000 stored bytes/);
    expect(await sponsors()).toBe("abcdefghiz");
  });

  test("nor does one that is still small, if its pace shows that it cannot fit", async () => {
    for (const sponsor of "a".repeat(10)) await finished(sponsor);
    const job = { ...(await add("z", quotas)), storedBytes: 200_000n, reservedBytes: 200_000n };
    const grow = (progress) =>
      store.database.transaction((client) => findBytes(client, quotas, { ...job, progress }));
    expect(await grow(1e-9)).toMatchObject({ code: "LIMIT_EXCEEDED" });
    expect(await sponsors()).toBe("aaaaaaaaaaz");
    expect(await grow(0.5)).toBeNull();
    expect(await sponsors()).toBe("aaaaaaaaz");
  });

  test("a failed job goes before any that has an answer", async () => {
    for (const sponsor of "abcdefghij") await finished(sponsor);
    await store.sql(
      `UPDATE "Job" SET status = 'FAILED' FROM "JobRequest" WHERE "jobId" = id AND requester = 'j'`,
    );
    await finished("z");
    expect(await sponsors()).toBe("abcdefghiz");
  });

  test("one caller's live jobs may hold them all, and a newcomer still gets in", async () => {
    expect([await fill("z", quotas, TENTH), await fill("a", quotas, TENTH)]).toEqual([10, 1]);
  });
});

test.each([
  [1, 1e-14, /first 1.0 s it would need more than a century/],
  [1, 1e-5, null],
  [12, 1e-5, /need 14 days,/],
  [60, 0.1, /need 9 min,/],
  [60, 0.3, null],
  [5, 0, null],
  [120, 0.9, /used up the 120 s/],
])("after %d s, at a progress of %d, a job's verdict is %s", (spent, progress, words) => {
  const verdict = whyNoMoreTime({ kind: "COUNT", progress, secondsLeft: 120 - spent });
  expect(verdict).toEqual(words && expect.stringMatching(words));
});
