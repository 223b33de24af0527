// jobList and solutionStream. test/faults/live.test.ts has them across processes and outages.

import { once } from "node:events";
import http from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { oracle } from "../support/oracle.js";
import { boardsOn, pagesOf, refusal, refusalIn } from "../support/pages.js";
import { useServer } from "../support/server.js";
import { newGuestToken } from "../support/tokens.js";

const server = useServer({ QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length" });

const clients = [];
function visitor(token) {
  clients.push(connect(server.url, { token }));
  return clients.at(-1);
}
const subscribers = () => server.metric("queenside_subscribers");
afterEach(async () => {
  await Promise.all(clients.splice(0).map((client) => client.close()));
  const { nodes } = await server.get("{ jobs { nodes { id } } }");
  for (const { id } of nodes) await server.remove(id);
  await eventually(async () => (await subscribers()) === 0);
});

const LIST = `subscription ($filter: JobFilter, $first: Int) {
  jobList(filter: $filter, first: $first) {
    totalCount pageInfo { hasNextPage endCursor } nodes { id status progress isMine }
  }
}`;

/** The next page for which `isWanted` holds. */
async function pageWhere(events, isWanted) {
  for (;;) {
    const page = (await events.next()).value.data.jobList;
    if (isWanted(page)) return page;
  }
}

describe("jobList", () => {
  test.each(["ws", "sse"])("follows a job from start to deletion over %s", async (transport) => {
    const events = server.subscribe(LIST, { first: 1 }, transport);
    const running = server.subscribe(LIST, { filter: { statuses: ["RUNNING"] } }, transport);
    expect(await pageWhere(events, () => true)).toMatchObject({ totalCount: 0, nodes: [] });
    const older = await server.solve({ n: 4 });
    const { id } = await server.start({ n: 19 });
    const page = await pageWhere(events, ({ nodes }) => nodes[0]?.id === id && nodes[0].progress);
    expect(page).toMatchObject({ totalCount: 2, pageInfo: { hasNextPage: true } });
    const rest = `{ jobs(after: "${page.pageInfo.endCursor}") { nodes { id } } }`;
    expect(await server.get(rest)).toEqual({ nodes: [{ id: older.id }] });
    await pageWhere(running, ({ nodes }) => nodes[0]?.id === id);

    await server.cancel(id);
    await pageWhere(events, ({ nodes }) => nodes[0].status === "CANCELLED");
    await pageWhere(running, ({ totalCount }) => totalCount === 0);
    await server.remove(id);
    await pageWhere(events, ({ nodes }) => nodes[0].id === older.id);
    await Promise.all([events.return(), running.return()]);
  });

  test("sends four events a second at most, and none for a change elsewhere", async () => {
    const began = performance.now();
    const [busy, quiet] = [{}, { n: 5 }].map((filter) => server.subscribe(LIST, { filter }));
    await Promise.all([busy.next(), quiet.next()]);
    for (let row = 0; row < 24; row++) {
      await server.solve({ n: 6, blocked: [{ row: row % 6, column: Math.floor(row / 6) }] });
    }
    let count = 0;
    await pageWhere(busy, ({ totalCount }) => ++count && totalCount === 24);
    expect(count).toBeLessThanOrEqual((4 * (performance.now() - began)) / 1000);
    await server.start({ n: 5 });
    expect((await quiet.next()).value.data.jobList.totalCount).toBe(1);
    await Promise.all([busy.return(), quiet.return()]);
  });

  test("40 guests each see their own jobs, from reads that they share", async () => {
    const guests = [];
    while (guests.length < 40) guests.push(visitor(await newGuestToken(server)));
    const lists = guests.map((guest) => guest.subscribe(LIST, { filter: { mine: true } }));
    await Promise.all(lists.map((list) => list.next()));
    const jobs = await Promise.all(guests.map((guest, i) => guest.solve({ n: 4 + (i % 2) })));
    for (const [i, list] of lists.entries()) {
      const { nodes } = await pageWhere(list, ({ nodes }) => nodes[0]?.status === "COMPLETED");
      expect(nodes).toMatchObject([{ id: jobs[i].id, isMine: true }]);
    }
    await guests[0].cancel(jobs[0].id);
    await pageWhere(lists[0], ({ totalCount }) => totalCount === 0);

    const reads = () => server.metric("queenside_subscription_reads_total");
    const before = await reads();
    await server.remove(jobs[1].id);
    const odd = lists.filter((_, i) => i % 2);
    await Promise.all(odd.map((list) => pageWhere(list, ({ totalCount }) => totalCount === 0)));
    expect((await reads()) - before).toBeLessThan(odd.length / 2);
  });

  test("refuses a page too large, and a public caller's 21st list", async () => {
    const client = visitor();
    expect(refusalIn(await client.send(LIST, { first: 1001 }, "ws")).code).toBe("LIMIT_EXCEEDED");
    const lists = Array.from({ length: 20 }, (_, n) => client.subscribe(LIST, { filter: { n } }));
    await Promise.all(lists.map((list) => list.next()));
    expect(refusalIn(await client.send(LIST, {}, "ws"))).toEqual(
      refusal("LIMIT_EXCEEDED", /20 different job lists/),
    );
    await lists[0].return();
    await eventually(async () => (await subscribers()) === 19);
    expect((await client.subscribe(LIST).next()).value.data.jobList.totalCount).toBe(0);
  });

  test("the guests at one address may follow 200 lists in all, over either transport", async () => {
    const mine = (n) => ({ filter: { mine: true, n } });
    const guests = [];
    while (guests.length < 11) guests.push(visitor(await newGuestToken(server)));
    const late = guests.pop();
    const lists = guests.flatMap((guest) =>
      Array.from({ length: 20 }, (_, n) => guest.subscribe(LIST, mine(n))),
    );
    const opened = await Promise.all(lists.map((list) => list.next()));
    expect(opened.filter(({ value }) => value.data.jobList)).toHaveLength(200);
    for (const transport of ["ws", "sse"]) {
      const refused = await late.subscribe(LIST, mine(0), transport).next();
      expect(refusalIn(refused.value)).toEqual(refusal("LIMIT_EXCEEDED", /200 lists/));
    }
    // A list that is already followed costs nothing more, and one that ends makes room.
    expect((await guests[0].subscribe(LIST, mine(1), "sse").next()).value.data).toBeDefined();
    await lists[0].return();
    await eventually(async () => (await subscribers()) === 200);
    expect((await late.subscribe(LIST, mine(0), "sse").next()).value.data).toBeDefined();
  });
});

const STREAM = `subscription ($problem: ProblemInput!, $after: String, $batchSize: Int! = 1000) {
  solutionStream(problem: $problem, after: $after, batchSize: $batchSize) {
    isComplete pageInfo { hasNextPage endCursor } edges { cursor index node { columns } }
  }
}`;

describe.each(["ws", "sse"])("solutionStream over %s", (transport) => {
  const replies = (variables) => server.collect(STREAM, variables, transport);
  const pages = async (variables) =>
    (await replies(variables)).map(({ data }) => data.solutionStream);

  test("gives every board in batches, and resumes from any cursor", async () => {
    const problem = { n: 8 };
    const all = await pages({ problem, batchSize: 40 });
    expect(all.map(({ pageInfo }) => pageInfo.hasNextPage)).toEqual([true, true, false]);
    expect(all.flatMap(boardsOn)).toEqual(oracle(problem));
    const { edges } = await pagesOf(server, problem)({});
    expect(all.flatMap((page) => page.edges)).toEqual(edges);
    for (const index of [0, 45, 91]) {
      const rest = await pages({ problem, after: edges[index].cursor });
      const pageInfo = { endCursor: edges[91].cursor };
      expect(rest).toMatchObject([{ edges: edges.slice(index + 1), pageInfo }]);
    }
    expect(await pages({ problem: { n: 3 } })).toEqual([
      { isComplete: true, pageInfo: { hasNextPage: false, endCursor: null }, edges: [] },
    ]);
  });

  test("refuses what solutions would, and a batch size out of range", async () => {
    const problem = { n: 8 };
    const { endCursor } = (await pagesOf(server, { n: 6 })({})).pageInfo;
    for (const [variables, expected] of [
      [{ problem: { n: 33 } }, refusal("LIMIT_EXCEEDED", /limit for listing/)],
      [{ problem, after: endCursor }, refusal("BAD_USER_INPUT", /another problem/)],
      [{ problem: { n: 6 }, after: `1${endCursor}` }, refusal("BAD_USER_INPUT", /altered/)],
      [{ problem, batchSize: 0 }, refusal("BAD_USER_INPUT", /at least 1/)],
      [{ problem, batchSize: 1001 }, refusal("LIMIT_EXCEEDED", /1,000/)],
    ]) {
      expect((await replies(variables)).map(refusalIn)).toEqual([expected]);
    }
  });
});

test("a client that stops reading holds the stream back", async () => {
  await server.solve({ n: 14 });
  const query = `subscription {
    solutionStream(problem: { n: 14 }, batchSize: 1000) { nodes { rows } job { isMine } }
  }`;
  const headers = { authorization: "Bearer a-token-of-a-good-length" };
  const reads = () => server.metric("queenside_subscription_reads_total");
  const before = await reads();
  const address = `${server.url}/graphql/stream?${new URLSearchParams({ query })}`;
  const [response] = await once(http.get(address, { headers }), "response");

  // `isMine` makes one counted read for each batch.
  const sent = await eventually(async () => {
    const count = await reads();
    await sleep(300);
    return count === (await reads()) && count - before;
  });
  expect(sent).toBeLessThan(100);
  response.resume();
  await eventually(async () => (await reads()) > before + sent);
  response.destroy();
});
