// One suite for every transport. The server has no worker, so its jobs stay as they are.

import { once } from "node:events";
import { getIntrospectionQuery } from "graphql";
import { auditServer } from "graphql-http";
import { createClient as createSseClient } from "graphql-sse";
import WebSocket from "ws";
import { migrate } from "../../src/service/store/migrate.js";
import { withDatabase } from "../support/database.js";
import { eventually } from "../support/eventually.js";
import { LARGE_BODIES } from "../support/heavy-requests.js";
import { refusal, refusalIn } from "../support/pages.js";
import { knock } from "../support/raw-request.js";
import { createStorage, startApi } from "../support/server.js";

const DAMAGED = "00000000-0000-4000-8000-000000000001";
const HUGE_COUNT = "00000000-0000-4000-8000-000000000002";
const HUGE_BOARD = "00000000-0000-4000-8000-000000000003";

let storage, server;
beforeAll(async () => {
  storage = await createStorage();
  await withDatabase(storage.env, async ({ config, sql }) => {
    await migrate(config);
    for (const row of [
      [DAMAGED, "private detail", "COUNT", "0", []],
      [HUGE_COUNT, "27", "COUNT", "234907967154122528", []],
      [HUGE_BOARD, "1000", "ONE", "1", Array(1000).fill(0)],
    ]) {
      await sql(
        `INSERT INTO "Job" (id, problem, "problemKey", kind, parts, board, n, status, "planVersion",
           mirrored, "partsPerSolution", "isPublic", "storedBytes", "reservedBytes")
         VALUES ($1, $2, $2, $3, $4, $5, 0, 'COMPLETED', 1, false, 1, false, 0, 0)`,
        row,
      );
    }
    await sql(`UPDATE "Job" SET progress = 1`);
    await sql(`UPDATE "Job" SET "rowChecksum" = job_checksum("Job")`);
  });
  server = await startApi(storage.env, ["--no-worker"]);
});
afterAll(() => server.stop().then(storage.dispose));

const times = (count, write) => Array.from({ length: count }, (_, i) => write(i)).join(" ");
const nested = (depth) => `${"ofType {".repeat(depth)} name ${"}".repeat(depth)}`;
const EVERYTHING = "fragment B on Board { rows columns fen classSize queens { row column } }";
const PAGES = `query ($first: Int, $n: Int!) {
  ${times(6, (i) => `p${i}: solutions(problem: { n: $n }, first: $first) { nodes { ...B } }`)}
} ${EVERYTHING}`;
const DOUBLING = `{ ...F0 } fragment F30 on Query { __typename }
  ${times(30, (i) => `fragment F${i} on Query { ...F${i + 1} ...F${i + 1} }`)}`;

