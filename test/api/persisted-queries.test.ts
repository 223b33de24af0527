import { createHash } from "node:crypto";
import { once } from "node:events";
import { ApolloClient, gql, HttpLink, InMemoryCache } from "@apollo/client";
import { PersistedQueryLink } from "@apollo/client/link/persisted-queries";
import WebSocket from "ws";
import { refusal, refusalIn } from "../support/pages.js";
import { useServer } from "../support/server.js";

const server = useServer({}, ["--no-worker"]);

const sha256 = (text) => createHash("sha256").update(text).digest("hex");
const persisted = (query) => ({ persistedQuery: { version: 1, sha256Hash: sha256(query) } });
const reply = async (body) => (await server.post(body)).json();

test.each([
  ["POST", 4, 2],
  ["GET", 5, 10],
])("Apollo Client sends a query's text once, and then its hash by %s", async (method, n, count) => {
  const sent = [];
  const http = new HttpLink({
    uri: `${server.url}/graphql`,
    fetch(url, init) {
      sent.push([init.method, `${url}${init.body}`.includes("solveNQueens")]);
      return fetch(url, init);
    },
  });
  const link = new PersistedQueryLink({ sha256, useGETForHashedQueries: method === "GET" });
  const client = new ApolloClient({ link: link.concat(http), cache: new InMemoryCache() });
  for (let round = 0; round < 2; round++) {
    const query = gql(`{ solveNQueens(n: ${n}) }`);
    const { data } = await client.query({ query, fetchPolicy: "no-cache" });
    expect(data.solveNQueens).toHaveLength(count);
  }
  expect(sent).toEqual([
    [method, false],
    ["POST", true],
    [method, false],
  ]);
});

/** By hand, since the graphql-ws client insists on a query. */
async function sendOnSocket(payload) {
  const socket = new WebSocket(
    `${server.url.replace("http", "ws")}/graphql`,
    "graphql-transport-ws",
  );
  await once(socket, "open");
  socket.send(JSON.stringify({ type: "connection_init" }));
  await once(socket, "message");
  socket.send(JSON.stringify({ type: "subscribe", id: "1", payload }));
  const message = JSON.parse((await once(socket, "message"))[0]);
  socket.close();
  return message.type === "error" ? { errors: message.payload } : message.payload;
}

describe.each(["http", "sse", "ws"])("over %s", (transport) => {
  const send = (request) =>
    transport === "ws" ? sendOnSocket(request) : server.sendRequest(request, transport);

  test.each([undefined, null, ""])("a hash with the query %j finds its text", async (noText) => {
    const query = `{ solveNQueens(n: 1) } # ${transport} ${noText}`;
    const request = { query: noText, extensions: persisted(query) };
    expect(refusalIn(await send(request)).code).toBe("PERSISTED_QUERY_NOT_FOUND");
    const answer = { data: { solveNQueens: [["Q"]] } };
    expect([await send({ ...request, query }), await send(request)]).toEqual([answer, answer]);
  });
});

test.each(["sse", "ws"])("a subscription can be persisted too, over %s", async (transport) => {
  const query = "subscription { solutionStream(problem: { n: 4 }) { totalCount } }";
  const extensions = persisted(query);
  await server.sendRequest({ query, extensions }, transport);
  expect(await server.sendRequest({ query: "", extensions }, transport)).toEqual({
    data: { solutionStream: { totalCount: "2" } },
  });
});

test("a persisted query is priced with each request's variables", async () => {
  const pages = [..."abcdef"].map(
    (alias) => `${alias}: solutions(problem: { n: $n }, first: 1000) {
      nodes { rows columns fen queens { row column } }
    }`,
  );
  const query = `query ($n: Int!) { ${pages.join(" ")} }`;
  const extensions = persisted(query);
  expect((await reply({ query, extensions, variables: { n: 6 } })).errors).toBeUndefined();
  expect(refusalIn(await reply({ extensions, variables: { n: 32 } }))).toEqual(
    refusal("LIMIT_EXCEEDED", /the limit is 500,000/),
  );
});

test("a text cannot be stored under another's hash", async () => {
  const extensions = persisted("{ limits { maxN } }");
  expect((await server.post({ query: "{ __typename }", extensions })).status).toBe(400);
  const request = { query: "{ __typename }", extensions };
  expect((await server.sendRequest(request, "ws")).errors[0].message).toMatch(/sha256Hash is not/);
  await expect(server.sendRequest(request, "sse")).rejects.toMatchObject({
    response: { status: 400 },
  });
  expect(refusalIn(await reply({ extensions })).code).toBe("PERSISTED_QUERY_NOT_FOUND");
});

test("the oldest texts make way for new ones", async () => {
  const queries = Array.from({ length: 20 }, (_, i) => `{ __typename } #${i}`.padEnd(250_000));
  for (const query of queries) await reply({ query, extensions: persisted(query) });
  const [oldest, newest] = [queries[0], queries.at(-1)].map(persisted);
  expect(refusalIn(await reply({ extensions: oldest })).code).toBe("PERSISTED_QUERY_NOT_FOUND");
  expect(await reply({ extensions: newest })).toEqual({ data: { __typename: "Query" } });
});

test("a GET may carry empty parameters and any Content-Type", async () => {
  const response = await fetch(
    `${server.url}/graphql?variables=&query={__typename}&operationName=&extensions=null`,
    { headers: { "content-type": "text/plain" } },
  );
  expect(await response.json()).toEqual({ data: { __typename: "Query" } });
});
