// The playground on a public server, behind a proxy, and when things go wrong.

import { describeInBrowser, useBrowser } from "../support/browser.js";
import { eventually } from "../support/eventually.js";
import {
  enterToken,
  openTab,
  replied,
  run,
  runLaterTabs,
  shownIn,
  TABS,
  tabsOf,
  takeTour,
  TALL,
} from "../support/playground.js";
import { startNginx } from "../support/proxies.js";
import { restart } from "../support/restart.js";
import { useServer } from "../support/server.js";
import { freePort } from "../support/services.js";

const TOKEN = "a-token-of-a-good-length";
const SETTINGS = { QUEENSIDE_ADMIN_TOKEN: TOKEN, QUEENSIDE_PUBLIC_MAX_N: "12" };
const JOB_ID = /jobProgress\(id:\s"[\da-f-]{36}"/;

const linkTo = (query) => `/graphql#${new URLSearchParams({ query })}`;
const stored = (page) =>
  page.evaluate("JSON.stringify([{ ...localStorage }, { ...sessionStorage }])");

describeInBrowser("the playground of a public server", () => {
  const server = useServer(SETTINGS);
  const open = useBrowser(server);

  async function watchJobs() {
    const page = await open("/graphql", TALL);
    await openTab(page, "Jobs");
    const socket = page.waitForEvent("websocket");
    await run(page, "subscription Jobs");
    await replied(page, '"jobList"');
    return { page, socket: await socket };
  }

  test("runs every tab for a visitor, and says where a token goes", async () => {
    const page = await open("/graphql", TALL);
    await openTab(page, "Solve");
    await shownIn(page, ".graphiql-query-editor", /under\sHeaders.*"Authorization":\s"Bearer/);
    await openTab(page, "LeetCode");
    await takeTour(page, 14200);
    await runLaterTabs(page);
  });

  test("Watch gets its id when it is opened, and even run, before Solve replies", async () => {
    const page = await open("/graphql", TALL);
    await openTab(page, "Watch");
    await run(page, "subscription Watch");
    await replied(page, "Run the tab Solve first");

    const held = [];
    await page.route("**/graphql", (route) =>
      route.request().postData().includes("mutation Solve") ? held.push(route) : route.continue(),
    );
    await openTab(page, "Solve");
    await run(page, "mutation Solve");
    await openTab(page, "Watch");
    await run(page, "subscription Watch");
    await eventually(() => held.length > 0);
    await held[0].continue();
    await shownIn(page, ".graphiql-query-editor", JOB_ID);
    await replied(page, /"jobProgress".*"COMPLETED"/);
    await openTab(page, "Solve");
    await replied(page, /"solve".*"userErrors"/);

    // Now Watch holds the id of the last job, and must still wait for the next.
    await page.locator(".graphiql-query-editor .CodeMirror").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText(
      "mutation Solve { solve(input: {problem: {n: 8}}) { job { id } } }",
    );
    await run(page, "n: 8");
    await openTab(page, "Watch");
    await run(page, "subscription Watch");
    await eventually(() => held.length > 1);
    await held[1].continue();
    await replied(page, /"solutionCount":\s"92"/);
  });

  test("Watch gets the id of a job that was started before a reload", async () => {
    const page = await open("/graphql", TALL);
    await openTab(page, "Solve");
    await run(page, "mutation Solve");
    await replied(page, /"id":/);
    await page.reload();
    await openTab(page, "Watch");
    await shownIn(page, ".graphiql-query-editor", JOB_ID);
    await run(page, "subscription Watch");
    await replied(page, /"solutionCount":\s"14200"/);

    // An id that the user typed over it stays.
    await page.locator(".graphiql-query-editor .CodeMirror").click();
    await page.keyboard.press("ControlOrMeta+a");
    await page.keyboard.insertText('subscription Watch { jobProgress(id: "typed") { status } }');
    await eventually(() =>
      page.evaluate(`localStorage.getItem("graphiql:tabState")?.includes("typed")`),
    );
    await page.reload();
    await run(page, '"typed"');
    await replied(page, "NOT_FOUND");
  });

  test("a subscription runs on behind other tabs, until it is stopped", async () => {
    const { page, socket } = await watchJobs();
    await openTab(page, "LeetCode");
    await run(page, "query LeetCode");
    await replied(page, "solveNQueens");
    await server.solve({ n: 5 });
    await openTab(page, "Jobs");
    await replied(page, /"n":\s5/);

    await page.getByRole("button", { name: /(New|Add) tab/ }).click();
    const event = socket.waitForEvent("framereceived", ({ payload }) => payload.includes('"n":6'));
    await Promise.all([server.solve({ n: 6 }), event]);
    expect(await page.locator(".result-window").textContent()).not.toContain("jobList");
    await openTab(page, "Jobs");
    await replied(page, /"n":\s6/);
    const stop = page.getByRole("button", { name: /^Stop/ });
    await Promise.all([socket.waitForEvent("close"), stop.click()]);
  });

  test("a subscription says that the server has stopped, and goes on when it is back", async () => {
    const { page } = await watchJobs();
    const told = replied(page, /The\sserver.*Trying\sto\sconnect\sagain/);
    await restart(server, { settings: SETTINGS, attempts: 1 });
    await told;
    await server.solve({ n: 7 });
    await replied(page, /"n":\s7/);
  });

  test("a token is sent, and never stored", async () => {
    const solve =
      "mutation Large { solve(input: { problem: { n: 13 } }) { job { id } userErrors { code } } }";
    const page = await open(linkTo(solve), TALL);
    await run(page, "mutation Large");
    await replied(page, /LIMIT_EXCEEDED|FORBIDDEN/);
    await enterToken(page, TOKEN);
    await page.locator(".graphiql-query-editor .CodeMirror").click();
    await page.keyboard.insertText(" # with the token");
    await run(page, "mutation Large");
    await replied(page, /"id":/);
    await eventually(() =>
      page.evaluate(`["queries", "tabState"].every((name) =>
      localStorage.getItem("graphiql:" + name)?.includes("with the token"))`),
    );
    expect(await stored(page)).not.toContain(TOKEN);
  });

  test("a returning visitor's tabs gain each new example once", async () => {
    const query = "query Mine { limits { maxPageSize } }";
    const tab = {
      id: "1",
      title: "Mine",
      query,
      variables: null,
      headers: null,
      operationName: null,
      response: null,
    };
    const localStorage = Object.entries({
      query,
      tabState: JSON.stringify({ activeTabIndex: 0, tabs: [tab] }),
    }).map(([name, value]) => ({ name: `graphiql:${name}`, value }));
    const storageState = { cookies: [], origins: [{ origin: server.url, localStorage }] };
    const page = await open("/graphql", { ...TALL, storageState });
    await shownIn(page, ".graphiql-query-editor", "query Mine");
    expect(await tabsOf(page)).toEqual(["Mine", ...TABS]);

    await openTab(page, "LeetCode");
    await page.locator(".graphiql-tab-active .graphiql-tab-close").click();
    await eventually(() =>
      page.evaluate(`!localStorage.getItem("graphiql:tabState").includes("LeetCode")`),
    );
    await page.reload();
    await shownIn(page, ".graphiql-query-editor", /\S/);
    expect(await tabsOf(page)).toEqual(["Mine", ...TABS.slice(1)]);
  });

  test("on a phone, the reply is below the query, and as wide", async () => {
    const page = await open("/graphql", { viewport: { width: 390, height: 750 } });
    await openTab(page, "LeetCode");
    await run(page, "query LeetCode");
    await replied(page, "solveNQueens");
    const query = await page.locator(".graphiql-editors").boundingBox();
    const reply = await page.locator(".graphiql-response").boundingBox();
    expect(reply.y).toBeGreaterThanOrEqual(query.y + query.height);
    expect(reply.width).toBeGreaterThanOrEqual(query.width);
  });

  test("on a phone, the query takes the screen's width, and no line is cut off", async () => {
    const page = await open("/graphql", { viewport: { width: 360, height: 740 } });
    await openTab(page, "Filter");
    await shownIn(page, ".graphiql-query-editor", "query Filter");
    const [shown, whole] = await page
      .locator(".graphiql-query-editor .CodeMirror-lines")
      .evaluate((lines) => [lines.closest(".CodeMirror").clientWidth, lines.scrollWidth]);
    expect(whole).toBeGreaterThan(300);
    expect(whole).toBeLessThanOrEqual(shown);
  });

  test("a subscription with a wrong token is refused in words, and ends", async () => {
    const page = await open("/graphql", TALL);
    await openTab(page, "Jobs");
    await enterToken(page, "wrong");
    await run(page, "subscription Jobs");
    await replied(page, /"message":.*token/);
    await page.getByRole("button", { name: "Execute query" }).waitFor();
  });
});

describeInBrowser("the playground under a proxy's sub-path", () => {
  const server = useServer(SETTINGS);
  const proxy = {};
  beforeAll(async () => {
    const port = await freePort();
    const location = `location /queens/ {
      proxy_pass ${server.url}/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
    }`;
    Object.assign(proxy, await startNginx(port, location), { url: `http://127.0.0.1:${port}` });
  });
  afterAll(() => proxy.dispose?.());
  const open = useBrowser(proxy);

  test("solves, watches and pages, and says when the server is gone", async () => {
    const page = await open("/queens/graphql", TALL);
    await takeTour(page, 14200);
    await server.stop();
    await run(page, "query Page");
    await replied(page, /did\snot\sanswer\s\(HTTP\s502\)/);
  });
});
