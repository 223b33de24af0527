// Jobs and large boards, on a server whose settings and workers come and go.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  button,
  choose,
  downloaded,
  enter,
  enterToken,
  follow,
  losesSightOf,
  press,
  PUBLIC_SERVER,
  sees,
  seesBoard,
  seesBoardOfSize,
  TOKEN,
} from "../support/explorer.js";
import { startApi, useServer } from "../support/server.js";

jest.setTimeout(180_000);

const jobIdOf = (page) => new URL(page.url()).searchParams.get("job");

async function progressPasses(page, share) {
  await page.waitForFunction((share) => document.querySelector("progress")?.value > share, share);
  return Number(await page.getByRole("progressbar").getAttribute("value"));
}

describeInBrowser("the explorer's jobs", () => {
  const server = useServer(PUBLIC_SERVER);
  const open = useBrowser(server);

  /** Stops the server, and starts it on the same port and storage. */
  async function restart(env, meanwhile = async () => {}) {
    await server.stop();
    await meanwhile();
    const port = new URL(server.url).port;
    Object.assign(
      server,
      await startApi({ ...server.env, ...PUBLIC_SERVER, ...env }, ["--port", port]),
    );
  }
  afterEach(async () => {
    const { nodes } = await server.get("{ jobs { nodes { id } } }");
    for (const { id } of nodes) await server.remove(id);
  });
  afterAll(() => server.stop());

  test("a finished job has a heat map, and downloads that state their size", async () => {
    const page = await open("/?problem=4");
    await press(page, "Solve");
    await choose(page, "Heat map");
    await sees(page, "Pick a square");
    const figures = await page.getByRole("gridcell").allTextContents();
    expect(figures.map(Number).join("")).toBe("0110100110010110");
    expect(await downloaded(page, "CSV 16 bytes")).toBe("1,3,0,2\n2,0,3,1\n");
  });

  test("a very large download asks first", async () => {
    const { id } = await server.solve({ n: 4 });
    const page = await open("/?view=check");
    // No job that a test can wait for has a file of this size.
    await page.route("**/graphql", async (route) => {
      const response = await route.fetch();
      const body = (await response.text()).replace(/(?<=_BYTES":")\d+/g, "33000000000");
      await route.fulfill({ response, body });
    });
    await page.goto(`/?problem=4&job=${id}`);
    const questions = [];
    page.on("dialog", (dialog) => questions.push(dialog.message()) && dialog.dismiss());
    await follow(page, "JSON 33 GB");
    await follow(page, "Parquet 33 GB");
    expect(questions).toEqual(Array(2).fill("This file has 33 GB. Download it?"));
    await page.unrouteAll({ behavior: "ignoreErrors" });
  });

  test("sizes past the budget are browsed by search, and one large board is given as text", async () => {
    const { nodes } = await server.get(
      "{ searchSolutions(problem: { n: 22 }, first: 45) { nodes { columns } } }",
    );
    const page = await open("/?problem=22", { permissions: ["clipboard-read", "clipboard-write"] });
    await seesBoard(page, nodes[0].columns);
    await enter(page, "Board", "44");
    await press(page, "Next");
    await page.reload();
    await seesBoard(page, nodes[44].columns);

    await choose(page, "Any one");
    await enter(page, "Size", "1000");
    await press(page, "Solve");
    await seesBoardOfSize(page, 1000);
    const { board } = await server.job(jobIdOf(page), "board { columns }");
    await press(page, "Copy");
    await sees(page, "Copied.");
    expect(await page.evaluate("navigator.clipboard.readText()")).toBe(board.columns.join(", "));
    expect(await downloaded(page, "Download this board")).toBe(`${board.columns}\n`);
    expect(await page.getByText("1 solution").count()).toBe(0);
    const text = await page.getByLabel("This board").inputValue();
    await press(page, "Random");
    await sees(page, "A random board");
    expect(await page.getByLabel("This board").inputValue()).not.toBe(text);
  });

  test("the list is live, and its older jobs can be reached", async () => {
    const page = await open("/?view=jobs");
    await sees(page, "There are no jobs yet.");
    for (let n = 1; n <= 21; n++) await server.start({ n }, { goal: "ONE" });
    await sees(page, "21 jobs");
    expect(await page.getByRole("listitem").count()).toBe(20);
    expect(await button(page, "Delete").count()).toBe(0);
    await press(page, "Older jobs");
    await page.getByRole("link", { name: "1 queen", exact: true }).waitFor();
    expect(await page.getByRole("listitem").count()).toBe(1);
    await choose(page, "Mine");
    await sees(page, "You have no jobs.");

    await enterToken(page, TOKEN);
    await sees(page, "21 jobs");
    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete").first().click();
    await sees(page, "20 jobs");
  });

  test("only a guest's token outlasts the tab, and a spoiled one is replaced", async () => {
    const page = await open("/?problem=5");
    await press(page, "Solve");
    await sees(page, "10 solutions");
    await enterToken(page, TOKEN);
    expect(await page.evaluate("JSON.stringify(localStorage)")).not.toContain(TOKEN);

    const tab = await page.context().newPage();
    await tab.goto("/?view=jobs&show=mine");
    await sees(tab, "5 queens");
    expect(await button(tab, "Delete").count()).toBe(0);
    await tab.evaluate(`localStorage.setItem("queenside/guest-token", '"guest_spoiled"')`);
    await tab.reload();
    await sees(tab, "You have no jobs.");
  });

  test("a long job is followed through a reload, changes made elsewhere and an outage", async () => {
    const page = await open("/?problem=18");
    await press(page, "Solve");
    await alerted(page, "The admin token allows this job.");
    await enterToken(page, TOKEN);
    await sees(page, "up to size 20.");
    await press(page, "Solve");
    await sees(page, /about .* left/);
    await sees(page, /^of [\d,]+ ready$/);
    await sees(page, "A board is ready once all those before it");
    await enter(page, "Board", "666000000");
    await sees(page, "It will be shown once a job has it ready.");
    await enter(page, "Board", "1");
    await press(page, "Next");

    await page.reload();
    await page.getByLabel(/^Queens in columns 0, 2, /).waitFor();
    await press(page, "Cancel");
    await sees(page, "Cancelled");
    const atCancel = await progressPasses(page, 0);
    await press(page, "Resume");
    await progressPasses(page, atCancel);
    await server.cancel(jobIdOf(page));
    await sees(page, "Cancelled");
    await server.start({ n: 18 });
    await sees(page, "Running");

    let atOutage;
    await restart({}, async () => {
      await alerted(page, "The server cannot be reached.");
      atOutage = await progressPasses(page, 0);
    });
    await progressPasses(page, atOutage);
    await page.getByRole("alert").waitFor({ state: "detached" });

    await server.remove(jobIdOf(page));
    await sees(page, "The server has no such job");
    await sees(page, "by search");
  });

  test("a guest's job says that no worker is running, and is theirs alone to cancel", async () => {
    await restart({ QUEENSIDE_WORKER: "false" });
    const [first, second] = [await open("/?problem=14"), await open("/?view=jobs")];
    await press(first, "Solve");
    await sees(first, "No worker is running");
    await sees(second, "No worker is running");
    expect(await button(second, "Cancel").isDisabled()).toBe(true);

    await follow(second, "14 queens");
    await press(second, "Solve");
    await press(second, "Cancel");
    await sees(second, "Someone else wants it too, so it goes on.");
    await press(first, "Cancel");
    await sees(second, "Cancelled");
    await losesSightOf(second, "Someone else wants it");
    await losesSightOf(first, "No worker is running");

    await press(first, "Resume");
    await sees(second, "Queued");
    await restart({});
    await sees(second, "365,596 solutions");
  });

  test("with no admin token set, anyone may cancel and delete any job", async () => {
    await restart({ QUEENSIDE_ADMIN_TOKEN: undefined });
    await server.start({ n: 21 }, { goal: "COUNT" });
    const page = await open("/?view=jobs");
    await press(page, "Cancel");
    await sees(page, "Cancelled");
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Delete");
    await sees(page, "There are no jobs yet.");
    await server.start({ n: 5 });
    await sees(page, "5 queens");

    await page.goto("/?problem=22&goal=COUNT");
    await press(page, "Solve");
    await press(page, "Cancel");
    await sees(page, "Cancelled");
  });
});
