// Live lists and streamed boards, while jobs run on other processes and things go wrong.

import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { CSV_HASHES, sha256, toCsv } from "../support/pages.js";
import { newGuestToken } from "../support/tokens.js";
import { openDatabase } from "./database.js";
import { N12 } from "./known-boards.js";
import { useHarness } from "./harness.js";
import { startRelay } from "./relay.js";

const harness = useHarness();

/** Too large to solve on the spot. */
const PROBLEM = { n: 14 };
const CSV = CSV_HASHES[PROBLEM.n];

const STREAM = `subscription ($after: String) {
  solutionStream(problem: { n: ${PROBLEM.n} }, after: $after, batchSize: 1000) {
    isComplete pageInfo { hasNextPage endCursor } nodes { columns }
  }
}`;

/** Its 100 MB stop part of the way, though Linux may let a socket's buffers grow to 36 MB. */
const PADDED = STREAM.replace("columns", `columns ${"x".repeat(220)}: n`);

/** A job of n=14 that is held up part of the way, and a stream that has caught up with it. */
async function heldStream(settings) {
  const fleet = await harness.fleet("Postgres", settings);
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const { id, shards } = await database.insertJob({ problem: PROBLEM });
  const api = await fleet.api();
  const pages = [];
  const follow = async (after) => {
    for await (const { data, errors } of api.subscribe(STREAM, { after })) {
      if (errors) return errors[0].extensions;
      pages.push(data.solutionStream);
    }
  };
  const ending = follow();

  const start = Buffer.from(shards[10].start);
  await database.sql(`UPDATE "Shard" SET "notBefore" = '2999-01-01' WHERE start >= $1`, [start]);
  const release = () => database.sql(`UPDATE "Shard" SET "notBefore" = NULL`);
  await fleet.worker();
  await eventually(() => pages.length > 0);
  expect(pages[0].isComplete).toBe(false);
  return { api, database, id, pages, follow, ending, release };
}

const hashOf = (pages) =>
  sha256(toCsv(pages.flatMap(({ nodes }) => nodes.map(({ columns }) => columns))));

test("a stream gives each board once while its job runs, through a database outage", async () => {
  const { pages, ending, release } = await heldStream();
  await release();
  const seen = pages.length;
  await eventually(() => pages.length > seen + 20);
  await harness.postgres.stop();
  await harness.postgres.start();
  expect(await ending).toBeUndefined();
  expect(hashOf(pages)).toBe(CSV);
  expect(pages.findIndex(({ pageInfo }) => !pageInfo.hasNextPage)).toBe(pages.length - 1);
});

test("a stream says why its job stopped, and resumes from its cursor", async () => {
  const { api, database, id, pages, follow, ending } = await heldStream();
  const resume = () => follow(pages.at(-1).pageInfo.endCursor);
  await api.cancel(id);
  expect(await ending).toEqual({ code: "NOT_SOLVED", reason: "JOB_CANCELLED" });

  // With no notification: the watcher's own sweep must find this change.
  const change = (status) =>
    database.sql(`UPDATE "Job" SET status = $1, error = 'Broken.', revision = revision + 1`, [
      status,
    ]);
  const caughtUp = () => eventually(() => api.metric("queenside_subscribers"));
  await change("RUNNING");
  const failing = resume();
  await caughtUp();
  await change("FAILED");
  expect(await failing).toEqual({ code: "NOT_SOLVED", reason: "JOB_FAILED" });

  await change("RUNNING");
  const deleted = resume();
  await caughtUp();
  await api.remove(id);
  expect(await deleted).toEqual({ code: "NOT_FOUND", reason: "JOB_DELETED" });
  expect(pages.every(({ pageInfo }) => pageInfo.hasNextPage)).toBe(true);

  await api.start(PROBLEM, { storage: "INDEX" });
  expect(await resume()).toBeUndefined();
  expect(hashOf(pages)).toBe(CSV);
});

/** A finished job of n=14, and a reader whose connection can be stalled. */
async function solvedWithNoWorker() {
  const fleet = await harness.fleet("Postgres");
  const [api, worker] = await Promise.all([fleet.api(), fleet.worker()]);
  const { id } = await api.solve(PROBLEM);
  await worker.stop();
  const database = await openDatabase(fleet);
  harness.afterTest(database.close);
  const relay = await startRelay(api.url);
  harness.afterTest(relay.close);
  const reader = connect(new URL(relay.url).origin);
  harness.afterTest(reader.close);
  return { fleet, api, id, database, relay, reader };
}

test.each(["ws", "sse"])(
  "a stream waits while its job is repaired, over %s",
  async (transport) => {
    const { fleet, api, id, database, relay, reader } = await solvedWithNoWorker();

    const stalled = relay.stallAfter(2 ** 20);
    const replies = [];
    const ending = (async () => {
      for await (const reply of reader.subscribe(PADDED, {}, transport)) replies.push(reply);
    })();
    await stalled;
    await database.sql(`UPDATE "Job" SET "rowChecksum" = 0`);
    expect(await api.start(PROBLEM)).toMatchObject({ id, status: "QUEUED" });
    await api.logged(({ repairs }) => repairs);
    relay.flow();
    await eventually(
      async () => replies.at(-1)?.errors ?? (await api.metric("queenside_subscribers")),
    );
    expect(replies.at(-1)?.errors).toBeUndefined();

    await fleet.worker();
    await ending;
    expect(hashOf(replies.map(({ data }) => data.solutionStream))).toBe(CSV);
  },
  120_000,
);

test("a narrowed stream waits too, and a query names the job to wait for", async () => {
  const { fleet, api, id, database, relay, reader } = await solvedWithNoWorker();

  const problem = "{ n: 14, blocked: [{ row: 7, column: 3 }] }";
  const total = Number(await api.get(`{ count(problem: ${problem}) }`));
  const stalled = relay.stallAfter(2 ** 20);
  const ending = reader.collect(PADDED.replace("{ n: 14 }", problem));
  await stalled;
  await database.sql(`UPDATE "Job" SET "rowChecksum" = 0`);
  await api.start(PROBLEM);
  await api.logged(({ repairs }) => repairs);
  relay.flow();
  const { errors } = await api.send(`{ solutions(problem: ${problem}) { totalCount } }`);
  expect(errors[0].message).toContain(`Job ${id} is solving`);

  await fleet.worker();
  const replies = await ending;
  expect(replies.at(-1).errors).toBeUndefined();
  expect(replies.flatMap(({ data }) => data.solutionStream.nodes)).toHaveLength(total);
}, 120_000);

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
