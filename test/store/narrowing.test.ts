// A problem that only adds to one whose list is complete is answered from that list.

import fc from "fast-check";
import { problemToText } from "../../src/engine/queens/problem-text.js";
import { parseProblem } from "../../src/engine/queens/problem.js";
import { isFundamental } from "../../src/engine/queens/symmetry.js";
import { expectAsItsOwnJob, frequencies, HEAT_MAP, square } from "../support/narrowing.js";
import { oracle } from "../support/oracle.js";
import { pagesOf, toCsv } from "../support/pages.js";
import { SEED, squareOn } from "../support/problems.js";
import { createStorage, startApi, useServer } from "../support/server.js";

const server = useServer();

afterEach(async () => {
  for (const { id } of (await server.get("{ jobs { nodes { id } } }")).nodes)
    await server.remove(id);
});

/** Mostly in the top rows, where the list's order matters. */
const squares = (n, maxLength) =>
  fc.array(
    fc.oneof(
      squareOn(n),
      squareOn(n).map(({ row, column }) => square(row % 2, column)),
    ),
    { maxLength },
  );

const widerProblems = (rules, min, max) =>
  fc.integer({ min, max }).chain((n) =>
    fc.oneof(
      { weight: 2, arbitrary: fc.constant({ n, rules }) },
      fc
        .tuple(squares(n, 1), squares(n, 2))
        .map(([queens, blocked]) => ({ n, rules, queens, blocked })),
    ),
  );

const narrowingsOf = (wider) =>
  fc
    .tuple(
      squares(wider.n, 2),
      squares(wider.n, 3),
      fc.constantFrom(null, null, null, null, "HALF_TURN", "QUARTER_TURN"),
    )
    .map(([queens, blocked, symmetry]) => ({
      ...wider,
      queens: [...(wider.queens ?? []), ...queens],
      blocked: [...(wider.blocked ?? []), ...blocked],
      symmetry,
    }));

async function expectOracle(problem, boards = oracle(problem)) {
  expect(await expectAsItsOwnJob(server, problem)).toMatchObject({
    count: String(boards.length),
    squareFrequency: frequencies(problem.n, boards),
    csv: toCsv(boards),
  });
}

describe.each(["BOARDS", "INDEX"])("a list with %s storage", (storage) => {
  test.each([
    ["CLASSIC", 4, 11],
    ["NO_TOUCH", 4, 8],
  ])("narrows to the oracle's boards under %s rules", (rules, min, max) =>
    fc.assert(
      fc.asyncProperty(
        widerProblems(rules, min, max).chain((wider) =>
          fc.tuple(fc.constant(wider), narrowingsOf(wider)),
        ),
        async ([wider, problem]) => {
          fc.pre(problemToText(parseProblem(wider)) !== problemToText(parseProblem(problem)));
          const { id } = await server.solve(wider, { storage });
          await expectOracle(problem).finally(() => server.remove(id));
        },
      ),
      { seed: SEED, numRuns: 16 },
    ),
  );

  test.each([1, 8, 9])("of n=%i narrows to its fundamental boards", async (n) => {
    await server.solve({ n }, { storage });
    await expectOracle({ n, fundamental: true }, oracle({ n }).filter(isFundamental));
  });

  test.each([
    [{ n: 12 }, { symmetry: "QUARTER_TURN" }],
    [{ n: 12, symmetry: "HALF_TURN" }, { symmetry: "QUARTER_TURN" }],
    [{ n: 11, symmetry: "HALF_TURN" }, { blocked: [square(9, 2)] }],
    [{ n: 9 }, { queens: [square(0, 4)] }],
    [{ n: 9 }, { fundamental: true, queens: [square(4, 4)] }],
    [{ n: 9, fundamental: true }, { blocked: [square(5, 2)] }],
    [{ n: 9, blocked: [square(0, 1), square(0, 7)] }, { fundamental: true }],
    [
      { n: 9, blocked: [square(6, 0), square(6, 8)] },
      { blocked: [square(6, 0), square(6, 8), square(0, 2)] },
    ],
    [{ n: 9, queens: [square(0, 4)] }, { blocked: [square(1, 7)] }],
    [
      { n: 11, rules: "TOROIDAL" },
      { symmetry: "HALF_TURN", blocked: [square(0, 1)] },
    ],
    [
      { n: 11, rules: "SUPERQUEEN" },
      { fundamental: true, blocked: [square(0, 0)] },
    ],
    [{ n: 9 }, { queens: [square(3, 1), square(3, 2)] }],
    [
      { n: 5, rules: "NO_TOUCH", regions: ["aaaaa", "bbbbb", "ccccc", "ddddd", "eeeed"] },
      { blocked: [square(2, 0)] },
    ],
  ])("of %j narrows by %j", async (wider, added) => {
    await server.solve(wider, { storage });
    await expectOracle({ ...wider, ...added });
  });

  // These have many chunks and shards.
  test("of n=14 answers filters on any row", async () => {
    await server.solve({ n: 14 }, { storage });
    const problems = [
      { blocked: [square(7, 3)] },
      { blocked: [square(0, 0), square(0, 9)] },
      { blocked: [square(1, 6), square(8, 8), square(13, 0)] },
    ].map((added) => ({ n: 14, ...added }));
    for (const problem of problems) await expectAsItsOwnJob(server, problem, { isWhole: false });
  });
});

