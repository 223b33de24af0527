// A server on the internet: it has a token, and stands behind one proxy.

import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { refusal, refusalIn } from "../support/pages.js";
import { knock } from "../support/raw-request.js";
import { startApi, useServer } from "../support/server.js";

const TOKEN = "a-token-of-a-good-length";
const SETTINGS = {
  QUEENSIDE_ADMIN_TOKEN: TOKEN,
  QUEENSIDE_CORS_ORIGINS: "https://app.example",
  QUEENSIDE_PUBLIC_URL: "https://queens.example/api/",
  QUEENSIDE_PROXY_HOPS: "1",
  QUEENSIDE_REQUESTS_PER_MINUTE: "40",
  QUEENSIDE_CONNECTIONS_PER_CALLER: "2",
  QUEENSIDE_PUBLIC_MAX_N: "12",
  QUEENSIDE_PUBLIC_MAX_COUNTED_N: "20",
  QUEENSIDE_PUBLIC_MAX_LIVE_JOBS: "1",
  QUEENSIDE_PUBLIC_MAX_STORED_MB: "0.013",
  QUEENSIDE_MAX_LIVE_JOBS: "2",
  QUEENSIDE_MAX_STORED_MB: "20",
};
const admin = useServer(SETTINGS);

const clients = [];
let addresses = 0;
/** A header that names a new caller, with an address reserved for documentation. */
const newCaller = () => ({ "x-forwarded-for": `192.0.2.${++addresses}` });
function visitor({ headers = newCaller(), url = admin.url, token } = {}) {
  clients.push(connect(url, { headers, token }));
  return clients.at(-1);
}
afterEach(async () => {
  await Promise.all(clients.splice(0).map((client) => client.close()));
  for (const { id } of (await admin.get("{ jobs { nodes { id } } }")).nodes) await admin.remove(id);
});

const errorOf = ({ userErrors: [{ code, message }] }) => ({ code, message });
const FEED = "subscription { jobCompleted { id } }";

describe.each(["http", "ws", "sse"])("over %s", (transport) => {
  test("the token raises the limits", async () => {
    const maxN = async (client) => (await client.send("{ limits { maxN } }", {}, transport)).data;
    expect(await maxN(visitor())).toEqual({ limits: { maxN: 12 } });
    expect(await maxN(admin)).toEqual({ limits: { maxN: 20 } });
  });

  test.each([
    [{ host: "any.example" }, true],
    [{ origin: "https://app.example" }, true],
    [{ origin: "https://queens.example" }, true],
    [{ host: "any.example", origin: "https://any.example" }, true],
    [{ origin: "https://other.example" }, false],
    [{ origin: "http://localhost:5173" }, false],
    [{ origin: "null" }, false],
    [{ authorization: "Bearer wrong" }, false],
    [{ authorization: TOKEN }, false],
  ])("%j is let in: %s", async (headers, isIn) => {
    const reply = await knock(admin.url, transport, { ...newCaller(), ...headers });
    expect(reply).toMatchObject(
      isIn ? { isIn } : { status: 403, body: expect.stringContaining("FORBIDDEN") },
    );
  });

  test("a caller past the rate is told to wait, and others are not", async () => {
    const headers = newCaller();
    const client = visitor({ headers });
    // Six of these cost as much as 30 small requests.
    const puzzles = [1, 2, 3, 4, 5, 6].map((i) => `p${i}: puzzle(n: 5, seed: "") { __typename }`);
    expect((await client.send(`{ ${puzzles} }`, {}, transport)).errors).toBeUndefined();
    for (let request = 0; request < 12; request++) await knock(admin.url, "http", headers);

    // An address that the caller has put before the proxy's own is not believed.
    const forged = { "x-forwarded-for": `192.0.2.250, ${headers["x-forwarded-for"]}` };
    const refused = await knock(admin.url, transport, forged);
    expect(refused.status).toBe(429);
    expect(refusalIn(JSON.parse(refused.body))).toEqual(
      refusal("RATE_LIMITED", /40 requests a minute/),
    );
    expect((await knock(admin.url, transport, newCaller())).isIn).toBe(true);
    const withToken = { ...headers, authorization: `Bearer ${TOKEN}` };
    expect((await knock(admin.url, transport, withToken)).isIn).toBe(true);
  });
});

test("operations on an open socket count towards the rate", async () => {
  const client = visitor();
  client
    .subscribe(FEED)
    .next()
    .catch(() => {});
  const replies = [];
  await (async () => {
    while (!replies.at(-1)?.errors) replies.push(await client.send("{ __typename }", {}, "ws"));
    throw { reason: replies.at(-1).errors[0].message };
  })().catch(({ reason }) => expect(reason).toMatch(/40 requests a minute/));
  expect(replies.length).toBeLessThan(40);
});

test("a wrong token in connectionParams closes the socket as forbidden", async () => {
  await expect(visitor({ token: "wrong" }).send("{ __typename }", {}, "ws")).rejects.toMatchObject({
    code: 4403,
  });
});

test("an allowed page may read replies, refusals too, and send the token", async () => {
  const origin = "https://app.example";
  const refused = await knock(admin.url, "http", { origin, authorization: "Bearer wrong" });
  expect(refused.headers["access-control-allow-origin"]).toBe(origin);
  const preflight = await fetch(`${admin.url}/graphql`, {
    method: "OPTIONS",
    headers: { origin, "access-control-request-headers": "authorization" },
  });
  expect(preflight.headers.get("access-control-allow-headers")).toBe("authorization");
});

