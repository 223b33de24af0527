import { accessibilityFaults, describeInBrowser, useBrowser } from "../support/browser.js";
import { startApi, useServer } from "../support/server.js";

const TOKEN = "the-explorer-tests-token";
const SETTINGS = { QUEENSIDE_ADMIN_TOKEN: TOKEN, QUEENSIDE_THREADS: "1" };
const PHONE = { viewport: { width: 360, height: 740 } };

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name, exact: true }).click();
const sees = (page, text) => page.getByText(text).first().waitFor();
const alerted = (page, text) => page.getByRole("alert").filter({ hasText: text }).first().waitFor();
const square = (page, row, column) => page.getByLabel(`Row ${row}, column ${column}`);
const seesBoard = (page, columns) =>
  page.getByLabel(`Queens in columns ${columns.join(", ")}`, { exact: true }).waitFor();

async function enterToken(page, token) {
  await page.getByRole("button", { name: /^Token/ }).click();
  await page.getByLabel("Admin token").fill(token);
  await press(page, "Save");
}

async function expectUsable(page) {
  expect(await accessibilityFaults(page)).toEqual([]);
  expect(await page.evaluate("document.documentElement.scrollWidth - innerWidth")).toBe(0);
}

async function progressPasses(page, share) {
  await page.waitForFunction((share) => document.querySelector("progress")?.value > share, share);
  return Number(await page.getByRole("progressbar").getAttribute("value"));
}

