import { describeInBrowser, useBrowser } from "../support/browser.js";
import { eventually } from "../support/eventually.js";
import {
  replied,
  run,
  runLaterTabs,
  shownIn,
  TABS,
  tabsOf,
  takeTour,
  TALL,
} from "../support/playground.js";
import { useServer } from "../support/server.js";

describeInBrowser("the playground", () => {
  const server = useServer();
  const open = useBrowser(server);

  test("leads a newcomer through every tab, with nothing to type", async () => {
    const page = await open("/graphql", TALL);
    await takeTour(page, 14772512);
    await runLaterTabs(page);
    expect(await tabsOf(page)).toEqual(TABS);
  });

  test("runs the query that the explorer links to, and keeps its own tabs", async () => {
    const page = await open("/?problem=6&board=3", TALL);
    const link = page.getByRole("link", { name: "Open this query in the playground" });
    await page.goto(await link.getAttribute("href"));
    await run(page, "query Boards");
    await replied(page, /"columns":\s\[\s*3,\s*0,\s*4,\s*1,\s*5,\s*2\s*\]/);
    expect(await tabsOf(page)).toEqual(["Boards", ...TABS]);
  });

  test("opens as it was after a reload", async () => {
    const page = await open("/graphql", TALL);
    await eventually(() => page.evaluate(`localStorage.getItem("graphiql:tabState")`));
    await page.reload();
    await shownIn(page, ".graphiql-query-editor", /\S/);
    expect(await tabsOf(page)).toEqual(TABS);
    await shownIn(page, ".graphiql-query-editor", "query LeetCode");
  });
});
