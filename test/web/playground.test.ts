import { describeInBrowser, useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";

/** The editor draws only the lines in view. */
const TALL = { viewport: { width: 1200, height: 1400 } };

const shownIn = (page, pane, text) => page.locator(pane).filter({ hasText: text }).waitFor();
const replied = (page, text) => shownIn(page, ".result-window", text);

async function run(page, operation) {
  await shownIn(page, ".graphiql-query-editor", operation);
  await page.getByRole("button", { name: "Execute query" }).click();
}

describeInBrowser("the playground", () => {
  const server = useServer();
  const open = useBrowser(server);

  test("leads a newcomer through solve, watch and page, with nothing to type", async () => {
    const page = await open("/graphql", TALL);
    const tab = (name) => page.getByRole("button", { name, exact: true }).click();
    await run(page, "mutation Solve");
    await replied(page, /"status":\s"(QUEUED|RUNNING)"/);

    await tab("Watch");
    const socket = page.waitForEvent("websocket");
    await run(page, "subscription Watch");
    await socket;
    await replied(page, /"COMPLETED".*"solutionCount":\s"14772512"/);

    await tab("Page");
    await run(page, "query Page");
    await replied(page, /"totalCount":\s"14772512".*"index":\s"0".*"Q\.{15}"/);
  });

  test("runs the query that the explorer links to, and keeps its own tabs", async () => {
    const page = await open("/?problem=6&board=3", TALL);
    const link = page.getByRole("link", { name: "Open this query in the playground" });
    await page.goto(await link.getAttribute("href"));
    await run(page, "query Board");
    await replied(page, /"columns":\s\[\s*3,\s*0,\s*4,\s*1,\s*5,\s*2\s*\]/);
    const tabs = await page.locator(".graphiql-tab-button").allTextContents();
    expect(tabs).toEqual(["Board", "Solve", "Watch", "Page", "LeetCode"]);
  });
});