describe.each(["http", "ws", "sse"])("over %s", (transport) => {
  const send = (query, variables) => server.send(query, variables, transport);

  test.each([
    ["262,144 characters", `{ __typename } #${"x".repeat(2 ** 18)}`],
    ["20,000 tokens", `{ nodes(ids: [${"1 ".repeat(20_000)}]) { id } }`],
    ["20 levels of depth", `{ __type(name: "Job") { ${nested(20)} } }`],
    ["20 levels of depth", `{ nodes(ids: ${"[".repeat(19_000)}`],
    ["1,000 fields", `{ ${times(1001, (i) => `f${i}`)} }`],
    ["1,000 fields", DOUBLING],
    ['100 fields named "id"', `{ job(id: 1) { ${"id ".repeat(101)} } }`],
    ["50 aliases", `{ ${times(51, (i) => `a${i}: __typename`)} }`],
    [
      "5,000 items in a list",
      "query ($ids: [ID!]!) { nodes(ids: $ids) { id } }",
      { ids: Array(5001).fill(1) },
    ],
    ["the limit is 500,000", PAGES, { first: 1000, n: 32 }],
    [
      "the limit is 500,000",
      `{ job(id: "${HUGE_BOARD}") { board { ${times(20, (i) => `r${i}: rows`)} } } }`,
    ],
    ["the limit is 500,000", `{ jobs(first: 1000) { nodes { solutions { nodes { rows } } } } }`],
    [
      "the limit is 500,000",
      `query ($id: ID!) { ${times(20, (i) => `n${i}: node(id: $id) { id }`)} }`,
      { id: "x".repeat(1e6) },
    ],
  ])("an operation past the limit is told: %s", async (limit, query, variables = {}) => {
    expect(refusalIn(await send(query, variables))).toEqual(refusal("LIMIT_EXCEEDED", limit));
  });

  test("cost follows the variables and the boards' size", async () => {
    expect((await send(PAGES, { first: 1000, n: 6 })).errors).toBeUndefined();
    expect((await send(PAGES, { first: 10, n: 24 })).errors).toBeUndefined();
    expect(refusalIn(await send(PAGES, { first: 1000, n: 24 })).code).toBe("LIMIT_EXCEEDED");
  });

  test("what real users bring fits", async () => {
    const options = { descriptions: true, specifiedByUrl: true, directiveIsRepeatable: true };
    const more = { schemaDescription: true, inputValueDeprecation: true, oneOf: true };
    for (const query of [
      getIntrospectionQuery({ ...options, ...more }),
      `{ solutions(problem: { n: 10 }, first: 1000) { edges { node { ...B } } } } ${EVERYTHING}`,
      `{ job(id: "${HUGE_BOARD}") { problem { queens { row } } board { rows columns fen } } }`,
    ]) {
      expect((await send(query)).errors).toBeUndefined();
    }
  });

  test.each([
    ["{ job(", {}, "GRAPHQL_PARSE_FAILED", /Syntax Error/],
    ["{ nothing }", {}, "GRAPHQL_VALIDATION_FAILED", /"nothing"/],
    ["{ ...A } fragment A on Query { ...A }", {}, "GRAPHQL_VALIDATION_FAILED", /itself/],
    ["query A { __typename } query B { __typename }", {}, "BAD_USER_INPUT", /operationName/],
    [
      "query ($n: Int!) { solveNQueens(n: $n) }",
      { n: "x".repeat(9999) },
      "BAD_USER_INPUT",
      /^.{1,601}$/,
    ],
    ["query ($n: Int = 4) { solveNQueens(n: $n) }", { n: null }, "BAD_USER_INPUT", /null/],
    ['{ solutions(problem: { n: 4 }, offset: "x") { isComplete } }', {}, "BAD_USER_INPUT", /whole/],
  ])("%s is an ordinary error", async (query, variables, code, words) => {
    expect(refusalIn(await send(query, variables))).toEqual(refusal(code, words));
  });

  test("an internal error shows only an id, which the log has too", async () => {
    const { errors } = await send(`{ job(id: "${DAMAGED}") { problem { n } } }`);
    const { id } = errors[0].extensions;
    expect(errors).toEqual([
      {
        message: `Something went wrong in the server. Its log has the details, under the id ${id}.`,
        locations: [{ line: 1, column: 53 }],
        path: ["job", "problem"],
        extensions: { code: "INTERNAL_SERVER_ERROR", id },
      },
    ]);
    const entry = await server.logged(({ errorId }) => errorId === id);
    expect(entry.err.message).toContain("cannot read");
  });

  test.each(["FATAL:  x", "a\0b", '\'; DROP TABLE "Job"; --'])(
    "the id %j is only text",
    async (id) => {
      const query = "query ($id: ID!) { job(id: $id) { id } node(id: $id) { id } }";
      expect(await send(query, { id })).toEqual({ data: { job: null, node: null } });
    },
  );

  test("a count keeps all its digits", async () => {
    expect((await send(`{ job(id: "${HUGE_COUNT}") { solutionCount } }`)).data.job).toEqual({
      solutionCount: "234907967154122528",
    });
  });
});

