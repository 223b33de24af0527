// Solve: filtering a list by its squares, large boards, and lists whose job has stopped or gone.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  button,
  choose,
  downloaded,
  enter,
  enterToken,
  expectUsable,
  follow,
  PHONE,
  press,
  PUBLIC_SERVER,
  sees,
  seesBoard,
  seesBoardOfSize,
  square,
  TOKEN,
} from "../support/explorer.js";
import { replied, run } from "../support/playground.js";
import { useServer } from "../support/server.js";

jest.setTimeout(180_000);

const paramOf = (page, name) => new URL(page.url()).searchParams.get(name);
const seesTotal = (page, count) =>
  page
    .getByRole("status")
    .getByText(`${count.toLocaleString("en")} board${count === 1 ? "" : "s"}`, { exact: true })
    .waitFor();
const chipsOf = (page) => page.getByRole("button", { name: /^Remove filter/ }).allTextContents();
const textOf = (page) => page.getByLabel("This board").inputValue();
const jobCount = async (server) => (await server.get("{ jobs { totalCount } }")).totalCount;

async function searched(server, n, first) {
  const query = `{ searchSolutions(problem: { n: ${n} }, first: ${first}) { nodes { columns } } }`;
  return (await server.get(query)).nodes.map(({ columns }) => columns);
}

