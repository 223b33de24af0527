// Whether database reads grow with the number of subscribers. Each guest has a socket and a job of its
// own. There is no worker: the jobs' progress is simulated, by an update and a notification.

import { setTimeout as sleep } from "node:timers/promises";
import { configFromUrl, Database } from "../../dist/service/store/database.js";
import { notify } from "../../dist/service/store/notifications.js";
import { connect } from "../../test/support/client.js";
import { eventually } from "../../test/support/eventually.js";
import { newGuestToken } from "../../test/support/tokens.js";
import { quantile, ratio } from "../measure.js";
import { repeat } from "../support/requests.js";
import { withPostgresAndRedis, withServer } from "../support/servers.js";

const [FEW, MANY] = [10, 1000];
const SUBSCRIBERS_PER_JOB = 10;
const SECONDS = 4;
/** In each tick, so many of the watched jobs make progress. */
const [TICK_MS, CHANGES_PER_TICK] = [50, 5];

const PROGRESS = "subscription ($id: ID!) { jobProgress(id: $id) { progress isMine } }";
const MINE = `subscription {
  jobList(filter: { mine: true }) { totalCount nodes { id progress isMine } }
}`;

async function createGuests(server) {
  let made = 0;
  return repeat(MANY, async () => {
    const bits = ++made;
    const squares = Array.from({ length: 10 }, (_, i) => ({
      row: i % 6,
      column: Math.floor(i / 6),
    }));
    const client = connect(server.url, { token: await newGuestToken(server) });
    const problem = { n: 6, blocked: squares.filter((_, bit) => bits & (1 << bit)) };
    return { client, id: (await client.start(problem, {}, "id")).id };
  });
}

async function readsPerSecond(server, work) {
  const reads = () => server.metric("queenside_subscription_reads_total");
  const [before, start] = [await reads(), performance.now()];
  await work();
  return ((await reads()) - before) / ((performance.now() - start) / 1000);
}

/** Gives each change a progress of its own, by which its events are known. */
function createProgress(database) {
  const sentAt = new Map();
  let turn = 0;
  async function tick(guests) {
    const ids = Array.from({ length: CHANGES_PER_TICK }, () => guests[turn++ % guests.length].id);
    const progress = turn / 2 ** 20;
    sentAt.set(progress, performance.now());
    await database.transaction(async (client) => {
      const data = { progress, revision: { increment: 1 } };
      await client.job.updateMany({ where: { id: { in: ids } }, data });
      await notify(client, "progressed", ...ids);
    });
  }
  return {
    lagOf: (progress) => performance.now() - sentAt.get(progress),
    async run(guests) {
      for (const end = performance.now() + 1000 * SECONDS; performance.now() < end;) {
        await Promise.all([tick(guests), sleep(TICK_MS)]);
      }
    },
  };
}

/** `subscribe` gives a guest's streams, and `progressIn` reads one of their events. */
async function watch({ server, progress }, guests, { subscribe, progressIn }) {
  const streams = [];
  for (let from = 0; from < guests.length; from += 100) {
    const opened = guests.slice(from, from + 100).flatMap(subscribe);
    await Promise.all(opened.map(async (stream) => progressIn((await stream.next()).value.data)));
    streams.push(...opened);
  }
  const lags = [];
  const listening = streams.map(async (stream) => {
    for await (const { data } of stream) lags.push(progress.lagOf(progressIn(data)));
  });
  const idle = await readsPerSecond(server, () => sleep(1000 * SECONDS));
  const busy = await readsPerSecond(server, () => progress.run(guests));
  await sleep(1000);
  await Promise.all([...streams.map((stream) => stream.return()), ...listening]);
  await eventually(async () => (await server.metric("queenside_subscribers")) === 0);
  if (lags.length === 0) throw new Error("No subscriber heard of a change.");
  return { idle, busy, lags, count: streams.length.toLocaleString("en") };
}

const CROWDS = {
  jobProgress: {
    subscribe: ({ client, id }) =>
      Array.from({ length: SUBSCRIBERS_PER_JOB }, () => client.subscribe(PROGRESS, { id })),
    progressIn: ({ jobProgress }) => jobProgress.progress,
  },
  "jobList with mine": {
    subscribe: ({ client }) => [client.subscribe(MINE)],
    progressIn: ({ jobList }) => jobList.nodes[0].progress,
  },
};

async function measure(server, database, report) {
  const guests = await createGuests(server);
  const stage = { server, progress: createProgress(database) };
  for (const [name, crowd] of Object.entries(CROWDS)) {
    const few = await watch(stage, guests.slice(0, FEW), crowd);
    const many = await watch(stage, guests, crowd);
    const subject = `${name}: reads for ${many.count} subscribers, to ${few.count}`;
    // A window holds only two sweeps or so, and one more or less is chance.
    report({ measure: `${subject}, idle`, ...ratio(many.idle, few.idle, "a second"), atMost: 1.5 });
    report({ measure: `${subject}, busy`, ...ratio(many.busy, few.busy, "a second"), atMost: 1.1 });
    report({
      measure: `${name}: p99 from a change to its event, among ${many.count}`,
      value: quantile(many.lags, 0.99),
      unit: " ms",
      atMost: 1000,
      detail: `${many.lags.length} events`,
    });
  }
  await Promise.all(guests.map(({ client }) => client.close()));
}

export function run({ report }) {
  async function withDatabase(server) {
    const database = new Database(configFromUrl(server.env.DATABASE_URL));
    await measure(server, database, report).finally(() => database.close());
  }
  return withPostgresAndRedis((setup) =>
    withServer(setup, withDatabase, { args: ["--no-worker"] }),
  );
}
