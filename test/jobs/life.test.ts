import { eventually } from "../support/eventually.js";
import { oracle } from "../support/oracle.js";
import { allBoards, pagesOf, refusal, refusalIn } from "../support/pages.js";
import { knock } from "../support/raw-request.js";
import { startApi, useServer } from "../support/server.js";

const server = useServer({ QUEENSIDE_SEARCH_SECONDS: "0.001" });

const square = (row, column) => ({ row, column });
const jobCount = async () => (await server.get("{ jobs { totalCount } }")).totalCount;

test("jobs are listed newest first, by Relay's rules", async () => {
  for (const n of [1, 2, 3, 4, 5]) await server.solve({ n });
  const list = async (args) => {
    const { edges, pageInfo, totalCount } = await server.get(`{ jobs(${args}) {
      totalCount pageInfo { hasPreviousPage hasNextPage } edges { cursor node { problem { n } } }
    } }`);
    const sizes = edges.map(({ node }) => node.problem.n).join("");
    return { edges, summary: [sizes, pageInfo.hasPreviousPage, pageInfo.hasNextPage, totalCount] };
  };
  const { edges } = await list("first: 5");
  const at = (n) => JSON.stringify(edges[5 - n].cursor);
  for (const [args, ...summary] of [
    ["first: 2", "54", false, true, 5],
    [`first: 2, after: ${at(4)}`, "32", true, true, 5],
    [`first: 2, after: ${at(2)}`, "1", true, false, 5],
    ["last: 2", "21", true, false, 5],
    [`last: 2, before: ${at(3)}`, "54", false, true, 5],
    [`first: 5, after: ${at(5)}, before: ${at(2)}`, "43", true, false, 5],
    ["first: 3, last: 1", "3", true, true, 5],
    ["first: 0", "", false, true, 5],
    ["last: 0", "", true, false, 5],
    ["filter: { n: 4, statuses: [COMPLETED] }", "4", false, false, 1],
    ["filter: { statuses: [FAILED] }", "", false, false, 0],
  ]) {
    expect((await list(args)).summary).toEqual(summary);
  }
  const reply = await server.send('{ jobs(after: "x") { totalCount } }');
  expect(refusalIn(reply).code).toBe("BAD_USER_INPUT");
});

test("twenty equal requests make one job, however their squares are ordered", async () => {
  const blocked = [square(0, 0), square(3, 4)];
  const requests = Array.from({ length: 20 }, (_, i) =>
    server.solve({ n: 8, blocked: i % 2 ? blocked : [...blocked, ...blocked].reverse() }),
  );
  const jobs = await Promise.all(requests);
  expect(new Set(jobs.map(({ id, status }) => `${id} ${status}`)).size).toBe(1);
});

test("storage follows an existing job, then the size", async () => {
  const indexed = await server.solve({ n: 7 }, { storage: "INDEX" });
  expect((await server.solve({ n: 7 })).id).toBe(indexed.id);
  const stored = await server.solve({ n: 7 }, { storage: "BOARDS" });
  expect((await server.solve({ n: 7 })).id).toBe(stored.id);
  for (const [problem, input, storage] of [
    [{ n: 17 }, {}, "BOARDS"],
    [{ n: 18 }, {}, "INDEX"],
    [{ n: 20 }, {}, "INDEX"],
    [{ n: 19, queens: [square(3, 3), square(10, 5)] }, {}, "BOARDS"],
  ]) {
    const job = await server.start(problem, input);
    expect(job.storage).toBe(storage);
    await server.remove(job.id);
  }
  expect(
    await server.get(
      "{ limits { maxPageSize maxN count: maxN(goal: COUNT) one: maxN(goal: ONE) } }",
    ),
  ).toEqual({ maxPageSize: 1000, maxN: 20, count: 22, one: 1000 });
});

test("a cancelled job keeps its work, and carries on to the exact count", async () => {
  const { id } = await server.start({ n: 18 }, { goal: "COUNT" });
  await server.until(id, ({ progress }) => progress > 0);
  const { job: cancelled } = await server.cancel(id);
  expect(cancelled).toMatchObject({ status: "CANCELLED", outcome: "SOLVABLE" });
  expect(cancelled.progress).toBeLessThan(1);

  const resumed = await server.start({ n: 18 }, { goal: "COUNT" });
  expect(resumed).toMatchObject({ id, status: "QUEUED", progress: cancelled.progress });
  const finished = await server.ended(id);
  expect(finished).toMatchObject({
    status: "COMPLETED",
    solutionCount: "666090624",
    storage: null,
  });
  expect((await server.cancel(id)).job).toEqual(finished);
});

test("waitSeconds gives the job as it stands when the time is up", async () => {
  const job = await server.start({ n: 19 }, { waitSeconds: 1 });
  expect(job.progress).toBeLessThan(1);
  await server.remove(job.id);
});

test("a search at its time limit is UNKNOWN, and carries on when asked again", async () => {
  // There are 39 diagonals for 40 queens, which a search takes very long to find out.
  const n = 40;
  const blocked = Array.from({ length: n * n }, (_, i) => square(Math.floor(i / n), i % n)).filter(
    ({ row, column }) => Math.abs(row - column) > 19,
  );
  const job = await server.solve({ n, blocked }, { goal: "ONE" });
  expect(job).toMatchObject({ status: "COMPLETED", outcome: "UNKNOWN", solutionCount: "0" });
  expect(await server.start({ n, blocked }, { goal: "ONE" })).toMatchObject({
    id: job.id,
    status: "QUEUED",
  });
  await server.remove(job.id);
});

