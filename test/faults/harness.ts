// What every fault test starts from and ends with.

import { jest } from "@jest/globals";
import { startPostgres } from "../support/services.js";
import { Fleet, startRedisWithPassword } from "./fleet.js";
import { hashOfExport, N12 } from "./known-boards.js";

export const RECOVERY_LIMIT_MS = 15_000;
export const QUEUES = ["Redis", "Postgres"];

/** Servers for one test file, and fleets on them that last for one test. */
export function useHarness() {
  jest.setTimeout(240_000);
  const cleanUps = [];
  const harness = {
    afterTest: (cleanUp) => void cleanUps.push(cleanUp),
    /** `queue` is one of QUEUES, or "embedded". */
    async fleet(queue, settings) {
      const { postgres, redis } = harness;
      const servers = { Redis: { postgres, redis }, Postgres: { postgres }, embedded: {} }[queue];
      const fleet = await Fleet.create(servers, settings);
      harness.afterTest(() => fleet.dispose());
      return fleet;
    },
  };
  beforeAll(async () => {
    [harness.postgres, harness.redis] = await Promise.all([
      startPostgres(),
      startRedisWithPassword(),
    ]);
  });
  afterEach(async () => {
    await Promise.all([harness.postgres.start(), harness.redis.start()]);
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
  afterAll(() => Promise.all([harness.postgres.dispose(), harness.redis.dispose()]));
  return harness;
}

export async function expectExactBoards(api, id, { sha256 } = N12) {
  expect(await api.ended(id)).toMatchObject({ status: "COMPLETED", error: null });
  expect(await hashOfExport(api.url, id)).toBe(sha256);
}

/** Resolves once the subscription is live. `last` is its final reply, or what it threw. */
export async function watch(api, id, transport) {
  const query = "subscription ($id: ID!) { jobProgress(id: $id) { status } }";
  const replies = api.subscribe(query, { id }, transport);
  let { value: reply } = await replies.next();
  async function drain() {
    for await (reply of replies);
    return reply.errors?.[0].extensions.code ?? reply.data.jobProgress.status;
  }
  return { last: drain().catch((error) => error) };
}
