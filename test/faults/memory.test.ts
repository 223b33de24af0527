// A count whose table does not fit is refused, or left to a worker with more memory.

import { useHarness } from "./harness.js";

const harness = useHarness();
const SMALL = { QUEENSIDE_MEMORY_MB: "256" };
const count = (api, n) => api.trySolve({ problem: { n }, goal: "COUNT" });

test("a figure too small to start with is refused, with the one that would do", async () => {
  const fleet = await harness.fleet("embedded", SMALL);
  await expect(fleet.server()).rejects.toThrow(/needs 4\d\d MB of memory, and has 256/);
});

test("a large count is refused with the figure that it needs", async () => {
  const server = await (await harness.fleet("embedded", { QUEENSIDE_MEMORY_MB: "512" })).server();
  const message = expect.stringMatching(/table of 400 MB.* QUEENSIDE_MEMORY_MB of 1,\d00/);
  expect((await count(server, 22)).userErrors).toMatchObject([{ code: "LIMIT_EXCEEDED", message }]);
  expect((await server.solve({ n: 17 }, { goal: "COUNT" })).solutionCount).toBe("95815104");
});

test("a small worker fails a count that no other can take, and else passes it on", async () => {
  const fleet = await harness.fleet("Postgres", { QUEENSIDE_MAX_ATTEMPTS: "1" });
  const api = await fleet.api();
  const { id } = (await count(api, 20)).job;
  await fleet.worker(SMALL);
  expect(await api.ended(id)).toMatchObject({
    status: "FAILED",
    error: expect.stringMatching(/table of 100 MB/),
  });

  // It has room for one table, and so counts on one of its two threads.
  await fleet.worker({ QUEENSIDE_MEMORY_MB: "340", QUEENSIDE_THREADS: "2" });
  await count(api, 20);
  expect(await api.until(id, ({ progress }) => progress > 0.01)).toMatchObject({
    status: "RUNNING",
  });
});
