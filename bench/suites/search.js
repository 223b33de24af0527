import { findRandomBoard } from "../../dist/engine/solver/one/random-board.js";
import { parseProblem } from "../../dist/engine/queens/problem.js";
import { QUEENSIDE, timedProcess } from "../command.js";
import { interleaved, ratio, timed } from "../measure.js";
import { drain, nodesOf, postJson } from "../support/pages.js";
import { EMBEDDED, withPostgresAndRedis, withServer } from "../support/servers.js";

const SEARCH = `query ($n: Int!, $first: Int!, $after: String) {
  searchSolutions(problem: { n: $n }, first: $first, after: $after) {
    nodes { rows }
    pageInfo { endCursor }
  }
}`;

/** Returns the cursor of the next page. A short page would make any time look good. */
async function fullPage(server, n, first, after) {
  const { nodes, pageInfo } = await server.get(SEARCH, { n, first, after });
  if (nodes.length !== first) throw new Error(`A page had ${nodes.length} boards.`);
  return pageInfo.endCursor;
}

const firstPageMs = (server) => timed(() => fullPage(server, 30, 100));
const commandMs = () => timedProcess(QUEENSIDE, "solve", "30", "--limit", "100");

/** Pages differ in their work, so each figure is for a stretch of them. Returns the last cursor. */
async function pageOn(server, after, pages, size) {
  for (let page = 0; page < pages; page++) after = await fullPage(server, 24, size, after);
  return after;
}

const PAGE = `query ($after: String, $offset: BigInt) {
  solutions(problem: { n: 17 }, first: 1000, after: $after, offset: $offset) { ${nodesOf("rows")} }
}`;

/** Two servers go on from the same cursors. Only the first has a job. */
async function compareWithStored(stored, searching, report) {
  await stored.solve({ n: 17 });
  const cursors = [];
  for (let offset = 50e6; offset < 95e6; offset += 150_000) {
    cursors.push((await stored.get(PAGE, { offset })).pageInfo.endCursor);
  }
  const reader = ({ url }) => {
    let turn = 0;
    const request = () => ({ query: PAGE, variables: { after: cursors[turn++ % cursors.length] } });
    return () => timed(async () => drain(await postJson(`${url}/graphql`, request()), 1000));
  };
  const measures = { fromJob: reader(stored), bySearch: reader(searching) };
  await interleaved(2 * cursors.length, measures);
  const { fromJob, bySearch } = await interleaved(cursors.length, measures);
  const measure = "A page of 1,000 far into n=17 by search, to a stored one";
  report({ measure, ...ratio(bySearch, fromJob), atMost: 5 });
}

export async function run({ report }) {
  await withPostgresAndRedis((setup) =>
    withServer(setup, (stored) =>
      withServer(setup, (searching) => compareWithStored(stored, searching, report)),
    ),
  );

  const cold = await interleaved(5, {
    page: () => withServer(EMBEDDED, firstPageMs),
    command: commandMs,
  });
  report({
    measure: "A new server's first 100 boards of n=30, to `queenside solve 30 --limit 100`",
    ...ratio(cold.page, cold.command),
    atMost: 1.5,
  });

  await withServer(EMBEDDED, async (server) => {
    const warm = await interleaved(9, { page: () => firstPageMs(server), command: commandMs });
    report({
      measure: "The same, on a warm server",
      ...ratio(warm.page, warm.command),
      atMost: 1.5,
    });

    const far = await pageOn(server, null, 100, 1000);
    const { late, early } = await interleaved(5, {
      late: () => timed(() => pageOn(server, far, 20, 100)),
      early: () => timed(() => pageOn(server, null, 20, 100)),
    });
    report({
      measure: "20 pages of n=24 from index 100,000, to its first 20 pages",
      ...ratio(late, early),
    });
  });

  const problem = parseProblem({ n: 1000 });
  let seed = 0;
  const { random } = await interleaved(51, {
    random: () => timed(() => findRandomBoard(problem, String(seed++))),
  });
  report({ measure: "A random board of n=1,000", value: random, unit: " ms" });
}
