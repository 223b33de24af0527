import { findRandomBoard } from "../../dist/engine/solver/one/random-board.js";
import { parseProblem } from "../../dist/engine/queens/problem.js";
import { QUEENSIDE, timedProcess } from "../command.js";
import { interleaved, ratio, timed } from "../measure.js";
import { EMBEDDED, withServer } from "../support/servers.js";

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

export async function run({ report }) {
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
