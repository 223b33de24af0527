import { eventually } from "../support/eventually.js";
import { refusal, refusalIn } from "../support/pages.js";
import { useServer } from "../support/server.js";

const server = useServer();

const PROGRESS =
  "subscription ($id: ID!) { job: jobProgress(id: $id) { status progress etaSeconds } }";
const COMPLETED = "subscription ($id: ID) { job: jobCompleted(id: $id) { id status } }";

const subscribers = () => server.metric("queenside_subscribers");

let problemsMade = 0;
/** A small problem that no earlier test has solved. */
function newProblem() {
  const bits = ++problemsMade;
  const squares = Array.from({ length: 10 }, (_, i) => ({ row: i % 5, column: Math.floor(i / 5) }));
  return { n: 5, blocked: squares.filter((_, bit) => bits & (1 << bit)) };
}

describe.each(["ws", "sse"])("over %s", (transport) => {
  test("a subscriber to a job that has ended gets it at once", async () => {
    const { id } = await server.solve({ n: 6 });
    expect(await server.collect(PROGRESS, { id }, transport)).toEqual([
      { data: { job: { status: "COMPLETED", progress: 1, etaSeconds: 0 } } },
    ]);
    expect(await server.collect(COMPLETED, { id }, transport)).toEqual([
      { data: { job: { id, status: "COMPLETED" } } },
    ]);
  });

  test("100 subscribers, each straight after its solve, all get the end", async () => {
    const rounds = async () => {
      for (let round = 0; round < 25; round++) {
        const { id } = await server.start(newProblem());
        const events = await server.collect(round % 2 ? PROGRESS : COMPLETED, { id }, transport);
        expect(events.at(-1).data.job.status).toBe("COMPLETED");
      }
    };
    await Promise.all([rounds(), rounds(), rounds(), rounds()]);
  });

  test("progress only rises, and is 1 only at the end", async () => {
    const problem = { n: 16, fundamental: transport === "sse" };
    const { id } = await server.start(problem, { storage: "INDEX" });
    const began = performance.now();
    const states = (await server.collect(PROGRESS, { id }, transport)).map(({ data }) => data.job);
    const seconds = (performance.now() - began) / 1000;

    const shares = states.map(({ progress }) => progress);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.indexOf(1)).toBe(shares.length - 1);
    expect(states.some(({ progress, etaSeconds }) => progress < 1 && etaSeconds > 0)).toBe(true);
    // The first and the last event wait for nothing.
    expect(states.length - 2).toBeLessThanOrEqual(10 * seconds);
  });

  test("an unknown job is NOT_FOUND, and so is one that is deleted meanwhile", async () => {
    for (const query of [PROGRESS, COMPLETED]) {
      const replies = await server.collect(query, { id: "nothing" }, transport);
      expect(replies.map(refusalIn)).toEqual([refusal("NOT_FOUND", /"nothing"/)]);
    }
    const { id } = await server.start({ n: 19 });
    const events = server.subscribe(PROGRESS, { id }, transport);
    await events.next();
    await server.remove(id);
    let last;
    for await (last of events);
    expect(refusalIn(last).code).toBe("NOT_FOUND");
  });

  test("the feed tells of jobs that end after it starts, cancelled ones too", async () => {
    await eventually(async () => (await subscribers()) === 0);
    const feed = server.subscribe(COMPLETED, {}, transport);
    await eventually(async () => (await subscribers()) === 1);
    const solved = await server.solve(newProblem());
    expect((await feed.next()).value.data.job).toEqual({ id: solved.id, status: "COMPLETED" });
    const { id } = await server.start({ n: 19 });
    await server.cancel(id);
    expect((await feed.next()).value.data.job).toEqual({ id, status: "CANCELLED" });
    await feed.return();
  });
});

test("a subscription by plain POST is told which transports to use", async () => {
  expect(refusalIn(await server.send(COMPLETED))).toEqual(
    refusal("BAD_USER_INPUT", /graphql-ws.*graphql-sse/),
  );
});

test("a syntax error leaves the socket's other subscriptions alive", async () => {
  const { id } = await server.start({ n: 19 });
  const events = server.subscribe(COMPLETED, { id });
  expect(refusalIn(await server.send("subscription {", {}, "ws")).code).toBe(
    "GRAPHQL_PARSE_FAILED",
  );
  await server.cancel(id);
  expect((await events.next()).value.data.job.status).toBe("CANCELLED");
});
