// What an operator sees in /metrics and in the log.

import { Registry } from "prom-client";
import { asGraphQLError, ErrorPresenter } from "../../src/api/errors.js";
import { Monitor } from "../../src/api/monitor.js";
import { OWNER } from "../../src/service/callers/caller.js";
import { FairShare } from "../../src/service/callers/fair-share.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { estimate } from "../../src/engine/solver/tasks.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { knock } from "../support/raw-request.js";
import { useServer } from "../support/server.js";
import { JWT_SECRET, newGuestToken, signJwt } from "../support/tokens.js";

const TOKEN = "a-token-of-a-good-length";
const admin = useServer(
  {
    QUEENSIDE_ADMIN_TOKEN: TOKEN,
    QUEENSIDE_JWT_SECRET: JWT_SECRET,
    QUEENSIDE_LOG_OPERATIONS: "true",
  },
  ["--no-worker"],
);
const TRANSPORTS = ["http", "sse", "ws"];

async function metrics() {
  const headers = { authorization: `Bearer ${TOKEN}` };
  return (await fetch(`${admin.url}/metrics`, { headers })).text();
}

/** How far each value of a metric's one label rises during `act`. */
async function riseOf(metric, act) {
  const read = async () => [
    ...(await metrics()).matchAll(RegExp(`^${metric}{\\w+="(.*)"} (.*)`, "gm")),
  ];
  const before = Object.fromEntries((await read()).map(([, label, value]) => [label, value]));
  await act();
  const rises = (await read()).map(([, label, value]) => [label, value - (before[label] ?? 0)]);
  return Object.fromEntries(rises.filter(([, rise]) => rise));
}
const errorsOf = (act) => riseOf("queenside_errors_total", act);

let operations = 0;
/** Sends an operation under a new name, and resolves to its one line in the log. */
async function lineOf(client, text, variables, transport) {
  const name = `Operation${++operations}`;
  await client.send(text.replace("NAME", name), variables, transport);
  await admin.logged(({ operation }) => operation === name);
  const lines = admin.logs.filter(({ operation }) => operation === name);
  expect(lines).toHaveLength(1);
  return lines[0];
}

describe.each(TRANSPORTS)("over %s", (transport) => {
  test.each([
    ["GRAPHQL_PARSE_FAILED", "{"],
    ["GRAPHQL_VALIDATION_FAILED", "{ nothing }"],
    ["BAD_USER_INPUT", "query ($id: ID!) { job(id: $id) { id } }"],
    ["NOT_SOLVED", "{ solutions(problem: { n: 16 }) { totalCount } }"],
    ["NOT_FOUND", `mutation { cancelJob(id: "none") { job { id } } }`],
  ])("%s is counted once", async (code, query) => {
    expect(await errorsOf(() => admin.send(query, {}, transport))).toEqual({ [code]: 1 });
  });

  test("a refused token is counted and logged", async () => {
    const since = admin.logs.length;
    const refuse = () => knock(admin.url, transport, { authorization: "Bearer a-wrong-token" });
    expect(await errorsOf(refuse)).toEqual({ FORBIDDEN: 1 });
    const isRefusal = ({ msg }) => msg === "A request was refused";
    expect(await eventually(() => admin.logs.slice(since).find(isRefusal))).toMatchObject({
      errors: ["FORBIDDEN"],
      reason: "TOKEN_INVALID",
    });
    expect(JSON.stringify(admin.logs)).not.toContain("a-wrong-token");
  });

  test("an operation is timed under each root field, and logged in one line", async () => {
    const query = `query NAME($id: ID!) { alias: limits { maxN } ...More ...More }
      fragment More on Query { limits { maxN } ... { job(id: $id) { id } } }`;
    let line;
    const send = async () => (line = await lineOf(admin, query, { id: "private" }, transport));
    expect(await riseOf("queenside_operation_seconds_count", send)).toEqual({ limits: 1, job: 1 });
    expect(line).toMatchObject({ type: "query", fields: ["limits", "job"], errors: [] });
    expect(line.ms).toBeGreaterThan(0);
    expect(JSON.stringify(admin.logs) + (await metrics())).not.toMatch(/private|alias|a-token-of/);
  });
});

