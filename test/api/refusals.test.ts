// What a caller's budget allows, and that a refusal names only the steps that would work for them.

import { connect } from "../support/client.js";
import { refusal, refusalIn } from "../support/pages.js";
import { createStorage, startApi, useServer } from "../support/server.js";
import { newGuestToken } from "../support/tokens.js";

const admin = useServer({
  QUEENSIDE_ADMIN_TOKEN: "a-token-for-the-tests-of-refusals",
  QUEENSIDE_PUBLIC_MAX_N: "13",
  QUEENSIDE_PUBLIC_MAX_COUNTED_N: "14",
  QUEENSIDE_MAX_STORED_N: "13",
  QUEENSIDE_MAX_INDEXED_N: "15",
  QUEENSIDE_MAX_COUNTED_N: "16",
});
let visitor;
beforeAll(() => void (visitor = connect(admin.url)));
afterAll(() => visitor.close());

const STEPS = {
  search: /query solutions pages|first and after/,
  random: /randomBoard/,
  job: /mutation solve/,
  count: /goal COUNT can/,
  index: /Ask for INDEX/,
  token: /admin token/,
};
const stepsIn = ({ message }) => Object.keys(STEPS).filter((name) => STEPS[name].test(message));
const callerNamed = (name) => (name === "admin" ? admin : visitor);
const refusalOf = async (caller, input) => (await caller.trySolve(input)).userErrors[0];

test.each([
  ["visitor", "solutions(problem: { n: 24 }) { totalCount }", ["search"]],
  ["admin", "solutions(problem: { n: 24, symmetry: HALF_TURN }) { totalCount }", ["search"]],
  ["visitor", "solutions(problem: { n: 40 }) { totalCount }", ["random"]],
  ["visitor", "sample(problem: { n: 24 }) { n }", ["random"]],
  ["visitor", "solveNQueens(n: 12)", ["search"]],
  ["visitor", "solveNQueens(n: 33)", ["random"]],
])("the %s's %s names %j", async (name, field, steps) => {
  expect(stepsIn(refusalIn(await callerNamed(name).send(`{ ${field} }`)))).toEqual(steps);
});

test("a stream's total is refused as a page's is", async () => {
  const stream = "subscription { solutionStream(problem: { n: 24 }) { totalCount } }";
  expect(stepsIn(refusalIn(await visitor.send(stream, {}, "ws")))).toEqual(["search"]);
});

test.each([
  ["visitor", { problem: { n: 14 } }, ["search", "count", "token"]],
  ["visitor", { problem: { n: 15, blocked: [{ row: 0, column: 0 }] } }, ["search", "token"]],
  ["visitor", { problem: { n: 16 }, goal: "COUNT" }, ["search", "token"]],
  ["visitor", { problem: { n: 24 } }, ["search"]],
  ["visitor", { problem: { n: 33 } }, ["random"]],
  ["admin", { problem: { n: 16 } }, ["search", "count"]],
  ["admin", { problem: { n: 14 }, storage: "BOARDS" }, ["index"]],
])("the %s's job %j names %j", async (name, input, steps) => {
  const error = await refusalOf(callerNamed(name), input);
  expect([error.code, stepsIn(error)]).toEqual(["LIMIT_EXCEEDED", steps]);
  if (!input.storage) expect(error.message).not.toMatch(/storage|INDEX|BOARDS/);
});

test("an estimate beyond all patience is put in words", async () => {
  const { message } = await refusalOf(admin, { problem: { n: 32, rules: "NO_TOUCH" } });
  expect(message).toMatch(/estimated at more than a century of CPU time/);
});