describeInBrowser("the explorer", () => {
  const server = useServer(SETTINGS);
  const open = useBrowser(server);

  test("comes with a policy that allows only its own files", async () => {
    const { headers } = await fetch(server.url);
    expect(headers.get("content-security-policy")).toMatch(/^default-src 'self';/);
  });

  test("browses a small problem with no job, and keeps the view in the address", async () => {
    const page = await open("/?view=jobs");
    await sees(page, "There are no jobs yet.");
    await follow(page, "Solve");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    await press(page, "Next");
    await seesBoard(page, [0, 5, 7, 2, 6, 3, 1, 4]);
    await page.getByLabel("Board", { exact: true }).fill("92");
    await seesBoard(page, [7, 3, 0, 2, 5, 1, 6, 4]);
    await press(page, "Previous");
    await page.reload();
    await seesBoard(page, [7, 2, 0, 5, 1, 4, 6, 3]);

    await page.evaluate("Math.random = () => 0");
    await press(page, "Random");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    await page.getByLabel("Fundamental only").check();
    await sees(page, "of 12");
    await page.getByLabel("Size").fill("3");
    await sees(page, "There is no solution.");
  });

  test("solves for each goal, with a heat map, downloads and a list of jobs", async () => {
    const page = await open("/?problem=13", PHONE);
    await sees(page, "Press Solve to start a job.");
    await press(page, "Solve");
    await sees(page, /^of 73,712$/);
    await expectUsable(page);

    await page.getByLabel("Size").fill("4");
    await press(page, "Solve");
    await sees(page, /^2 solutions$/);
    await page.getByLabel("Heat map").check();
    await page.getByRole("table").waitFor();
    expect((await page.getByRole("cell").allTextContents()).join("")).toBe("0110100110010110");
    await expectUsable(page);
    const csv = await page.locator("a[href]", { hasText: "CSV" }).getAttribute("href");
    expect(await (await fetch(csv)).text()).toBe("1,3,0,2\n2,0,3,1\n");

    await page.getByLabel("Count only").check();
    await page.getByLabel("Size").fill("10");
    await press(page, "Solve");
    await sees(page, "724 solutions");
    await page.getByLabel("Any one").check();
    await page.getByLabel("Size").fill("100");
    await press(page, "Solve");
    await page.getByLabel(/^Queens in columns (\d+, ){99}\d+$/).waitFor();

    await follow(page, "Jobs");
    await sees(page, "Count only · 724 solutions");
    await expectUsable(page);
    await follow(page, "13 queens");
    await sees(page, "73,712 solutions");
  });

  test("lists older jobs on request", async () => {
    for (let n = 1; n <= 21; n++) await server.start({ n }, { goal: "ONE" });
    const page = await open("/?view=jobs");
    await press(page, "Older jobs");
    await page.getByRole("link", { name: "1 queen", exact: true }).waitFor();
    const { totalCount } = await server.get("{ jobs { totalCount } }");
    expect(await page.getByRole("listitem").count()).toBe(totalCount);
  });

  test("shows attacks, conflicts, completions and hints, by mouse and by keyboard", async () => {
    const page = await open("/?view=place");
    await sees(page, "92 completions");
    await square(page, 0, 0).click();
    await sees(page, /^4 completions/);
    await page.getByLabel("Row 7, column 7, attacked").waitFor();
    for (const key of ["ArrowDown", "ArrowRight", "Space"]) await page.keyboard.press(key);
    await page.getByLabel("Row 1, column 1, queen, conflict").waitFor();
    await press(page, "Hint");
    await sees(page, "Take the queen from row");
    await expectUsable(page);

    await square(page, 1, 1).click();
    await page.getByLabel("Block a square").check();
    await square(page, 1, 6).click();
    await sees(page, /^2 completions/);
    await follow(page, "Browse the completions");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    await sees(page, /^of 2$/);
  });

  test("plays a region puzzle to its end", async () => {
    const { solution } = await server.get(
      `{ puzzle(n: 5, kind: REGIONS, seed: "a") { solution { queens { row column } } } }`,
    );
    const page = await open("/?view=puzzle&n=5&seed=a", PHONE);
    await sees(page, "5 to go");
    for (const { row, column } of solution.queens) await square(page, row, column).click();
    await page.reload();
    await sees(page, "Solved!");
    await expectUsable(page);
    await press(page, "New puzzle");
    await sees(page, "0 of 5 queens placed");
  });

  test("checks a pasted answer, and never takes text for markup", async () => {
    const page = await open("/?view=check", PHONE);
    await press(page, "Fill in an example");
    await press(page, "Check");
    await sees(page, "Not every board is a solution");
    await sees(page, "Queens in columns 2, 0, 3, 1");
    await expectUsable(page);
    await page.getByLabel("Your answer").fill("1,3,0,2\n2,0,3,1");
    await press(page, "Check");
    await sees(page, "Correct and complete");

    await page.getByLabel("Your answer").fill("<hr>");
    await press(page, "Check");
    await alerted(page, "<hr>");
    await page.goto("/?problem=4&job=<hr>");
    await sees(page, "The server has no such job.");
    expect(await page.locator("hr").count()).toBe(0);
  });

  test("follows a long job through a refusal, a reload, a cancel and an outage", async () => {
    const page = await open("/?problem=18");
    await press(page, "Solve");
    await alerted(page, "limit");
    await enterToken(page, "wrong");
    await alerted(page, "The server refused your token.");
    await enterToken(page, TOKEN);
    await sees(page, "You may solve sizes up to 20.");
    await press(page, "Solve");
    await sees(page, /about .* left/);
    await press(page, "Next");
    await sees(page, /^of [\d,]+ ready$/);

    await page.reload();
    await page.getByLabel(/^Queens in columns 0, 2, /).waitFor();
    await press(page, "Cancel");
    await sees(page, "Cancelled");
    const atCancel = await progressPasses(page, 0);
    await press(page, "Resume");
    await progressPasses(page, atCancel);

    await server.stop();
    await alerted(page, "The server cannot be reached.");
    const atOutage = await progressPasses(page, 0);
    const port = new URL(server.url).port;
    const restarted = await startApi({ ...server.env, ...SETTINGS }, ["--port", port]);
    try {
      await progressPasses(page, atOutage);
      await page.getByRole("alert").waitFor({ state: "detached" });
    } finally {
      await restarted.stop();
    }
  }, 120_000);
});
