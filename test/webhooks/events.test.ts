import { ANSWERS, startReceiver } from "../support/receiver.js";
import { connect } from "../support/client.js";
import { eventually } from "../support/eventually.js";
import { useServer } from "../support/server.js";

const receiver = await startReceiver();
const server = useServer({
  ...receiver.env,
  QUEENSIDE_ADMIN_TOKEN: "the-token-of-the-admin",
  QUEENSIDE_SEARCH_SECONDS: "0.001",
});
beforeEach(() => void (receiver.answer = ANSWERS.accept));
afterEach(() => expect(receiver.posts.filter(({ error }) => error)).toEqual([]));
afterAll(receiver.dispose);

const square = (row, column) => ({ row, column });
const LONG = [{ n: 20 }, { storage: "INDEX" }];

/** The body that the job's present state in the API calls for. */
async function bodyFromApi(id) {
  const { fields } = await server.get('{ __type(name: "Problem") { fields { name } } }');
  const selection = fields
    .map(({ name }) => (["queens", "blocked"].includes(name) ? `${name} { row column }` : name))
    .filter((name) => name !== "rulesHint");
  const { finishedAt, ...data } = await server.job(
    id,
    `id status goal problem { ${selection} } solutionCount error finishedAt`,
  );
  return { type: `job.${data.status.toLowerCase()}`, timestamp: finishedAt, data };
}

async function expectEvent({ id }, type, count = 1) {
  const { body } = (await receiver.received(id, count))[count - 1];
  expect(JSON.parse(body)).toEqual({ ...(await bodyFromApi(id)), type });
}

test.each([
  [{ n: 8 }, "ALL"],
  [{ n: 12 }, "COUNT"],
  [{ n: 9, fundamental: true }, "ALL"],
  [{ n: 8, symmetry: "HALF_TURN" }, "ALL"],
  [{ n: 9, queens: [square(4, 4)], blocked: [square(1, 0), square(0, 1)] }, "ALL"],
  [{ n: 4, rules: "NO_TOUCH", regions: ["aabb", "aabb", "ccdd", "ccdd"] }, "ALL"],
  [{ n: 100 }, "ONE"],
])("the end of %j for %s is posted as the API writes it", async (problem, goal) => {
  await expectEvent(await server.start(problem, { goal }), "job.completed");
});

test("a count that is known at once has an event, and a job that is only found has none", async () => {
  const listed = await server.solve({ n: 7 });
  await server.solve({ n: 7 });
  await server.cancel(listed.id);
  await expectEvent(await server.start({ n: 7 }, { goal: "COUNT" }), "job.completed");
  await server.remove(listed.id);
  await eventually(async () => (await server.metric("queenside_webhook_backlog")) === 0);
  expect(receiver.postsOf(listed.id)).toHaveLength(1);
});

test("a search that runs out of time is completed", async () => {
  // There are 39 diagonals for 40 queens, which a search takes very long to find out.
  const squares = Array.from({ length: 1600 }, (_, i) => square(Math.floor(i / 40), i % 40));
  const blocked = squares.filter(({ row, column }) => Math.abs(row - column) > 19);
  await expectEvent(await server.start({ n: 40, blocked }, { goal: "ONE" }), "job.completed");
});

test("each end of a resumed job is an event, and so is its deletion while it runs", async () => {
  const job = await server.start(...LONG);
  await server.cancel(job.id);
  await expectEvent(job, "job.cancelled");
  await server.start(...LONG);
  await server.remove(job.id);
  const [first, second] = await receiver.received(job.id, 2);
  expect(second).toMatchObject({ type: "job.cancelled", data: { status: "CANCELLED" } });
  expect(second.id).not.toBe(first.id);
  expect(second.timestamp > first.timestamp).toBe(true);
});

test("the withdrawal of a job's last user cancels it", async () => {
  const { token } = await connect(server.url).get("mutation { createGuestToken { token } }");
  const guest = connect(server.url, { token });
  const job = await guest.start({ n: 17 }, { goal: "COUNT" });
  await guest.cancel(job.id);
  await expectEvent(job, "job.cancelled");
});

test("a receiver that never answers holds up no job, and gets 16 posts at once", async () => {
  const held = [];
  receiver.answer = (response) => held.push(response);
  const jobs = [];
  for (let n = 101; n <= 120; n++) jobs.push(await server.solve({ n }, { goal: "ONE" }));
  expect(new Set(jobs.map(({ status }) => status))).toEqual(new Set(["COMPLETED"]));
  await eventually(() => held.length >= 16);
  expect(await server.metric("queenside_webhook_backlog")).toBe(20);
  expect(await server.metric("queenside_webhook_oldest_seconds")).toBeGreaterThan(0);
  expect(held).toHaveLength(16);

  receiver.answer = ANSWERS.accept;
  held.forEach(ANSWERS.accept);
  for (const { id } of jobs) await receiver.received(id);
});

test("a redirect is not followed, and the retry has the same id and body", async () => {
  receiver.answer = (response) => response.writeHead(307, { location: "/elsewhere" }).end();
  const { id } = await server.solve({ n: 6 });
  await server.logged(({ err }) => /status 307\. Redirects are not followed/.test(err?.message));
  receiver.answer = ANSWERS.accept;
  const [first, second] = await receiver.received(id, 2);
  expect(second).toMatchObject({ id: first.id, body: first.body, url: "/hook" });
  expect(Number(second.headers["webhook-timestamp"])).toBeGreaterThan(
    Number(first.headers["webhook-timestamp"]),
  );
  expect(await server.metric('queenside_webhook_attempts_total{result="failed"}')).toBe(1);
});

test("a 502 pauses all posts for a few seconds, and then they carry on", async () => {
  receiver.answer = (response) => response.writeHead(502).end();
  const failures = () => server.metric('queenside_webhook_attempts_total{result="failed"}');
  const before = await failures();
  const [refused] = await receiver.received((await server.solve({ n: 4 })).id);
  await eventually(async () => (await failures()) > before);
  receiver.answer = ANSWERS.accept;
  const [next] = await receiver.received((await server.solve({ n: 5 })).id);
  expect(next.at - refused.at).toBeGreaterThan(3_900);
  await receiver.received(refused.data.id, 2);
});