test("node and nodes fetch jobs and problems, and null for anything else", async () => {
  const job = await server.solve({ n: 6, queens: [square(0, 1)] }, {}, "id problem { id }");
  const nodes = await server.get(
    `query ($ids: [ID!]!) { nodes(ids: $ids) {
      __typename ... on Job { solutionCount } ... on Problem { n queens { row column } }
    } }`,
    { ids: [job.problem.id, "problem_MA", job.id, crypto.randomUUID()] },
  );
  expect(nodes).toEqual([
    { __typename: "Problem", n: 6, queens: [square(0, 1)] },
    null,
    { __typename: "Job", solutionCount: "1" },
    null,
  ]);
});

test.each([
  [{ problem: { n: 0 } }, "BAD_USER_INPUT", "problem.n", /at least 1, not 0/],
  [{ problem: { n: -8 } }, "BAD_USER_INPUT", "problem.n", /not -8/],
  [
    { problem: { n: 4, blocked: [square(0, 0), square(0, 4)] } },
    "BAD_USER_INPUT",
    "problem.blocked.1",
    /column 4 is off/,
  ],
  [
    { problem: { n: 2, regions: ["ab", "bb"] } },
    "BAD_USER_INPUT",
    "problem.rules",
    /NO_TOUCH.*CLASSIC/,
  ],
  [{ problem: { n: 2, regions: ["ab"] } }, "BAD_USER_INPUT", "problem.regions", /1 row,/],
  [
    { problem: { n: 2, regions: ["ab", "a"] } },
    "BAD_USER_INPUT",
    "problem.regions.1",
    /1 character,/,
  ],
  [
    { problem: { n: 2, regions: ["ab", "cd"] } },
    "BAD_USER_INPUT",
    "problem.regions",
    /4 different/,
  ],
  [{ problem: { n: 4 }, goal: "COUNT", storage: "INDEX" }, "BAD_USER_INPUT", "storage", /goal ALL/],
  [{ problem: { n: 4 }, waitSeconds: -1 }, "BAD_USER_INPUT", "waitSeconds", /negative/],
  [{ problem: { n: 4 }, waitSeconds: 61 }, "LIMIT_EXCEEDED", "waitSeconds", /limit is 60/],
  [
    { problem: { n: 18 }, storage: "BOARDS" },
    "LIMIT_EXCEEDED",
    "problem",
    /estimated at .* MB.*n=17/,
  ],
  [{ problem: { n: 21 } }, "LIMIT_EXCEEDED", "problem", /estimated at .*n=20/],
  [{ problem: { n: 32, queens: [square(0, 0)] } }, "LIMIT_EXCEEDED", "problem", /estimated at/],
  [{ problem: { n: 23 }, goal: "COUNT" }, "LIMIT_EXCEEDED", "problem", /estimated at .*n=22/],
  [{ problem: { n: 33 } }, "LIMIT_EXCEEDED", "problem.n", /is 32/],
  [
    { problem: { n: 65, rules: "SUPERQUEEN" }, goal: "ONE" },
    "LIMIT_EXCEEDED",
    "problem.n",
    /is 64/,
  ],
  [{ problem: { n: 1001 }, goal: "ONE" }, "LIMIT_EXCEEDED", "problem.n", /is 1000/],
])("%j is refused, and stores nothing", async (input, code, path, words) => {
  const before = await jobCount();
  expect(await server.trySolve(input)).toEqual({
    job: null,
    userErrors: [{ ...refusal(code, words), field: ["input", ...path.split(".")] }],
  });
  expect(await jobCount()).toBe(before);
});

test.each(["nothing", crypto.randomUUID()])("an unknown id is NOT_FOUND", async (id) => {
  const userErrors = [refusal("NOT_FOUND", id)];
  expect(await server.cancel(id)).toEqual({ job: null, userErrors });
  expect(await server.remove(id)).toEqual({ deletedJobId: null, userErrors });
});

describe.each(["http", "ws", "sse"])("with no token, over %s", (transport) => {
  test.each([
    [{ host: "localhost:4000", origin: "http://localhost:5173" }, true],
    [{ host: "[::1]:4000", authorization: "Bearer anything" }, true],
    [{ host: "rebound.example" }, false],
    [{ host: "rebound.example", origin: "http://rebound.example" }, false],
    [{ origin: "https://other.example" }, false],
    [{ origin: "http://localhost.example" }, false],
  ])("%j is let in: %s", async (headers, isIn) => {
    expect(await knock(server.url, transport, headers)).toMatchObject(
      isIn ? { isIn } : { status: 403 },
    );
  });
});

test("boards and cursors outlive a restart, until a set age removes them", async () => {
  const { id } = await server.solve({ n: 9 });
  const { endCursor } = (await pagesOf(server, { n: 9 })({ first: 7 })).pageInfo;
  expect(await server.stop()).toMatchObject({ code: 0, stderr: "" });

  let restarted = await startApi(server.env);
  const pages = pagesOf(restarted, { n: 9 });
  expect(await allBoards(pages)).toEqual(oracle({ n: 9 }));
  expect(await pages({ first: 1, after: endCursor })).toMatchObject({
    job: { id },
    edges: [{ index: "7" }],
  });
  const live = await restarted.start({ n: 19 });
  await restarted.stop();

  restarted = await startApi({ ...server.env, QUEENSIDE_RETENTION_HOURS: "0.0001" }, [
    "--no-worker",
  ]);
  const jobs = await eventually(async () => {
    const { nodes } = await restarted.get("{ jobs { nodes { id } } }");
    return nodes.length <= 1 && nodes;
  }).finally(restarted.stop);
  expect(jobs).toEqual([{ id: live.id }]);
});