test("a list answers no problem that lacks one of its constraints, or has other rules", async () => {
  const blocked = [square(2, 2), square(5, 1)];
  const { id } = await server.solve({ n: 12, blocked });
  const query =
    "subscription ($problem: ProblemInput!) { listProgress(problem: $problem) { job { id } } }";
  async function sourceOf(problem) {
    for await (const { data } of server.subscribe(query, { problem })) return data.listProgress.job;
  }
  expect(await sourceOf({ n: 12, blocked: [...blocked, square(9, 9)] })).toEqual({ id });
  for (const other of [
    { n: 12 },
    { n: 12, fundamental: true },
    { n: 12, blocked: [square(2, 2), square(5, 11)] },
    { n: 12, queens: blocked },
    { n: 12, blocked, rules: "NO_TOUCH" },
    { n: 13, blocked },
  ]) {
    expect(await sourceOf(other)).toBeNull();
  }
});

test("a problem's own job takes over from the wider list as soon as it is there", async () => {
  await server.solve({ n: 14 });
  const problem = { n: 14, blocked: [square(4, 4)] };
  const jobOf = async () => (await pagesOf(server, problem)({ first: 1 })).job;
  expect(await jobOf()).toBeNull();
  const { id } = await server.start(problem);
  expect(await jobOf()).toMatchObject({ id });
});

test("analyze counts completions from a stored list where its own search gives up", async () => {
  const [problem, moves] = [{ n: 15 }, [square(14, 7)]];
  const completions = async (moves) => {
    const query = `query ($problem: ProblemInput!, $moves: [SquareInput!]) {
      analyze(problem: $problem, moves: $moves) { completions }
    }`;
    return (await server.get(query, { problem, moves })).completions;
  };
  expect(await completions(moves)).toBeNull();
  const { squareFrequency } = await server.solve(problem, {}, "squareFrequency");
  expect([await completions([]), await completions(moves)]).toEqual([
    "2279184",
    squareFrequency[14][7],
  ]);
});

test("a narrowed list's download resumes while the problem's own job waits", async () => {
  const storage = await createStorage();
  const solver = await startApi(storage.env);
  await solver.solve({ n: 14 }).finally(solver.stop);
  const api = await startApi(storage.env, ["--no-worker"]);
  try {
    const problem = { n: 14, blocked: [square(4, 4)] };
    const query = "query ($problem: ProblemInput!) { solutions(problem: $problem) { exportUrl } }";
    const { exportUrl } = await api.get(query, { problem });
    const part = async () => (await fetch(exportUrl, { headers: { range: "bytes=9-99" } })).text();
    const before = await part();
    const { id } = await api.start(problem);
    expect([before.length, await part()]).toEqual([91, before]);
    expect((await pagesOf(api, problem)({ first: 1 })).job).toMatchObject({ id });
  } finally {
    await api.stop().finally(storage.dispose);
  }
});

test("a list has a heat map only once it is complete", async () => {
  const onTheSpot = await server.get(HEAT_MAP, { problem: { n: 7 } });
  expect(onTheSpot.squareFrequency).toEqual(frequencies(7, oracle({ n: 7 })));
  await server.start({ n: 19 });
  expect((await server.get(HEAT_MAP, { problem: { n: 19 } })).squareFrequency).toBeNull();
});