test("a token in connection_init and a mutation by GET are each counted once", async () => {
  const stranger = connect(admin.url, { token: "wrong" });
  const refuse = () => expect(stranger.send("{ __typename }", {}, "ws")).rejects.toBeDefined();
  expect(await errorsOf(refuse)).toEqual({ FORBIDDEN: 1 });
  const address = `${admin.url}/graphql/stream?query=mutation{createGuestToken{token}}`;
  const send = async () => expect((await fetch(address)).status).toBe(405);
  expect(await errorsOf(send)).toEqual({ BAD_USER_INPUT: 1 });
});

test("a line has the kind of caller, and the codes of userErrors", async () => {
  const tokens = {
    admin: TOKEN,
    user: await signJwt({ sub: "ada" }),
    guest: await newGuestToken(admin),
    anonymous: undefined,
  };
  const mutation = "mutation NAME { solve(input: { problem: { n: -1 } }) { job { id } } }";
  for (const [caller, token] of Object.entries(tokens)) {
    const line = await lineOf(connect(admin.url, { token }), mutation);
    expect(line).toMatchObject({ caller, fields: ["solve"], errors: ["BAD_USER_INPUT"] });
  }
});

test.each(["sse", "ws"])("a subscription over %s has one line, at its end", async (transport) => {
  const list = "subscription NAME { jobList { totalCount } }";
  const stream = admin.subscribe(list.replace("NAME", transport), {}, transport);
  await stream.next();
  expect(admin.logs.filter(({ operation }) => operation === transport)).toEqual([]);
  const leave = () =>
    stream.return().then(() => admin.logged((line) => line.operation === transport));
  expect(await errorsOf(leave)).toEqual({});

  const failing = `subscription NAME { jobProgress(id: "none") { id } }`;
  expect(await lineOf(admin, failing, {}, transport)).toMatchObject({
    type: "subscription",
    fields: ["jobProgress"],
    errors: ["NOT_FOUND"],
  });
});

test("with no worker, a job stalls, and the count starts again when it is resumed", async () => {
  const stalled = () => admin.metric("queenside_stalled_seconds");
  expect(await metrics()).toMatch(/^queenside_workers 0$[^]*^queenside_worker_threads 0$/m);
  expect(await metrics()).toMatch(/^queenside_stalled_seconds 0$/m);
  const { id } = await admin.start({ n: 12 });
  await eventually(async () => (await stalled()) > 1);
  await admin.cancel(id);
  expect(await stalled()).toBe(0);

  const resumedAt = performance.now();
  await admin.start({ n: 12 });
  expect(await stalled()).toBeLessThan((performance.now() - resumedAt) / 1000 + 0.1);
});

test("the pending seconds are the estimates of the live jobs", async () => {
  const pending = () => admin.metric("queenside_pending_seconds");
  for (const { id } of (await admin.get("{ jobs { nodes { id } } }")).nodes) await admin.remove(id);
  expect(await pending()).toBe(0);
  const trivial = await admin.start({ n: 100 }, { goal: "ONE" });
  const least = await pending();
  expect(least).toBeGreaterThan(0);

  const large = await admin.start({ n: 20 }, { goal: "COUNT" });
  expect(await pending()).toBeCloseTo(least + estimate(plainProblem(20), "COUNT").seconds);
  await admin.cancel(large.id);
  expect(await pending()).toBe(least);
  await admin.remove(trivial.id);
  expect(await pending()).toBe(0);
});

test("a job counts against the quotas that cover it", async () => {
  const used = (act) => riseOf("queenside_quota_used_bytes", act);
  expect(await used(() => admin.start({ n: 13 }))).toEqual({ total: expect.any(Number) });
  const { total, public: byPublic } = await used(() => connect(admin.url).start({ n: 14 }));
  expect([total > 0, byPublic]).toEqual([true, total]);
  expect(await admin.metric('queenside_quota_limit_bytes{quota="public"}')).toBe(200e6);
});

test("a caller who leaves a queue is not counted as an outage", async () => {
  const registry = new Registry();
  const errors = new ErrorPresenter(null, new Monitor(registry));
  const share = new FairShare({ name: "a thread", capacity: 1 });
  await share.take(OWNER);
  const leaving = new AbortController();
  const waiting = share.take({ ...OWNER, signal: leaving.signal });
  leaving.abort();
  const error = errors.present(asGraphQLError(await waiting.catch((thrown) => thrown)));
  expect(error.extensions.code).toBe("UNAVAILABLE");
  expect(await registry.metrics()).toContain('queenside_errors_total{code="UNAVAILABLE"} 0');
});