describeInBrowser("complete lists in Solve", () => {
  const server = useServer(PUBLIC_SERVER);
  const open = useBrowser(server);

  test("a few clicks lead from every board of 16 queens to one, with no further job", async () => {
    await server.solve({ n: 16 });
    const page = await open("/?problem=16&show=heat");
    await seesTotal(page, 14_772_512);
    const { nodes } = await server.get(
      "{ solutions(problem: { n: 16 }, offset: 7000000, first: 1) { nodes { columns } } }",
    );
    const [{ columns }] = nodes;

    // Each click is on that board's rarest queen.
    let total;
    for (let clicks = 0; clicks < 8 && total !== 1; clicks++) {
      const labels = await page
        .getByRole("gridcell")
        .evaluateAll((cells) => cells.map((cell) => cell.ariaLabel));
      const counts = columns.map((column, row) =>
        Number(/([\d,]+) solution/.exec(labels[16 * row + column])[1].replaceAll(",", "")),
      );
      total = Math.min(...counts);
      const row = counts.indexOf(total);
      await square(page, row, columns[row]).click();
      await seesTotal(page, total);
    }
    expect(total).toBe(1);
    expect(await page.locator(".cells .queen").count()).toBe(16);
    expect(await downloaded(page, "CSV 38 bytes")).toBe(`${columns}\n`);
    await choose(page, "Boards");
    await seesBoard(page, columns);
    expect(await jobCount(server)).toBe(1);
  });

  test("the total of 16 queens stands clear of the scale on the narrowest phone", async () => {
    await server.solve({ n: 16 });
    const page = await open("/?problem=16&show=heat", { viewport: { width: 320, height: 640 } });
    await seesTotal(page, 14_772_512);
    const total = await page.locator(".legend strong").boundingBox();
    expect((await page.locator(".scale").boundingBox()).y).toBeGreaterThan(total.y + total.height);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(320);
  });

  test("a double click is one filter, and a quick click is judged by the list before it", async () => {
    const page = await open("/?problem=8&show=heat");
    await seesTotal(page, 92);
    let release;
    const clicked = new Promise((resolve) => (release = resolve));
    await page.route("**/graphql", (route) => clicked.then(() => route.continue()));
    await square(page, 0, 3).dblclick();
    await square(page, 0, 5).click();
    await square(page, 1, 1).click();
    release();
    await page.getByRole("button", { name: "Queen at 1, 1" }).waitFor();
    expect(await chipsOf(page)).toEqual(["Queen at 0, 3 ×", "Queen at 1, 1 ×"]);
  });

  test("each filter is a chip, a part of the address and a step for Back", async () => {
    const all = await searched(server, 8, 100);
    const page = await open("/?problem=8&board=90&show=heat");
    await seesTotal(page, 92);
    await square(page, 0, 3).click();
    await seesTotal(page, 18);
    await square(page, 1, 6).click({ button: "right" });
    const kept = all.filter((board) => board[0] === 3 && board[1] !== 6);
    await seesTotal(page, kept.length);
    expect(new URL(page.url()).search).toBe("?problem=8;q=0.3;b=1.6&show=heat");
    expect(await chipsOf(page)).toEqual(["Queen at 0, 3 ×", "No queen at 1, 6 ×"]);
    const csv = await downloaded(page, `CSV ${16 * kept.length} bytes`);
    expect(csv).toBe(kept.map((board) => `${board}\n`).join(""));
    expect(await downloaded(page, "Parquet")).toMatch(/^PAR1.*PAR1$/s);

    // No board has a queen here, so a filter would leave nothing.
    await square(page, 0, 4).click();
    await sees(page, "Row 0, column 4 has a queen in 0 solutions.");
    expect(await chipsOf(page)).toHaveLength(2);

    await page.reload();
    await press(page, "Remove filter: Queen at 0, 3");
    await seesTotal(page, all.filter((board) => board[1] !== 6).length);
    await page.goBack();
    await seesTotal(page, kept.length);
    await press(page, "Remove all");
    await seesTotal(page, 92);

    await page.goBack();
    await choose(page, "Fundamental");
    expect(paramOf(page, "problem")).toBe("8;q=0.3;b=1.6;fundamental=1");
    await press(page, "Remove all");
    await seesTotal(page, 12);
    await square(page, 0, 0).click();
    await seesTotal(page, 2);
    await press(page, "Larger");
    await sees(page, "The board was cleared. Back restores it.");
    expect(paramOf(page, "problem")).toBe("9;fundamental=1");
  });

  test("the keyboard filters, and keeps its place", async () => {
    const page = await open("/?problem=8&show=heat");
    await seesTotal(page, 92);
    await square(page, 0, 0).press("Enter");
    await seesTotal(page, 4);
    for (const key of ["ArrowDown", ...Array(6).fill("ArrowRight")]) await page.keyboard.press(key);
    await sees(page, "Row 1, column 6 has a queen in 2 solutions.");
    await page.keyboard.press("Shift+Enter");
    await seesTotal(page, 2);
    expect(paramOf(page, "problem")).toBe("8;q=0.0;b=1.6");
    await page.keyboard.press("Space");
    await seesTotal(page, 4);
  });

  test("a finger filters in both ways, with the total and the chips on a phone's screen", async () => {
    const page = await open("/?problem=8&show=heat", { ...PHONE, hasTouch: true });
    await seesTotal(page, 92);
    await square(page, 0, 0).tap();
    await seesTotal(page, 4);
    await choose(page, "Without");
    await square(page, 1, 4).tap();
    await seesTotal(page, 3);
    const { y, height } = await page.getByRole("group", { name: "Filters" }).boundingBox();
    expect(y + height).toBeLessThan(PHONE.viewport.height);
    await expectUsable(page);
  });

  test("a small list can still be downloaded once its job is deleted", async () => {
    await server.solve({ n: 4 });
    const page = await open("/?problem=4");
    await enterToken(page, TOKEN);
    await page.locator("a[href]", { hasText: "CSV" }).waitFor();
    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Delete");
    await sees(page, "You have deleted the job.");
    expect(await downloaded(page, "CSV 16 bytes")).toBe("1,3,0,2\n2,0,3,1\n");
  });

  test("a list that is too long to tally has its total, and can still be filtered", async () => {
    const page = await open("/?view=check");
    // No list that a test can wait for is this long.
    await page.route("**/graphql", async (route) => {
      if (route.request().postDataJSON().operationName !== "Frequencies") return route.continue();
      const { data } = await (await route.fetch()).json();
      data.solutions.squareFrequency = null;
      const errors = [{ message: "Too long.", extensions: { code: "NOT_SOLVED" } }];
      return route.fulfill({ json: { data, errors } });
    });
    await page.goto("/?problem=8&show=heat");
    await seesTotal(page, 92);
    await sees(page, "Too many to tally.");
    await square(page, 0, 0).click();
    await seesTotal(page, 4);
  });
});

