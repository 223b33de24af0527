// Solve follows a list, whatever another tab does to the jobs behind it. Size 16 is the smallest
// that needs a job.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  enter,
  field,
  losesSightOf,
  press,
  sees,
  seesBoard,
  seesBoardOfSize,
} from "../support/explorer.js";
import { startApi, useServer } from "../support/server.js";

jest.setTimeout(180_000);

const FILTER = { n: 16, blocked: [{ row: 5, column: 5 }] };
const FAR_BOARD = "/?problem=16;b=5.5&board=9000000";
const HEAT_MAP = "/?problem=16;b=5.5&show=heat";

describeInBrowser("a list in Solve", () => {
  // This runs before the first server's storage is removed.
  afterAll(() => server.stop());
  const server = useServer();
  const open = useBrowser(server);

  async function boardsOf(problem, offset, first) {
    const query = `query ($problem: ProblemInput!, $offset: BigInt, $first: Int) {
      solutions(problem: $problem, offset: $offset, first: $first) { nodes { columns } }
    }`;
    const { nodes } = await server.get(query, { problem, offset, first });
    return nodes.map(({ columns }) => columns);
  }

  test("gains the job's card and the whole total when another tab solves it, as does a filter", async () => {
    const [whole, filtered] = [await open("/?problem=16"), await open(FAR_BOARD)];
    await sees(whole, "by search");
    await sees(filtered, "A quick search does not reach board 9,000,000.");
    await press(await open("/?problem=16"), "Solve");
    await whole.getByRole("article", { name: "Job for 16 queens" }).waitFor();
    await whole.getByText(/^of 14,772,512$/).waitFor({ timeout: 150_000 });
    await sees(whole, "Completed");
    await sees(filtered, /^of 13,969,090$/);
    await seesBoard(filtered, (await boardsOf(FILTER, 8_999_999, 1))[0]);
    await sees(filtered, "Download 13,969,090 boards");
  });

  describe("that a wider list answers", () => {
    let wider;
    // With no worker, the filter's own job stays unfinished.
    beforeAll(async () => {
      wider = await server.solve({ n: 16 });
      await server.stop();
      Object.assign(server, await startApi({ ...server.env, QUEENSIDE_WORKER: "false" }));
    }, 180_000);

    test("keeps its boards, map and downloads when a job of its own starts and stops", async () => {
      const boards = await boardsOf(FILTER, 8_999_999, 3);
      const [paged, heat, solver] = [
        await open(FAR_BOARD),
        await open(HEAT_MAP),
        await open(HEAT_MAP),
      ];
      await seesBoard(paged, boards[0]);
      for (const [at, [action, status]] of [
        ["Solve", "Queued"],
        ["Cancel", "Cancelled"],
      ].entries()) {
        await press(solver, action);
        await sees(solver, status);
        await press(paged, "Next");
        await seesBoard(paged, boards[at + 1]);
        await sees(paged, /^of 13,969,090$/);
        for (const page of [heat, solver]) {
          await sees(page, "Download 13,969,090 boards");
          await sees(page, /^13,969,090 boards$/);
          expect(await page.locator(".heat").count()).toBe(255);
        }
      }
    });

    test("goes on by search, and offers no download, once the wider job is deleted", async () => {
      const boards = await boardsOf(FILTER, 8_999_999, 2);
      const page = await open(FAR_BOARD);
      await seesBoard(page, boards[0]);
      await sees(page, "Download 13,969,090 boards");
      await server.remove(wider.id);
      await sees(page, "by search");
      await losesSightOf(page, "Download 13,969,090 boards");
      await press(page, "Next");
      await seesBoard(page, boards[1]);
      expect(await field(page, "Board").inputValue()).toBe("9000001");
    });
  });

  test("has no last board by search: one that is too far to jump to is paged to", async () => {
    const problem = { n: 17 };
    const page = await open("/?problem=17&board=20000");
    await seesBoard(page, (await boardsOf(problem, 19_999, 1))[0]);
    await enter(page, "Board", "0");
    await alerted(page, "Enter 1 or more.");
    await enter(page, "Board", "100500");
    await press(page, "Search on");
    await losesSightOf(page, /Searching for|quick search/);
    await seesBoard(page, (await boardsOf(problem, 100_000, 500))[499]);
  });

  test("is complete also where no WebSocket gets through", async () => {
    const page = await open("/?view=check");
    await page.routeWebSocket("**/graphql", (socket) => socket.close({ code: 1011 }));
    await page.goto("/?problem=9");
    await seesBoardOfSize(page, 9);
    await sees(page, "Download 352 boards");
    await alerted(page, "Live updates have stopped.");
  });
});