test("a caller's streams are limited, on every server that shares its Redis", async () => {
  const other = admin.env.REDIS_URL ? await startApi({ ...admin.env, ...SETTINGS }) : admin;
  const headers = newCaller();
  const feeds = ["ws", "sse"].map((transport) =>
    visitor({ headers }).subscribe(FEED, {}, transport),
  );
  await eventually(async () => (await admin.metric("queenside_subscribers")) === 2);

  expect((await knock(other.url, "sse", headers)).body).toMatch(/limit of 2 open connections/);
  await expect(visitor({ headers, url: other.url }).send(FEED, {}, "ws")).rejects.toMatchObject({
    code: 1013,
    reason: expect.stringMatching(/limit of 2 open connections/),
  });
  for (const feed of feeds) await feed.return();
  await eventually(async () => (await knock(other.url, "sse", headers)).isIn);

  const hasty = newCaller();
  for (let request = 0; request < 40; request++) await knock(admin.url, "http", hasty);
  expect((await knock(other.url, "http", hasty)).headers["retry-after"]).toMatch(/^\d+$/);
  if (other !== admin) await other.stop();
});

test("the public solves small problems, and needs the token for the rest", async () => {
  const client = visitor();
  const { id, exportUrl } = await client.solve({ n: 6 }, {}, "id exportUrl");
  expect(exportUrl).toBe(`https://queens.example/api/export/${id}.json`);
  expect(errorOf(await client.trySolve({ problem: { n: 13 } }))).toEqual(
    refusal("LIMIT_EXCEEDED", /n=12.*admin token/),
  );
  expect(errorOf(await client.cancel(id)).code).toBe("FORBIDDEN");
  expect(errorOf(await client.remove(id)).code).toBe("FORBIDDEN");
  expect((await fetch(`${admin.url}/metrics`)).status).toBe(403);
  expect((await fetch(`${admin.url}/readyz`)).status).toBe(200);

  const large = await admin.solve({ n: 13 });
  expect((await client.solve({ n: 13 })).id).toBe(large.id);
  expect(JSON.stringify(admin.logs)).not.toContain(TOKEN);
});

test("live jobs are limited, and the public's more so", async () => {
  const client = visitor();
  const long = { problem: { n: 20 }, goal: "COUNT" };
  const { job } = await client.trySolve(long);
  expect(errorOf(await client.trySolve({ problem: { n: 4 } }))).toEqual(
    refusal("LIMIT_EXCEEDED", /public's limit of 1 live jobs/),
  );
  await admin.start({ n: 19 });
  expect(errorOf(await admin.trySolve({ problem: { n: 4 } }))).toEqual(
    refusal("LIMIT_EXCEEDED", /server's limit of 2 live jobs/),
  );
  await admin.cancel(job.id);
  expect(errorOf(await client.trySolve(long))).toEqual(refusal("FORBIDDEN", /cancelled/));
});

test("the oldest public jobs make way, but none that the token's holder asked for", async () => {
  const client = visitor();
  const ids = {};
  for (const n of [4, 5, 6, 7, 8, 1]) {
    ids[n] = (await client.solve({ n })).id;
    if (n === 4) expect((await admin.solve({ n })).id).toBe(ids[4]);
  }
  const { nodes } = await client.get("{ jobs { nodes { id } } }");
  const left = nodes.map(({ id }) => id);
  expect(left).toEqual(expect.arrayContaining([ids[4], ids[8], ids[1]]));
  expect(left).not.toContain(ids[5]);

  expect(errorOf(await admin.trySolve({ problem: { n: 17 }, storage: "BOARDS" }))).toEqual(
    refusal("LIMIT_EXCEEDED", /server's limit of 20,000,000 stored bytes.*with no job/),
  );
  expect(await client.get("{ jobs { nodes { id } } }")).toEqual({ nodes });
});

test("a job too large for the space left gets an index, and a cancelled one frees its share", async () => {
  const indexed = await admin.start({ n: 17 });
  expect(indexed.storage).toBe("INDEX");
  await admin.remove(indexed.id);
  // Each is estimated at over half of the server's space.
  for (const column of [0, 1]) {
    const { id } = await admin.start(
      { n: 16, blocked: [0, 1, 2, 3].map((row) => ({ row, column: 7 + column })) },
      { storage: "BOARDS" },
    );
    await admin.cancel(id);
  }
});

test("a body sent in chunks, and a subscription's events, count towards the rate", async () => {
  const headers = newCaller();
  await fetch(`${admin.url}/graphql`, {
    method: "POST",
    headers: { ...headers, "content-type": "application/json" },
    body: new Blob([JSON.stringify({ query: "{ __typename }" }).padEnd(1e6)]).stream(),
    duplex: "half",
  });
  expect((await knock(admin.url, "http", headers)).status).toBe(429);

  const costly = "subscription { jobCompleted { solutions(first: 1000) { nodes { rows } } } }";
  const subscriber = newCaller();
  const feed = visitor({ headers: subscriber }).subscribe(costly);
  await eventually(async () => (await admin.metric("queenside_subscribers")) === 1);
  // Each event counts as three requests or more.
  for (let jobs = 0; jobs < 8; jobs++) {
    const { id } = await admin.solve({ n: 4 });
    expect((await feed.next()).value.errors).toBeUndefined();
    await admin.remove(id);
  }
  const statuses = [];
  while (statuses.length < 12) statuses.push((await knock(admin.url, "http", subscriber)).status);
  expect(statuses.at(-1)).toBe(429);
});