describe("the advice for an unfinished job", () => {
  const server = useServer(
    { QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length", QUEENSIDE_PUBLIC_MAX_N: "16" },
    ["--no-worker"],
  );
  const READS = [
    "{ sample(problem: { n: 16 }) { n } }",
    "{ indexOf(problem: { n: 16 }, columns: [0, 2, 4, 1, 12, 8, 13, 11, 14, 5, 15, 6, 3, 10, 7, 9]) }",
    "subscription { solutionStream(problem: { n: 16 }) { totalCount } }",
  ];
  async function expectAdvice(caller, advice, reads = READS) {
    for (const read of reads) {
      expect(refusalIn(await caller.send(read, {}, "sse")).message).toMatch(advice);
    }
  }

  test("is to wait, to resume it, or to get the token, as `solve` would have it", async () => {
    const guest = connect(server.url, { token: await newGuestToken(server) });
    await expectAdvice(guest, /start a job with the mutation solve/);
    const tooLarge = ["{ solutions(problem: { n: 17 }) { totalCount } }"];
    await expectAdvice(guest, /A job of this size needs the admin token/, tooLarge);
    await expectAdvice(server, /start a job with the mutation solve/, tooLarge);
    const { id } = await guest.start({ n: 16 });
    await expectAdvice(guest, new RegExp(`Job ${id} is solving it`), READS.slice(0, 2));
    await guest.cancel(id);
    await expectAdvice(guest, /resume the job with the mutation solve/);
    await guest.start({ n: 16 });
    await server.cancel(id);
    await expectAdvice(guest, /Resuming the job needs the admin token/);
    await expectAdvice(server, /resume the job with the mutation solve/);
  });
});

test("an empty list of squares is priced and budgeted as no constraint", async () => {
  async function costOf(problem) {
    const page = `solutions(problem: ${problem}, first: 1000) { nodes { rows } }`;
    const pages = Array.from({ length: 40 }, (_, at) => `page${at}: ${page}`);
    const { message } = refusalIn(await visitor.send(`{ ${pages.join(" ")} }`));
    return Number(/costs ([\d,]+)/.exec(message)[1].replaceAll(",", "")) / pages.length;
  }
  const plain = await costOf("{ n: 16 }");
  // Each value in a document costs 1.
  expect(await costOf("{ n: 16, queens: [], blocked: [], symmetry: null }")).toBe(plain + 3);
  expect(await costOf("{ n: 16, queens: [{ row: 0, column: 0 }] }")).toBeGreaterThan(
    plain + 10_000,
  );
  expect(await refusalOf(visitor, { problem: { n: 15, queens: [] } })).toEqual(
    await refusalOf(visitor, { problem: { n: 15 } }),
  );
});

describe("a COUNT that a finished job already knows", () => {
  const FIELDS = "id status progress solutionCount outcome startedAt finishedAt";
  const count = (caller, problem) => caller.start(problem, { goal: "COUNT" }, FIELDS);

  test("is complete in the reply, even beyond the caller's budget", async () => {
    const problem = { n: 20, symmetry: "HALF_TURN" };
    expect(await refusalOf(visitor, { problem, goal: "COUNT" })).toMatchObject(
      refusal("LIMIT_EXCEEDED", /estimated at/),
    );
    await admin.solve(problem);
    const job = await count(visitor, problem);
    expect(job).toMatchObject({ status: "COMPLETED", progress: 1, solutionCount: "144620" });
    expect([job.startedAt, job.finishedAt]).not.toContain(null);
    expect(await count(visitor, problem)).toEqual(job);
  });

  test("completes a COUNT that had been cancelled", async () => {
    const problem = { n: 9, fundamental: true };
    const storage = await createStorage();
    let server = await startApi(storage.env, ["--no-worker"]);
    try {
      const { id } = await count(server, problem);
      expect((await server.cancel(id)).job.status).toBe("CANCELLED");
      await server.stop();
      server = await startApi(storage.env);
      await server.solve(problem);
      expect(await count(server, problem)).toMatchObject({
        id,
        status: "COMPLETED",
        solutionCount: "46",
      });
    } finally {
      await server.stop().then(storage.dispose);
    }
  });

  test("follows from a proof that there is no board, but not from one board", async () => {
    const [none, some] = [{ n: 3 }, { n: 7 }];
    for (const problem of [none, some]) await admin.solve(problem, { goal: "ONE" });
    expect(await count(visitor, none)).toMatchObject({
      status: "COMPLETED",
      outcome: "UNSOLVABLE",
    });
    expect(await visitor.solve(some, { goal: "COUNT" })).toMatchObject({ solutionCount: "40" });
  });
});
