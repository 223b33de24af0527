// The decision alone. shares.test.ts and eviction.test.ts carry it out in a database.

import { decideRoom, NoSpace } from "../../src/service/store/quota.js";

const MB = 1e6;
/** One public caller's share of bytes is 25 MB. */
const QUOTAS = {
  total: { liveJobs: 20, bytes: 200 * MB },
  public: { liveJobs: 6, bytes: 100 * MB },
};
const IDLE = {
  liveJobs: 0,
  bytes: 0,
  publicLiveJobs: 0,
  publicBytes: 0,
  ownLiveJobs: 0,
  ownLiveBytes: 0,
  otherSponsors: 0,
};
const PUBLIC = { id: "job", isPublic: true, sponsor: "ann", reservedBytes: 10 * MB };
const ADMIN = { id: "job", isPublic: false, reservedBytes: 10 * MB };

const decide = (job, usage, becomesLive = true, quotas = QUOTAS) =>
  decideRoom(quotas, { ...IDLE, ...usage }, job, becomesLive);
const ADMITTED = { eviction: null, refusal: null };

describe("a place among the live jobs", () => {
  const PUBLIC_FULL = { liveJobs: 6, publicLiveJobs: 6, otherSponsors: 1 };

  test.each([
    ["a lone caller, up to the limit", PUBLIC, { publicLiveJobs: 5, ownLiveJobs: 5 }],
    ["a newcomer, past the public's limit", PUBLIC, PUBLIC_FULL],
    ["a caller below an equal part", PUBLIC, { ...PUBLIC_FULL, ownLiveJobs: 2 }],
    ["the admin, below half of a full server", ADMIN, { liveJobs: 20, ownLiveJobs: 9 }],
  ])("is given to %s", (_, job, usage) => {
    expect(decide(job, usage)).toEqual(ADMITTED);
  });

  test.each([
    [
      "a caller with an equal part",
      PUBLIC,
      { ...PUBLIC_FULL, ownLiveJobs: 3 },
      /public's limit of 6 .*started 3/,
    ],
    [
      "a newcomer to a full server",
      PUBLIC,
      { liveJobs: 20 },
      /server's limit of 20 live jobs is reached\./,
    ],
    ["the admin, with half of a full server", ADMIN, { liveJobs: 20, ownLiveJobs: 10 }, /server's/],
  ])("is refused to %s, who evicts nothing", (_, job, usage, words) => {
    const { eviction, refusal } = decide(job, { ...usage, bytes: 200 * MB });
    expect([eviction, refusal.message]).toEqual([null, expect.stringMatching(words)]);
  });

  test("is owed to nobody where the limit is 0, and not needed by a job that is never live", () => {
    const closed = { ...QUOTAS, public: { ...QUOTAS.public, liveJobs: 0 } };
    expect(decide(PUBLIC, {}, true, closed).refusal.code).toBe("LIMIT_EXCEEDED");
    expect(decide(PUBLIC, {}, false, closed)).toEqual(ADMITTED);
  });
});

describe("bytes", () => {
  const FULL = { bytes: 100 * MB, publicBytes: 100 * MB };
  const BUSY = { ...FULL, ownLiveJobs: 1, ownLiveBytes: 20 * MB };
  const outgrown = (progress) => ({ ...PUBLIC, storedBytes: BigInt(10 * MB), progress });

  test("that fit exactly cost nobody anything, nor do the admin's beside a full public", () => {
    expect(decide(PUBLIC, { bytes: 190 * MB, publicBytes: 90 * MB })).toEqual(ADMITTED);
    expect(decide(ADMIN, FULL)).toEqual(ADMITTED);
  });

  test.each([
    ["a first job within its share", PUBLIC, FULL, "any", null],
    ["a first job of any size", { ...PUBLIC, reservedBytes: 90 * MB }, FULL, "any", "public's"],
    [
      "a second job within the share",
      PUBLIC,
      { ...BUSY, ownLiveBytes: 15 * MB },
      "any",
      "public's",
    ],
    ["a second job beyond it", PUBLIC, BUSY, "beyond share", "public's"],
    ["a job that is heading beyond its share", outgrown(0.2), FULL, "beyond share", "public's"],
    ["a job that is heading beyond the quota", outgrown(0.05), FULL, "own", "public's"],
    ["a first job on a full server", PUBLIC, { bytes: 200 * MB }, "any", "server's"],
    ["the admin's job on a full server", ADMIN, { ...BUSY, bytes: 200 * MB }, "any", "server's"],
  ])("for %s", (_, job, usage, reach, limit) => {
    const { eviction, refusal } = decide(job, usage);
    expect(eviction).toMatchObject({ reach, bytes: job.reservedBytes, share: 25 * MB });
    expect(refusal).toEqual(limit && expect.any(NoSpace));
    if (limit) expect(refusal.message).toContain(`the ${limit} limit`);
  });
});