describeInBrowser("Solve, with no worker", () => {
  const server = useServer({ ...PUBLIC_SERVER, QUEENSIDE_WORKER: "false" });
  const open = useBrowser(server);

  test("a job with nothing ready, whether it waits or has stopped, takes no board away", async () => {
    const boards = await searched(server, 20, 6);
    const page = await open("/?problem=20&board=5");
    await enterToken(page, TOKEN);
    await sees(page, "up to size 20.");
    await press(page, "Solve");
    await sees(page, "No worker is running");
    await seesBoard(page, boards[4]);
    await press(page, "Cancel");
    await sees(page, "Cancelled");

    const other = await open("/?problem=20&board=5");
    await sees(other, "Cancelled");
    await seesBoard(other, boards[4]);
    await press(other, "Next");
    await seesBoard(other, boards[5]);

    page.once("dialog", (dialog) => dialog.accept());
    await press(page, "Delete");
    await sees(page, "You have deleted the job.");
    expect(paramOf(page, "job")).toBeNull();
    await seesBoard(page, boards[4]);
    await press(page, "Solve");
    await sees(page, "Queued");
  });

  test("a problem's job is found behind a page of newer ones of its size", async () => {
    await server.start({ n: 11 });
    for (let at = 0; at < 108; at++) {
      const { id } = await server.start({
        n: 11,
        blocked: [{ row: Math.floor(at / 11), column: at % 11 }],
      });
      await server.cancel(id);
    }
    const page = await open("/?problem=11");
    await page.getByRole("article", { name: "Job for 11 queens", exact: true }).waitFor();
  });

  test("the playground's query gives the board that a search has on show", async () => {
    const boards = await searched(server, 24, 40);
    const page = await open("/?problem=24&board=40", { viewport: { width: 1200, height: 1400 } });
    await seesBoard(page, boards[39]);
    await page.goto(await page.getByRole("link", { name: "Open this query" }).getAttribute("href"));
    await run(page, "query Boards");
    await replied(page, new RegExp(`"index":\\s"39".*\\[\\s*${boards[39].join(",\\s*")}\\s*\\]`));
  });

  test("a size that has no boards, or no job, says so and offers only what works", async () => {
    const page = await open("/?problem=34");
    await choose(page, "Quarter turn");
    await sees(page, /There is no solution\..*such as size 33/);
    await press(page, "Smaller");
    await press(page, "Random");
    await seesBoardOfSize(page, 33);

    for (const n of [25, 200]) {
      await page.goto(`/?problem=${n}`);
      await press(page, "Solve");
      await alerted(page, "over the limit");
      expect(await page.getByRole("main").innerText()).not.toContain("token");
    }
    await choose(page, "Half turn");
    await sees(page, "The size is now 64");
  });
});

describeInBrowser("large boards in Solve", () => {
  const server = useServer(PUBLIC_SERVER);
  const open = useBrowser(server);

  test("any row's queen can be found, and Random has a way back", async () => {
    const { id } = await server.solve({ n: 1000 }, { goal: "ONE" });
    const { columns } = (await server.job(id, "board { columns }")).board;
    const page = await open("/?problem=1000&goal=ONE");
    await seesBoard(page, columns);
    expect(await page.locator(".frame .rows span").allTextContents()).toContain("700");
    expect(await textOf(page)).toContain(`\nrow 700: ${columns[700]}\n`);

    await enter(page, "Row", "700");
    await sees(page, `Queen in column ${columns[700]}`);
    const queen = await page.locator(".placed").boundingBox();
    const row = await page.locator(".frame .rows").getByText("700").boundingBox();
    const column = await page.locator(".frame .columns").getByText(`${columns[700]}`).boundingBox();
    expect(queen.width).toBeGreaterThan(20);
    expect(Math.abs(row.y + row.height / 2 - queen.y - queen.height / 2)).toBeLessThan(2);
    expect(Math.abs(column.x + column.width / 2 - queen.x - queen.width / 2)).toBeLessThan(2);

    await enter(page, "Row", "999");
    expect(await button(page, "Row below").isDisabled()).toBe(true);
    await press(page, "Zoom out");
    const dot = await page.locator(".dot").nth(250).boundingBox();
    await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2);
    await page.getByLabel(/^Close-up of row 2[45]\d$/).waitFor();
    await press(page, "Zoom out");

    for (const back of [() => press(page, "Previous"), () => follow(page, "Back to the result")]) {
      await press(page, "Random");
      await sees(page, "A random board");
      await back();
      await seesBoard(page, columns);
      expect(await page.getByRole("alert").count()).toBe(0);
    }
    await page.goto("/?problem=1000&goal=ONE&row=1000");
    await alerted(page, "The rows run from 0 to 999.");
  });

  test("on a phone, queens that are too small to draw are discs on a faded board", async () => {
    const page = await open("/?problem=50&seed=a", PHONE);
    const look = () =>
      page.evaluate(`[
        getComputedStyle(document.querySelector(".squares .queen")).borderRadius,
        getComputedStyle(document.querySelector(".squares"), "::before").width !== "0px",
      ]`);
    await seesBoardOfSize(page, 50);
    expect(await look()).toEqual(["50%", true]);
    await press(page, "Zoom in");
    await page.getByLabel("Close-up of row 0").waitFor();
    expect(await look()).toEqual(["0px", false]);
    await expectUsable(page);
  });
});