describe.each(["/graphql", "/graphql/stream"])("a bad request to %s", (path) => {
  const json = { "content-type": "application/json" };
  test.each([
    [400, /not valid JSON/, { method: "POST", headers: json, body: "{" }],
    [400, /one JSON object/, { method: "POST", headers: json, body: "[]" }],
    [400, /needs a query/, { method: "POST", headers: json, body: "{}" }],
    [413, /8,388,608 bytes/, { method: "POST", headers: json, body: " ".repeat(2 ** 23 + 1) }],
    [413, /64 levels/, { method: "POST", headers: json, body: LARGE_BODIES["nested lists"]() }],
    [
      413,
      /150,000 values/,
      { method: "POST", headers: json, body: LARGE_BODIES["700,000 keys"]() },
    ],
    [415, /application\/json/, { method: "POST", body: "query={__typename}" }],
    [405, /GET or POST/, { method: "DELETE" }],
  ])("gets %i, in JSON", async (status, words, request) => {
    const response = await fetch(server.url + path, request);
    expect(response.status).toBe(status);
    expect(refusalIn(await response.json()).message).toMatch(words);
  });

  test("cannot be a mutation by GET", async () => {
    const query = encodeURIComponent("mutation { __typename }");
    expect((await fetch(`${server.url}${path}?query=${query}`)).status).toBe(405);
  });
});

async function openSocket(protocol = "graphql-transport-ws") {
  const socket = new WebSocket(`${server.url.replace("http", "ws")}/graphql`, protocol);
  const received = [];
  socket.on("message", (data) => received.push(JSON.parse(data)));
  await once(socket, "open");
  return { socket, received, send: (message) => socket.send(JSON.stringify(message)) };
}

test.each([
  ["8,388,608 bytes", () => " ".repeat(2 ** 23 + 1)],
  ["64 levels", LARGE_BODIES["nested lists"]],
  ["150,000 values", LARGE_BODIES["700,000 keys"]],
])("a message of over %s closes its socket, and names the limit", async (limit, message) => {
  const { socket } = await openSocket();
  socket.send(message());
  const [code, reason] = await once(socket, "close");
  expect([code, String(reason)]).toEqual([1009, expect.stringContaining(limit)]);
});

test.each(["http", "ws"])("brackets and commas in a string are only text, over %s", async (via) => {
  const id = `\\"${"[,".repeat(200_000)}\\`;
  const reply = await server.send("query ($id: ID!) { job(id: $id) { id } }", { id }, via);
  expect(reply).toEqual({ data: { job: null } });
});

test("of 104 subscriptions sent at once on a socket, the first 100 are accepted", async () => {
  const job = await server.start({ n: 8 });
  const { socket, received, send } = await openSocket();
  send({ type: "connection_init" });
  await once(socket, "message");
  const payload = { query: `subscription { jobProgress(id: "${job.id}") { status } }` };
  // Corked, so that the server reads them all in one go.
  socket._socket.cork();
  for (let id = 1; id <= 104; id++) send({ type: "subscribe", id: String(id), payload });
  socket._socket.uncork();
  await eventually(() => received.length === 1 + 104);
  socket.close();
  const refused = received.filter(({ type }) => type === "error").map(({ id }) => id);
  expect(refused).toEqual(["101", "102", "103", "104"]);
  await eventually(async () => (await server.metric("queenside_subscribers")) === 0);
});

test("a client of subscriptions-transport-ws is told what to use", async () => {
  const { socket, received, send } = await openSocket("graphql-ws");
  send({ type: "connection_init" });
  socket.send("not JSON");
  send({ type: "start", id: "1", payload: { query: "{ __typename }" } });
  const [code, reason] = await once(socket, "close");
  const message = expect.stringContaining("Use the graphql-ws library");
  expect([code, String(reason)]).toEqual([4406, message]);
  expect(received).toMatchObject([
    { type: "connection_error", payload: { message } },
    { type: "error", id: "1", payload: { message } },
  ]);

  const both = await openSocket(["graphql-ws", "graphql-transport-ws"]);
  expect(both.socket.protocol).toBe("graphql-transport-ws");
  both.socket.close();
});

