// What a visitor does in the playground.

/** The editor draws only the lines in view. */
export const TALL = { viewport: { width: 1200, height: 1400 } };

export const shownIn = (page, pane, text) => page.locator(pane).filter({ hasText: text }).waitFor();
export const replied = (page, text) => shownIn(page, ".result-window", text);
export const openTab = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const tabsOf = (page) => page.locator(".graphiql-tab-button").allTextContents();

export async function run(page, operation) {
  await shownIn(page, ".graphiql-query-editor", operation);
  await page.getByRole("button", { name: "Execute query" }).click();
}

export async function enterToken(page, token) {
  await page.getByRole("button", { name: "Headers", exact: true }).click();
  await page.locator(".graphiql-editor-tool .CodeMirror:visible").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(`{ "Authorization": "Bearer ${token}" }`);
}

/** Runs the first four tabs, which must find `count` boards. */
export async function takeTour(page, count) {
  await run(page, "query LeetCode");
  await replied(page, /"\.Q\.\.".*"count":\s"92"/);
  await openTab(page, "Solve");
  await run(page, "mutation Solve");
  await replied(page, /"status":\s"(QUEUED|RUNNING|COMPLETED)"/);
  await openTab(page, "Watch");
  await run(page, "subscription Watch");
  await replied(page, new RegExp(`"COMPLETED".*"solutionCount":\\s"${count}"`));
  await openTab(page, "Page");
  await run(page, "query Page");
  await replied(page, new RegExp(`"totalCount":\\s"${count}".*"index":\\s"0".*"Q\\.+"`));
}

const LATER_TABS = {
  Filter: /"totalCount":\s"\d+".*"emptyCorner":\s"\d+".*"symmetric":\s"\d+"/,
  Search: /"hasNextPage":\strue.*"Q\.{23}".*"fen".*"PLACE".*"REJECT"/,
  Rules: /"toroidal":\s"4524".*"totalCount":\s"4".*"inCorner":\s"2"/,
  Follow: /"isComplete":\strue.*"COMPLETED"/,
  Jobs: /"exportUrl":\s"http.*\.header\.csv"/,
};
export const TABS = ["LeetCode", "Solve", "Watch", "Page", ...Object.keys(LATER_TABS)];

export async function runLaterTabs(page) {
  for (const [name, reply] of Object.entries(LATER_TABS)) {
    await openTab(page, name);
    await run(page, `${name} {`);
    await replied(page, reply);
  }
}
