import { once } from "node:events";
import net from "node:net";
import { createServer } from "node:tls";
import { N12, N13 } from "../faults/known-boards.js";
import { eventually } from "../support/eventually.js";
import { startRedisPair } from "../support/proxies.js";
import { freePort, HOST, startRedis } from "../support/services.js";
import { createCertificates, expectToSolve, useSite } from "./site.js";

const site = useSite();
const { authority, cert, key } = createCertificates();
const envWith = async (REDIS_URL, rest) => ({
  DATABASE_URL: await site.database(),
  REDIS_URL,
  ...rest,
});

test("failovers that leave connections open", async () => {
  const redis = await site.using(startRedisPair());
  const env = await envWith(redis.url);
  const api = await site.start(env, ["serve", "--no-worker"]);
  const worker = await site.start(env, ["worker"]);
  for (const known of [N13, N12]) {
    await redis.failOver();
    await expectToSolve(api, known);
    await eventually(async () => (await worker.readiness()).code === 200);
  }
});

test("a replica is reported, and used once it is the primary", async () => {
  const [primary, replica] = [await site.using(startRedis()), await site.using(startRedis())];
  await replica.command("REPLICAOF", HOST, primary.port);
  const server = await site.start(await envWith(replica.url));
  await server.logged(({ err }) => err?.message.includes("READONLY"));
  expect(await server.readiness()).toMatchObject({ queue: "down" });
  await replica.command("REPLICAOF", "NO", "ONE");
  await expectToSolve(server);
});

test("rediss:// sends the host's name, by which a hosted Redis picks its certificate", async () => {
  const redis = await site.using(startRedis());
  const names = new Set();
  const front = createServer({ cert, key }, (socket) => {
    names.add(socket.servername);
    const upstream = net.connect(redis.port, HOST).on("error", () => socket.destroy());
    socket
      .on("error", () => upstream.destroy())
      .pipe(upstream)
      .pipe(socket);
  });
  await once(front.listen(0, HOST), "listening");
  site.afterTest(() => front.close());
  const url = `rediss://localhost:${front.address().port}`;
  await expectToSolve(await site.start(await envWith(url, { NODE_EXTRA_CA_CERTS: authority })));
  expect([...names]).toEqual(["localhost"]);
});

test("cluster mode is refused with a remedy, which works for one shard", async () => {
  const settings = ["--cluster-enabled", "yes", "--cluster-port", await freePort()];
  const redis = await site.using(startRedis({ settings }));
  await redis.command("CLUSTER", "ADDSLOTSRANGE", 0, 16383);
  await eventually(async () => /cluster_state:ok/.test(await redis.command("CLUSTER", "INFO")));
  const env = await envWith(redis.url);
  const [, prefix] = /cluster mode.*QUEENSIDE_REDIS_PREFIX=(\S+),/.exec(await site.refusal(env));
  await expectToSolve(await site.start({ ...env, QUEENSIDE_REDIS_PREFIX: prefix }));
});
