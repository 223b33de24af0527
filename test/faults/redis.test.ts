import { eventually } from "../support/eventually.js";
import { heldFleet } from "./inside.js";
import { N12, N13 } from "./known-boards.js";
import { startRelay } from "./relay.js";
import { expectExactBoards, useStage, watch } from "./stage.js";

const stage = useStage();
const isQueue = (state, process) => async () => (await process.readiness()).queue === state;

test("flushed, with one job running and one queued", async () => {
  const { id, api, openGate } = await heldFleet(stage, "Redis");
  const queued = await api.start(N13.problem);
  await eventually(async () => (await stage.redis.command("KEYS", "*")).includes(queued.id));
  expect(await stage.redis.command("FLUSHALL")).toBe("OK\n");
  await openGate();
  await expectExactBoards(api, id);
  await expectExactBoards(api, queued.id, N13);
});

test.each(["stop", "kill"])("restarted after a %s, in the middle of a job", async (end) => {
  const { id, api, openGate } = await heldFleet(stage, "Redis");
  const { last } = await watch(api, id);
  await stage.redis[end]();
  await openGate();
  await stage.redis.start();
  expect(await last).toBe("COMPLETED");
  await expectExactBoards(api, id);
});

test("down for longer than a lock: solve and reads answer, and jobs wait for it", async () => {
  const { id, api, worker, openGate } = await heldFleet(stage, "Redis");
  await stage.redis.kill();
  await openGate();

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

  await stage.redis.start();
  await expectExactBoards(api, id);
  await expectExactBoards(api, waiting.id, N13);
  await eventually(isQueue("up", worker));
});

test("down while the processes start", async () => {
  const fleet = await stage.fleet("Redis");
  await stage.redis.stop();
  const server = await fleet.server();
  const { id } = await server.start(N12.problem);
  await stage.redis.start();
  await expectExactBoards(server, id);
});

test("lost on the network, with its connections left open", async () => {
  const fleet = await stage.fleet("Redis");
  const relay = await startRelay(fleet.env.REDIS_URL);
  stage.afterTest(relay.close);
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
  const fleet = await stage.fleet("Redis");
  const setMemory = (bytes) => stage.redis.command("CONFIG", "SET", "maxmemory", bytes);
  stage.afterTest(() => setMemory(0));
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
  const fleet = await stage.fleet("Redis");
  const worker = await fleet.worker({ REDIS_URL: fleet.env.REDIS_URL.replace("@", "-not@") });
  await worker.logged(({ err }) => err?.message.includes("WRONGPASS"));
  expect(await worker.readiness()).toMatchObject({ code: 503, queue: "down" });
});

test("a start warns where Redis may evict, and only there", async () => {
  const fleet = await stage.fleet("Redis");
  const isWarning = ({ msg }) => msg.startsWith("Redis may evict");
  const calm = await fleet.server();
  await calm.solve(N12.problem);
  expect(calm.logs.filter(isWarning)).toEqual([]);

  await stage.redis.command("CONFIG", "SET", "maxmemory-policy", "allkeys-lru");
  stage.afterTest(() => stage.redis.command("CONFIG", "SET", "maxmemory-policy", "noeviction"));
  const warned = await fleet.worker();
  expect((await warned.logged(isWarning)).msg).toMatch(/noeviction, not allkeys-lru/);
  expect((await warned.stop()).stderr).toBe("");
});
