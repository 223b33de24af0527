// The recipes of docs/caching.md: Apollo Client's persisted queries, through nginx's cache.

import fs from "node:fs";
import { gql } from "@apollo/client";
import { useRecipes } from "../clients/recipes.js";
import { connect } from "../support/client.js";
import { startNginx } from "../support/proxies.js";
import { useServer } from "../support/server.js";
import { freePort } from "../support/services.js";
import { JWT_SECRET, signJwt } from "../support/tokens.js";

const ORIGINS = ["https://one.example", "https://two.example"];
const server = useServer({
  QUEENSIDE_ADMIN_TOKEN: "the-token-behind-the-proxy",
  QUEENSIDE_JWT_SECRET: JWT_SECRET,
  QUEENSIDE_CORS_ORIGINS: ORIGINS.join(),
  QUEENSIDE_PROXY_HOPS: "1",
  QUEENSIDE_PUBLIC_MAX_N: "16",
});
const recipes = useRecipes(server, "docs/caching.md");

const blocksOf = (page) =>
  Array.from(fs.readFileSync(page, "utf8").matchAll(/```nginx\n([^]*?)```/g), ([, block]) => block);

let nginx, url;
beforeAll(async () => {
  const [cachePath, location] = blocksOf("docs/caching.md");
  const locations = blocksOf("docs/operations.md")[0] + location;
  const port = await freePort();
  url = `http://127.0.0.1:${port}/queens`;
  nginx = await startNginx(
    port,
    locations.replaceAll("http://127.0.0.1:4000", server.url),
    cachePath.replace("/var/cache/queenside", "cache"),
  );
});
afterAll(() => nginx.dispose());

const tokenOf = (sub) => signJwt({ sub, exp: Math.floor(Date.now() / 1000) + 600 });

/** Sends a query as this user, from this page. Gives its data, and the last response to it. */
async function ask(user, query, { origin = ORIGINS[0], headers } = {}) {
  const { createCachedClient } = await recipes.load("cached.mjs");
  let response;
  const client = createCachedClient({
    uri: `${url}/graphql`,
    headers: { authorization: `Bearer ${await tokenOf(user)}`, origin, ...headers },
    fetch: async (...request) => (response = await fetch(...request)),
  });
  const { data } = await client.query({ query: gql(query), errorPolicy: "all" });
  return { data, response, cache: response.headers.get("x-cache") };
}

async function solveAs(user, n) {
  const client = connect(url, { token: await tokenOf(user) });
  await client.solve({ n });
  await client.close();
}

test("two users share a finished page, and neither is given an earlier error", async () => {
  const query = "{ solutions(problem: { n: 16 }) { totalCount nodes { rows } } }";
  for (let round = 0; round < 2; round++)
    expect((await ask("one", query)).data.solutions).toBeNull();
  await solveAs("one", 16);
  const [first, second] = [await ask("one", query), await ask("two", query)];
  expect([first.cache, second.cache]).toEqual(["MISS", "HIT"]);
  expect(first.data.solutions.totalCount).toBe("14772512");
  expect(second.data).toEqual(first.data);

  const headers = { "if-none-match": first.response.headers.get("etag") };
  const { response, cache } = await ask("two", query, { headers });
  expect([response.status, cache]).toEqual([304, "HIT"]);
});

test("a user's own data is never shared", async () => {
  const query = "{ count(problem: { n: 8 }) jobs(filter: { mine: true }) { totalCount } }";
  await solveAs("three", 5);
  await ask("three", query);
  const replies = [await ask("three", query), await ask("four", query)];
  expect(replies.map(({ data, cache }) => [data.jobs.totalCount, cache])).toEqual([
    [1, "MISS"],
    [0, "MISS"],
  ]);
});

test("each page gets its own CORS headers, and a foreign one is still refused", async () => {
  const query = "{ solveNQueens(n: 6) }";
  await ask("one", query);
  for (const expected of ["MISS", "HIT"]) {
    for (const origin of ORIGINS) {
      const { response, cache } = await ask("one", query, { origin });
      const allowed = response.headers.get("access-control-allow-origin");
      expect([allowed, cache]).toEqual([origin, expected]);
    }
  }
  const { response } = await ask("one", query, { origin: "https://elsewhere.example" });
  expect(response.status).toBe(403);
});

test("events still come as they happen, over a socket and over SSE", async () => {
  const query = "subscription { jobList { totalCount } }";
  const client = connect(url);
  expect((await client.subscribe(query).next()).value.data.jobList).toBeDefined();
  await client.close();

  const headers = { accept: "text/event-stream" };
  const { body } = await fetch(`${url}/graphql?${new URLSearchParams({ query })}`, { headers });
  for await (const text of body.pipeThrough(new TextDecoderStream())) {
    if (text.includes("totalCount")) return;
  }
  throw new Error("The stream ended with no event.");
});
