// Pages of n=16 on Postgres, beside the server in bench/peer.

import { once } from "node:events";
import http from "node:http";
import { buffer } from "node:stream/consumers";
import { isDeepStrictEqual } from "node:util";
import { startApi } from "../../test/support/server.js";
import { interleaved, ratio, timed } from "../measure.js";
import { withPeer } from "../support/peer.js";
import { withPostgresAndRedis, withServer } from "../support/servers.js";

const queryFor = (selection) => `query Page($first: Int!, $offset: BigInt!) {
  solutions(problem: { n: 16 }, first: $first, offset: $offset) { totalCount ${selection} }
}`;
const nodesQuery = (field) => queryFor(`pageInfo { hasNextPage endCursor } nodes { ${field} }`);
const APOLLO_QUERY = queryFor(`
  pageInfo { hasNextPage endCursor __typename }
  edges { cursor node { rows __typename } __typename } __typename`);

const PAGES = [
  { name: "100 × rows", first: 100, query: nodesQuery("rows") },
  { name: "1,000 × rows", first: 1000, query: nodesQuery("rows") },
  { name: "1,000 × columns", first: 1000, query: nodesQuery("columns") },
];
const APOLLO_PAGES = [
  { name: "100 as Apollo Client asks", first: 100, query: APOLLO_QUERY },
  { name: "1,000 as Apollo Client asks", first: 1000, query: APOLLO_QUERY },
];
const CLIENTS = 16;

const agent = new http.Agent({ keepAlive: true });

async function post(url, { query, first }, offset, headers) {
  const request = http.request(`${url}/graphql`, {
    agent,
    method: "POST",
    headers: { "content-type": "application/json", ...headers },
  });
  request.end(JSON.stringify({ query, variables: { first, offset: String(offset) } }));
  return (await once(request, "response"))[0];
}

/** Takes the whole reply, and does not parse it. */
async function fetchPage(url, page, offset) {
  const response = await post(url, page, offset);
  let length = 0;
  await once(
    response.on("data", (bytes) => (length += bytes.length)),
    "end",
  );
  if (length < 40 * page.first) throw new Error(`${url} sent only ${length} bytes.`);
}

async function checkSameBoards(urls, page, offset) {
  const [ours, theirs] = await Promise.all(
    urls.map(async (url) => {
      const { solutions } = JSON.parse(await buffer(await post(url, page, offset))).data;
      return solutions.nodes ?? solutions.edges.map(({ node }) => node);
    }),
  );
  if (!isDeepStrictEqual(ours, theirs)) throw new Error(`The servers differ on ${page.name}.`);
}

async function requestsPerSecond(url, page, anyOffset) {
  const start = performance.now();
  let requests = 0;
  const client = async () => {
    for (; performance.now() < start + 1000; requests++) await fetchPage(url, page, anyOffset());
  };
  await Promise.all(Array.from({ length: CLIENTS }, client));
  return (1000 * requests) / (performance.now() - start);
}

export async function comparePages({ warm, cold, peer, total, report }) {
  const anyOffset = () => Math.floor(Math.random() * (total - 1000));

  async function compare(url, page, label, atMost) {
    await checkSameBoards([url, peer], page, anyOffset());
    const measures = {
      ours: () => timed(() => fetchPage(url, page, anyOffset())),
      theirs: () => timed(() => fetchPage(peer, page, anyOffset())),
    };
    const rounds = page.first === 100 ? 2000 : 400;
    await interleaved(rounds, measures);
    const { ours, theirs } = await interleaved(rounds, measures);
    report({ measure: `${page.name}${label}, to the peer`, ...ratio(ours, theirs), atMost });
  }

  for (let offset = 0; offset < total / 2; offset += 2000) await fetchPage(warm, PAGES[0], offset);
  for (const page of PAGES) await compare(warm, page, "", 0.75);
  for (const page of APOLLO_PAGES) await compare(warm, page, "", 1);
  for (const page of PAGES) await compare(cold, page, " with no chunk cached", 1);
  for (const page of PAGES) {
    const { ours, theirs } = await interleaved(3, {
      ours: () => requestsPerSecond(warm, page, anyOffset),
      theirs: () => requestsPerSecond(peer, page, anyOffset),
    });
    const measure = `${page.name}: requests a second for ${CLIENTS} clients, to the peer's`;
    report({ measure, ...ratio(ours, theirs, "/s"), atLeast: 1 });
  }

  const bytesOf = async (encoding) =>
    (await buffer(await post(warm, PAGES[1], total / 4, { "accept-encoding": encoding }))).length;
  const sizes = ratio((await bytesOf("br")) / 1000, (await bytesOf("identity")) / 1000, "kB");
  report({ measure: `${PAGES[1].name} in Brotli, to its plain size`, ...sizes });
}

export const run = ({ report }) =>
  withPostgresAndRedis((setup) =>
    withServer(setup, async (server) => {
      const job = await server.solve({ n: 16 }, {}, "solutionCount exportUrl(format: CSV)");
      const cold = await startApi({ ...server.env, QUEENSIDE_CACHE_MB: "0" }, ["--no-worker"]);
      const total = Number(job.solutionCount);
      await withPeer(setup.databaseUrl, job.exportUrl, (peer) =>
        comparePages({ warm: server.url, cold: cold.url, peer, total, report }),
      ).finally(cold.stop);
    }),
  );