test("/graphql streams to a request that accepts nothing else", async () => {
  const { id } = await server.start({ n: 8 });
  const client = createSseClient({ url: `${server.url}/graphql`, retryAttempts: 0 });
  const events = client.iterate({ query: `subscription { jobProgress(id: "${id}") { status } }` });
  expect((await events.next()).value).toEqual({ data: { jobProgress: { status: "QUEUED" } } });
  await events.return();
  await eventually(async () => (await server.metric("queenside_subscribers")) === 0);

  const typeFor = async (accept) =>
    (await knock(server.url, "http", { accept })).headers["content-type"];
  expect(await typeFor("text/event-stream")).toMatch(/^text\/event-stream/);
  expect(await typeFor("text/event-stream, application/json")).toMatch(/^application\/json/);
});

test("a client that offers HTTP/2, or an empty operationName, is answered as usual", async () => {
  const headers = { connection: "Upgrade", upgrade: "h2c" };
  expect((await knock(server.url, "http", headers)).body).toContain('"Query"');
  const response = await server.post({ query: "{ __typename }", operationName: "" });
  expect(await response.text()).toContain('"Query"');
});

test("the conflicts that check finds count towards the cost", async () => {
  const text = `${[...Array(32).keys()]}\n`.repeat(40);
  const lists = times(4, (i) => `i${i}: invalid { conflicts { kind } }`);
  const reply = await server.send(
    `query ($text: String!) { check(input: { text: $text }) { ${lists} } }`,
    { text },
  );
  expect(refusalIn(reply)).toEqual(refusal("LIMIT_EXCEEDED", "the limit is 500,000"));
});

describe("subscribers to an idle job", () => {
  const PROGRESS = "subscription ($id: ID!) { jobProgress(id: $id) { status } }";
  const subscribers = () => server.metric("queenside_subscribers");

  test.each(["ws", "sse"])(
    "share their reads, and leave nothing behind, over %s",
    async (transport) => {
      const { id } = await server.start({ n: 8 });
      const readsBefore = await server.metric("queenside_subscription_reads_total");
      const streams = Array.from({ length: 100 }, () =>
        server.subscribe(PROGRESS, { id }, transport),
      );
      for (const stream of streams) {
        expect((await stream.next()).value.data.jobProgress.status).toBe("QUEUED");
      }
      expect(await subscribers()).toBe(100);
      expect(await server.metric("queenside_subscription_reads_total")).toBeLessThan(
        readsBefore + 50,
      );
      if (transport === "ws") {
        expect(refusalIn(await server.send(PROGRESS, { id }, "ws"))).toEqual(
          refusal("LIMIT_EXCEEDED", /100 operations/),
        );
      }
      for (const stream of streams) await stream.return();
      await eventually(async () => (await subscribers()) === 0);
    },
  );

  test("include a request that waits, until its client leaves", async () => {
    const client = new AbortController();
    const query =
      "mutation { solve(input: { problem: { n: 8 }, waitSeconds: 60 }) { __typename } }";
    const request = {
      method: "POST",
      headers: { "content-type": "application/json" },
      signal: client.signal,
    };
    fetch(`${server.url}/graphql`, { ...request, body: JSON.stringify({ query }) }).catch(() => {});
    await eventually(async () => (await subscribers()) === 1);
    client.abort();
    await eventually(async () => (await subscribers()) === 0);
  });

  test("have a lower limit on cost", async () => {
    const query = "subscription { jobCompleted { solutions(first: 1000) { nodes { rows fen } } } }";
    expect(refusalIn(await server.send(query, {}, "ws")).message).toMatch(/limit is 50,000/);
  });
});

test("the server passes every audit of GraphQL over HTTP", async () => {
  const results = await auditServer({ url: `${server.url}/graphql` });
  expect(results.length).toBeGreaterThan(50);
  const failures = results.filter(({ status }) => status !== "ok");
  expect(failures.map(({ name, reason }) => `${name}: ${reason}`)).toEqual([]);
});
