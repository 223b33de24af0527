import { eventually } from "../support/eventually.js";
import { pausedFleet } from "./database.js";
import { N12, N13 } from "./known-boards.js";
import { startRelay } from "./relay.js";
import { expectExactBoards, useHarness, watch } from "./harness.js";

const harness = useHarness();
const isQueue = (state, process) => async () => (await process.readiness()).queue === state;

test("flushed, with one job running and one queued", async () => {
  const { id, api, resume } = await pausedFleet(harness, "Redis");
  const queued = await api.start(N13.problem);
  await eventually(async () => (await harness.redis.command("KEYS", "*")).includes(queued.id));
  expect(await harness.redis.command("FLUSHALL")).toBe("OK\n");
  await resume();
  await expectExactBoards(api, id);
  await expectExactBoards(api, queued.id, N13);
});

test.each(["stop", "kill"])("restarted after a %s, in the middle of a job", async (end) => {
  const { id, api, resume } = await pausedFleet(harness, "Redis");
  const { last } = await watch(api, id);
  await harness.redis[end]();
  await resume();
  await harness.redis.start();
  expect(await last).toBe("COMPLETED");
  await expectExactBoards(api, id);
});

test("down for longer than a lock: solve and reads answer, and jobs wait for it", async () => {
  const { id, api, worker, resume } = await pausedFleet(harness, "Redis");
  await harness.redis.kill();
  await resume();

  const waiting = await api.start(N13.problem);
  expect(await api.get("{ solutions(problem: { n: 8 }) { totalCount } }")).toEqual({
    totalCount: "92",
  });
  expect(await api.readiness()).toMatchObject({ code: 200, queue: "down" });
  expect(await worker.readiness()).toMatchObject({ code: 503, database: "up", queue: "down" });
  await worker.logged(({ msg }) => msg === "The queue is not available");
  // The length of the outage, and not a wait for anything.
  await new Promise((resolve) => setTimeout(resolve, 8_000));
  expect(await api.job(waiting.id)).toMatchObject({ status: "QUEUED" });

  await harness.redis.start();
  await expectExactBoards(api, id);
  await expectExactBoards(api, waiting.id, N13);
  await eventually(isQueue("up", worker));
});

test("down while the processes start", async () => {
  const fleet = await harness.fleet("Redis");
  await harness.redis.stop();
  const server = await fleet.server();
  const { id } = await server.start(N12.problem);
  await harness.redis.start();
  await expectExactBoards(server, id);
});

test("lost on the network, with its connections left open", async () => {
  const fleet = await harness.fleet("Redis");
  const relay = await startRelay(fleet.env.REDIS_URL);
  harness.afterTest(relay.close);
  const server = await fleet.server({ REDIS_URL: relay.url });
  await expectExactBoards(server, (await server.start(N12.problem)).id);

  relay.silence();
  const { id } = await server.start(N13.problem);
  await eventually(isQueue("down", server));
  relay.mend();
  await eventually(isQueue("up", server));
  await expectExactBoards(server, id, N13);
});

test("out of memory: /readyz says so, and jobs wait for room", async () => {
  const fleet = await harness.fleet("Redis");
  const setMemory = (bytes) => harness.redis.command("CONFIG", "SET", "maxmemory", bytes);
  harness.afterTest(() => setMemory(0));
  const server = await fleet.server();
  await setMemory(1);
  const { id } = await server.start(N12.problem);
  await server.logged(({ err }) => err?.message.includes("OOM"));
  await eventually(isQueue("down", server));
  await setMemory(0);
  await expectExactBoards(server, id);
  await eventually(isQueue("up", server));
});

test("a wrong password is reported, and not repeated", async () => {
  const fleet = await harness.fleet("Redis");
  const worker = await fleet.worker({ REDIS_URL: fleet.env.REDIS_URL.replace("@", "-not@") });
  await worker.logged(({ err }) => err?.message.includes("WRONGPASS"));
  expect(await worker.readiness()).toMatchObject({ code: 503, queue: "down" });
});

test("a job whose wait list was evicted is sent afresh, with no word outside the log", async () => {
  const { redis } = harness;
  await redis.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
  harness.afterTest(() => redis.command("CONFIG", "SET", "maxmemory-policy", "noeviction"));
  const fleet = await harness.fleet("Redis");
  const api = await fleet.api();
  const { id } = await api.start({ n: 8 });
  const waitList = `${fleet.env.QUEENSIDE_REDIS_PREFIX}:shards:wait`;
  await eventually(async () => (await redis.command("DEL", waitList)) === "1\n");
  const worker = await fleet.worker();
  expect(await api.ended(id)).toMatchObject({ status: "COMPLETED", solutionCount: "92" });
  expect((await worker.stop()).stderr).toBe("");
}, 60_000);
