// Fairness and endurance.

import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../test/support/client.js";
import { startWorker } from "../../test/support/server.js";
import { interleaved, median, quantile, ratio } from "../measure.js";
import { holdSocket, pageMs, repeat, solveMs } from "../support/requests.js";
import {
  EMBEDDED,
  inBothSetups,
  megabytesOf,
  withPostgresAndRedis,
  withServer,
} from "../support/servers.js";

const LONG_JOBS = [
  [{ n: 17 }, { storage: "BOARDS" }],
  [{ n: 19 }, { storage: "INDEX" }],
  [{ n: 20 }, { storage: "INDEX" }],
];

const SCALING_JOBS = {
  "BOARDS of n=17": [{ n: 17 }, { storage: "BOARDS" }],
  "INDEX of n=17": [{ n: 17 }, { storage: "INDEX" }],
  "COUNT of n=19": [{ n: 19 }, { goal: "COUNT" }],
};

const COLLECT_ON_SIGNAL = [
  "--expose-gc",
  "--import",
  `data:text/javascript,process.on("SIGUSR2", () => { gc(); gc(); console.log('{"msg":"collected"}') })`,
];

async function histogramOf(server, histogram) {
  const [sum, count] = await Promise.all(
    ["sum", "count"].map((part) => server.metric(`queenside_${histogram}_seconds_${part}`)),
  );
  return { sum, count };
}

async function measureFairness(server, say) {
  const count = Number((await server.solve({ n: 15 })).solutionCount);
  const release = await holdSocket(server);
  const pages = () =>
    repeat(1000, () => pageMs(server, 15, Math.floor(Math.random() * (count - 100))));
  await pages();
  const idle = await pages();

  const before = await histogramOf(server, "shard_solve");
  const jobs = await Promise.all(LONG_JOBS.map(([problem, input]) => server.start(problem, input)));
  await Promise.all(jobs.map(({ id }) => server.until(id, ({ progress }) => progress > 0)));
  // Shards are timed before the pages start, since those slow them down.
  const small = await repeat(15, async () => {
    await sleep(Math.random() * 300);
    return solveMs(server, { n: 8 });
  });
  const after = await histogramOf(server, "shard_solve");
  const shardMs = (1000 * (after.sum - before.sum)) / (after.count - before.count - small.length);
  const busy = await pages();
  for (const { id } of jobs) {
    if ((await server.job(id)).status !== "RUNNING") throw new Error("A long job ended too soon.");
    await server.remove(id);
  }
  await release();
  say("n=8 among long jobs, median, to a shard", { ...ratio(median(small), shardMs), atMost: 2 });
  say("n=8 among long jobs, worst of 15, to a shard", {
    ...ratio(Math.max(...small), shardMs),
    atMost: 2,
  });
  say("p99 of a page among long jobs, to idle", {
    ...ratio(quantile(busy, 0.99), quantile(idle, 0.99)),
    atMost: 8,
  });
}

async function heapMegabytes(server) {
  const seen = server.logs.length;
  process.kill(server.pid, "SIGUSR2");
  await server.logged((entry, index) => index >= seen && entry.msg === "collected");
  return (await server.metric("nodejs_heap_size_used_bytes")) / 1e6;
}

/** Follows one job with `count` sockets. Returns the database reads a second made for them. */
async function crowd(server, count) {
  const reads = () => server.metric("queenside_subscription_reads_total");
  const clients = Array.from({ length: count }, () => connect(server.url));
  const [readsBefore, start] = [await reads(), performance.now()];
  const { id } = await server.start({ n: 17 }, { storage: "INDEX" });
  const ends = await Promise.all(clients.map((client) => client.ended(id)));
  const rate = ((await reads()) - readsBefore) / ((performance.now() - start) / 1000);
  await Promise.all(clients.map((client) => client.close()));
  await server.remove(id);
  return { rate, finals: ends.filter(({ status }) => status === "COMPLETED").length };
}

async function measureSubscribers(server, say) {
  // The first crowd compiles the code that the second then finds in the heap.
  await crowd(server, 200);
  const one = await crowd(server, 1);
  const before = await heapMegabytes(server);
  const many = await crowd(server, 1000);
  await sleep(500);
  say("Subscribers of 1,000 that got the final event", {
    value: many.finals,
    unit: "",
    atLeast: 1000,
  });
  say("Reads for 1,000 subscribers, to those for one", ratio(many.rate, one.rate, "a second"));
  say("Heap after they leave, to before", ratio(await heapMegabytes(server), before, "MB"));
}

function folderMegabytes(folder) {
  const sizeOf = (name) =>
    fs.statSync(path.join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return (
    fs.readdirSync(folder, { recursive: true }).reduce((sum, name) => sum + sizeOf(name), 0) / 1e6
  );
}

async function measureChurn(server, say) {
  const release = await holdSocket(server);
  const hundreds = await repeat(20, async () => ({
    ms: median(await repeat(100, () => solveMs(server, { n: 8 }))),
    disk: folderMegabytes(server.env.QUEENSIDE_DATA_DIR),
    memory: megabytesOf(server, "VmRSS"),
  }));
  await release();
  const peak = (field, from) =>
    Math.max(...hundreds.slice(from, from + 10).map((row) => row[field]));
  say("Last hundred of 2,000 small jobs, to the first", {
    ...ratio(hundreds[19].ms, hundreds[0].ms),
    atMost: 1,
  });
  say(
    "Directory in the second thousand, to the first",
    ratio(peak("disk", 10), peak("disk", 0), "MB"),
  );
  say(
    "Memory in the second thousand, to the first",
    ratio(peak("memory", 10), peak("memory", 0), "MB"),
  );
}

/** Runs `work` with an API that solves nothing itself, and `count` workers of one thread. */
function withWorkers(setup, count, work) {
  async function withApi(server) {
    const workers = await repeat(count, () => startWorker(server.env, ["--threads", "1"]));
    await work(server).finally(() => Promise.all(workers.map((worker) => worker.stop())));
  }
  return withServer(setup, withApi, { args: ["--no-worker"] });
}

async function measureScaling(withOne, withTwo, report) {
  for (const [name, job] of Object.entries(SCALING_JOBS)) {
    const measures = { one: () => solveMs(withOne, ...job), two: () => solveMs(withTwo, ...job) };
    // A new process spends its first seconds compiling, on the core that the second worker needs.
    await interleaved(2, measures);
    const { one, two } = await interleaved(5, measures);
    // One worker stores its boards on the idle core, and two have no such core.
    const atLeast = name.startsWith("BOARDS") ? 1.6 : 1.7;
    report({ measure: `Speed of two workers, to one, ${name}`, ...ratio(one, two), atLeast });
  }
}

export async function run({ report }) {
  const measureIn = (setup, measure, options) => {
    const say = (name, figure) => report({ measure: `${name} (${setup.name})`, ...figure });
    return withServer(setup, (server) => measure(server, say), options);
  };
  await inBothSetups((setup) => measureIn(setup, measureFairness));
  await measureIn(EMBEDDED, measureSubscribers, { nodeArgs: COLLECT_ON_SIGNAL });
  await measureIn(EMBEDDED, measureChurn);
  await withPostgresAndRedis((setup) =>
    withWorkers(setup, 1, (withOne) =>
      withWorkers(setup, 2, (withTwo) => measureScaling(withOne, withTwo, report)),
    ),
  );
}
