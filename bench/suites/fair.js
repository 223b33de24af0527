// One public caller sends all that its limits allow. What does that cost another caller?

import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../../test/support/client.js";
import { eventually } from "../../test/support/eventually.js";
import {
  constrainedPage,
  endlessProblem,
  hardAnalysis,
  LARGE_BODIES,
  widePages,
} from "../../test/support/heavy-requests.js";
import { median, ratio, timed } from "../measure.js";
import { repeat } from "../support/requests.js";
import { startSender } from "../support/sender.js";
import { megabytesOf, withPostgresAndRedis, withServer } from "../support/servers.js";

/** The defaults of a public server, behind a proxy so that a header can name each caller. */
const PUBLIC = { QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length", QUEENSIDE_PROXY_HOPS: "1" };
const PROBE_PAUSE_MS = 50;

const headersOf = (caller) => ({ "x-forwarded-for": `192.0.2.${caller}` });
const PAGE = "{ solutions(problem: { n: 8 }, first: 10) { nodes { rows } } }";

async function solveSmall({ server, other }) {
  const { id, status } = await other.solve({ n: 8 });
  if (status !== "COMPLETED") throw new Error("n=8 did not complete.");
  await server.remove(id);
}

async function post({ server, sender }, body) {
  const status = await sender.post({ url: `${server.url}/graphql`, headers: headersOf(1), body });
  if (status === 429) throw new Error("The heavy caller passed its rate.");
}

/** Starts an export and takes none of it for a while. Returns the time that its first bytes took. */
async function stallExport({ server, exportUrl }, index) {
  const start = performance.now();
  const headers = headersOf(index % 2 ? 1 : 3);
  const [response] = await once(http.get(exportUrl, { agent: false, headers }), "response");
  await once(response, "readable");
  const ms = performance.now() - start;
  await sleep(2_000);
  response.destroy();
  // The server has seen the reader leave by the time it has answered something else.
  await server.get("{ __typename }");
  return ms;
}

/**
 * `heavy` is one of the `count` requests, and may return its own time. `small` is the other
 * caller's, and throws if it is refused.
 */
const CASES = {
  analyze: {
    title: "80 hard analyze calls",
    count: 80,
    heavy: (scene) => post(scene, JSON.stringify(hardAnalysis())),
    small: ({ other }) => other.get("{ analyze(problem: { n: 8 }) { __typename } }"),
  },
  solutions: {
    title: "800 constrained solutions calls",
    count: 800,
    heavy: (scene, index) => post(scene, JSON.stringify(constrainedPage(index))),
    // A problem that is new each time, so that it needs one of the same threads.
    small: ({ other }, index) =>
      other.get("query ($p: ProblemInput!) { solutions(problem: $p) { totalCount } }", {
        p: {
          n: 7,
          blocked: [0, 1, 2].map((row) => ({ row, column: Math.floor(index / 7 ** row) % 7 })),
        },
      }),
  },
  jobs: {
    title: "20 endless jobs (heavy: one shard)",
    count: 20,
    async heavy({ server, heavy }, index) {
      const ask = () => heavy.trySolve({ problem: endlessProblem(index), goal: "COUNT" });
      // The other caller's job may hold the last place for a moment.
      const { id } = await eventually(async () => (await ask()).job);
      await Promise.race([server.ended(id).catch(() => {}), sleep(index < 20 ? 12_000 : 2_000)]);
      await server.remove(id);
      const total = (part) => server.metric(`queenside_shard_solve_seconds_${part}`);
      return (1000 * (await total("sum"))) / (await total("count"));
    },
    small: solveSmall,
  },
  pages: {
    title: "60 queries of 8,000 boards on one socket",
    count: 60,
    prepare: ({ server }) => server.solve({ n: 15 }),
    async heavy({ heavy }) {
      const { errors } = await heavy.send(widePages(15).query, {}, "ws");
      if (errors && errors[0].extensions.code !== "TIMED_OUT") throw new Error(errors[0].message);
    },
    small: ({ other }) => other.get("{ jobs(first: 1) { nodes { id } } }"),
  },
  ...Object.fromEntries(
    Object.entries(LARGE_BODIES).map(([name, make]) => [
      name,
      {
        title: `5 bodies of 8 MB: ${name}`,
        count: 5,
        // The default rate has room for these five, but not for the three that are timed first.
        env: { QUEENSIDE_REQUESTS_PER_MINUTE: "6000" },
        prepare: () => ({ body: Buffer.from(make()) }),
        heavy: (scene) => post(scene, scene.body),
        small: ({ other }) => other.get(PAGE),
      },
    ]),
  ),
  exports: {
    title: "8 stalled exports (heavy: one's first bytes)",
    count: 8,
    prepare: ({ server }) => server.solve({ n: 15 }, {}, "exportUrl"),
    heavy: stallExport,
    async small({ exportUrl }) {
      const response = await fetch(exportUrl, {
        headers: { ...headersOf(2), range: "bytes=0-99" },
      });
      if (response.status !== 206) throw new Error(await response.text());
      await response.text();
    },
  },
};

async function measure(server, { title, count, prepare, heavy, small }, report) {
  const [heavyClient, other] = [1, 2].map((id) => connect(server.url, { headers: headersOf(id) }));
  const scene = { server, heavy: heavyClient, other, sender: startSender() };
  Object.assign(scene, await prepare?.(scene));
  let probes = 0;
  const smallMs = () => timed(() => small(scene, probes++));
  let spare = count;
  async function heavyMs() {
    let own;
    const ms = await timed(async () => (own = await heavy(scene, spare++)));
    return typeof own === "number" ? own : ms;
  }
  const oneMs = median(await repeat(3, heavyMs));
  const idleMs = median(await repeat(5, smallMs));
  const oneMegabytes = megabytesOf(server, "VmHWM");

  let isOver = false;
  const flood = Promise.all(Array.from({ length: count }, (_, index) => heavy(scene, index)));
  flood.finally(() => (isOver = true)).catch(() => {});
  const waits = [];
  while (!isOver) {
    waits.push(Math.max((await smallMs()) - idleMs, 0));
    await sleep(PROBE_PAUSE_MS);
  }
  await flood;
  await Promise.all([heavyClient.close(), other.close(), scene.sender.stop()]);

  const say = (name, figure) => report({ measure: `${title}: ${name}`, ...figure, atMost: 2 });
  say("another's wait, median, to one", ratio(median(waits), oneMs));
  say(`another's wait, worst of ${waits.length}, to one`, ratio(Math.max(...waits), oneMs));
  say("peak memory, to that with one", ratio(megabytesOf(server, "VmHWM"), oneMegabytes, "MB"));
}

/** `names` are keys of CASES. */
export async function run({ report, names = Object.keys(CASES) }) {
  await withPostgresAndRedis(async (setup) => {
    for (const name of names) {
      const env = { ...PUBLIC, ...CASES[name].env };
      await withServer(setup, (server) => measure(server, CASES[name], report), { env });
    }
  });
}
