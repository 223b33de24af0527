import { describeInBrowser, useBrowser } from "../support/browser.js";
import { eventually } from "../support/eventually.js";
import { openTab, replied, run, shownIn, tabsOf, takeTour, TALL } from "../support/playground.js";
import { useServer } from "../support/server.js";

const LATER_TABS = {
  Search: /"hasNextPage":\strue.*"Q\.{23}"/,
  Symmetry: /"totalCount":\s"3000"/,
  Random: /"randomBoard".*"[.Q]{25}"/,
  Trace: /"PLACE".*"REJECT"/,
  Jobs: /"exportUrl":\s"http.*\.header\.csv"/,
  LeetCode: /"\.Q\.\."/,
};
const TABS = ["Solve", "Watch", "Page", ...Object.keys(LATER_TABS)];

describeInBrowser("the playground", () => {
  const server = useServer();
  const open = useBrowser(server);

  test("leads a newcomer through every tab, with nothing to type", async () => {
    const page = await open("/graphql", TALL);
    await takeTour(page, 14772512);
    for (const [name, reply] of Object.entries(LATER_TABS)) {
      await openTab(page, name);
      await run(page, `${name} {`);
      await replied(page, reply);
    }
    expect(await tabsOf(page)).toEqual(TABS);
  });

  test("runs the query that the explorer links to, and keeps its own tabs", async () => {
    const page = await open("/?problem=6&board=3", TALL);
    const link = page.getByRole("link", { name: "Open this query in the playground" });
    await page.goto(await link.getAttribute("href"));
    await run(page, "query Board");
    await replied(page, /"columns":\s\[\s*3,\s*0,\s*4,\s*1,\s*5,\s*2\s*\]/);
    expect(await tabsOf(page)).toEqual(["Board", ...TABS]);
  });

  test("opens as it was after a reload", async () => {
    const page = await open("/graphql", TALL);
    await eventually(() => page.evaluate(`localStorage.getItem("graphiql:tabState")`));
    await page.reload();
    await shownIn(page, ".graphiql-query-editor", /\S/);
    expect(await tabsOf(page)).toEqual(TABS);
    await shownIn(page, ".graphiql-query-editor", "mutation Solve");
  });
});
