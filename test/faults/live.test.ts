// Live lists and streamed boards, while jobs run on other processes and things go wrong.

import { boardsOf } from "../../src/engine/queens/board.js";
import { plainProblem } from "../../src/engine/queens/problem.js";
import { listBoards } from "../../src/engine/solver/enumerate.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { sha256, toCsv } from "../support/pages.js";
import { newGuestToken } from "../support/tokens.js";
import { openDatabase } from "./database.js";
import { N12 } from "./known-boards.js";
import { useHarness } from "./harness.js";
import { startRelay } from "./relay.js";

const harness = useHarness();

const PROBLEM = { n: 14 };

const STREAM = `subscription ($after: String) {
  solutionStream(problem: { n: ${PROBLEM.n} }, after: $after, batchSize: 1000) {
    isComplete pageInfo { hasNextPage endCursor } nodes { columns }
  }
}`;

/** Its 100 MB stop part of the way, though Linux may let a socket's buffers grow to 36 MB. */
const PADDED = STREAM.replace("columns", `columns ${"x".repeat(220)}: n`);

const hashOf = (pages) =>
  sha256(toCsv(pages.flatMap(({ nodes }) => nodes.map(({ columns }) => columns))));

test("a stream with no job gives each board once, through a database outage", async () => {
  const api = await (await harness.fleet("Postgres")).api();
  const boards = [];
  const query = STREAM.replace("n: 14", "n: 16");
  const reading = (async () => {
    for await (const { data } of api.subscribe(query)) {
      boards.push(...data.solutionStream.nodes.map(({ columns }) => columns));
      if (boards.length >= wanted) return;
    }
  })();
  let wanted = Infinity;
  await eventually(() => boards.length > 0);
  await harness.postgres.stop();
  await harness.postgres.start();
  wanted = boards.length + 100_000;
  await reading;
  const runs = [];
  for (const run of listBoards(plainProblem(16))) {
    if (runs.push(...boardsOf(run, 16)) >= boards.length) break;
  }
  expect(sha256(toCsv(boards))).toBe(sha256(toCsv(runs.slice(0, boards.length))));
});

test("listProgress follows another process, a change with no notification, and an outage", async () => {
  const fleet = await harness.fleet("Postgres");
  const [watched, other] = await Promise.all([fleet.api(), fleet.api()]);
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const query = `subscription {
    listProgress(problem: { n: 17, blocked: [{ row: 3, column: 3 }] }) { job { status } }
  }`;
  const events = watched.subscribe(query);
  const next = async () => (await events.next()).value.data.listProgress.job?.status;
  expect(await next()).toBeUndefined();
  const { id } = await other.start({ n: 17 });
  expect(await next()).toBe("QUEUED");
  await database.sql(`UPDATE "Job" SET status = 'FAILED', revision = revision + 1`);
  expect(await next()).toBe("FAILED");

  await harness.postgres.stop();
  expect((await watched.send(query, {}, "ws")).errors[0].extensions.code).toBe("UNAVAILABLE");
  await harness.postgres.start();
  expect(await next()).toBe("FAILED");
  await eventually(async () => (await other.remove(id).catch(() => null))?.deletedJobId);
  await eventually(async () => (await next()) === undefined);
});

/** A finished job of n=14, and a reader whose connection can be stalled. */
async function solvedWithNoWorker() {
  const fleet = await harness.fleet("Postgres");
  const [api, worker] = await Promise.all([fleet.api(), fleet.worker()]);
  await api.solve(PROBLEM);
  await worker.stop();
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const relay = await startRelay(api.url);
  harness.afterTest(relay.close);
  const reader = connect(new URL(relay.url).origin);
  harness.afterTest(reader.close);
  return { api, database, relay, reader };
}

test.each([
  ["ws", "{ n: 14 }"],
  ["sse", "{ n: 14, blocked: [{ row: 7, column: 3 }] }"],
])(
  "a stream over %s of %s outlives damage, with no worker to repair it",
  async (transport, problem) => {
    const { api, database, relay, reader } = await solvedWithNoWorker();
    const { exportUrl } = await api.get(
      `{ solutions(problem: ${problem}) { exportUrl(format: CSV) } }`,
    );
    const expected = sha256(await (await fetch(exportUrl)).text());
    const stalled = relay.stallAfter(2 ** 20);
    const ending = reader.collect(PADDED.replace("{ n: 14 }", problem), {}, transport);
    await stalled;
    await database.sql(`UPDATE "Job" SET "rowChecksum" = 0`);
    await api.start(PROBLEM);
    await api.logged(({ repairs }) => repairs);
    relay.flow();
    expect(hashOf((await ending).map(({ data }) => data.solutionStream))).toBe(expected);
  },
  120_000,
);

test("a public stream and a list past their rate wait, and lose nothing", async () => {
  const fleet = await harness.fleet("Postgres", { QUEENSIDE_REQUESTS_PER_MINUTE: "15" });
  const server = await fleet.server();
  await server.solve(N12.problem);
  const visitor = connect(server.url);
  harness.afterTest(visitor.close);
  // With this many fields, each event of the list counts as a request.
  const ids = Array.from({ length: 10 }, (_, at) => `id${at}: id`).join(" ");
  const list = visitor.subscribe(
    `subscription { jobList(filter: { n: 6 }, first: 1000) { totalCount nodes { ${ids} } } }`,
  );
  await list.next();
  const stream = visitor.subscribe(
    "subscription { solutionStream(problem: { n: 12 }, batchSize: 1000) { nodes { columns } } }",
  );
  const replies = [(await stream.next()).value];
  await eventually(async () => (await visitor.post({ query: "{ __typename }" })).status === 429);
  await server.start({ n: 6 });
  expect((await list.next()).value).toMatchObject({ data: { jobList: { totalCount: 1 } } });
  for await (const reply of stream) replies.push(reply);
  expect(hashOf(replies.map(({ data }) => data.solutionStream))).toBe(N12.sha256);
});

test("a guest's list follows another process, and catches up after an outage", async () => {
  const fleet = await harness.fleet("Postgres");
  const [watched, other] = await Promise.all([fleet.api(), fleet.server()]);
  const token = await newGuestToken(watched);
  const [here, there] = [watched, other].map(({ url }) => connect(url, { token }));
  harness.afterTest(here.close);
  const query = "subscription { jobList(filter: { mine: true }) { nodes { status isMine } } }";
  const events = here.subscribe(query);
  async function shows(...statuses) {
    const nodes = statuses.map((status) => ({ status, isMine: true }));
    let reply;
    do reply = (await events.next()).value;
    while (JSON.stringify(reply.data.jobList.nodes) !== JSON.stringify(nodes));
  }
  await shows();
  const { id } = await there.start({ n: 6 });
  await shows("COMPLETED");

  await harness.postgres.stop();
  // A new list is refused when a read fails. The old one then hears its page again.
  expect((await here.send(query, {}, "ws")).errors[0].extensions.code).toBe("UNAVAILABLE");
  await harness.postgres.start();
  await shows("COMPLETED");
  await eventually(() => there.start({ n: 7 }).catch(() => null));
  await shows("COMPLETED", "COMPLETED");
  await other.remove(id);
  await shows("COMPLETED");
});

test("a job forgets its oldest guests, who then keep it going as callers with no token", async () => {
  const fleet = await harness.fleet("Postgres");
  const api = await fleet.api();
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const newGuest = async () => connect(api.url, { token: await newGuestToken(api) });
  const [oldest, newest] = [await newGuest(), await newGuest()];
  const { id } = await oldest.start({ n: 6 });
  await database.sql(
    `INSERT INTO "JobRequest" SELECT $1, 'guest:' || i FROM generate_series(2, 10000) AS i`,
    [id],
  );
  expect(await newest.start({ n: 6 }, {}, "isMine")).toEqual({ isMine: true });
  expect(await oldest.job(id, "isMine")).toEqual({ isMine: false });
  expect(
    await database.sql(`SELECT split_part(requester, ':', 1) AS kind, count(*)::int
      FROM "JobRequest" GROUP BY kind ORDER BY kind`),
  ).toEqual([
    { kind: "anonymous", count: 1 },
    { kind: "guest", count: 10_000 },
  ]);
});

test("withdrawing and asking again buys no more solver time", async () => {
  const fleet = await harness.fleet("Postgres");
  const api = await fleet.api();
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const guest = connect(api.url, { token: await newGuestToken(api) });
  const { id } = await guest.start({ n: 6 });
  await database.sql(`UPDATE "Job" SET "secondsLeft" = 7`);
  expect((await guest.cancel(id)).job.status).toBe("CANCELLED");
  expect((await guest.start({ n: 6 })).status).toBe("QUEUED");
  expect(await database.sql(`SELECT "secondsLeft" FROM "Job"`)).toEqual([{ secondsLeft: 7 }]);
});
