// Puzzle, Place and Learn, as a player meets them.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  button,
  choose,
  enter,
  expectOnScreen,
  expectUsable,
  follow,
  losesSightOf,
  PHONE,
  press,
  sees,
  seesBoard,
  solutionOf,
  square,
} from "../support/explorer.js";
import { useServer } from "../support/server.js";

jest.setTimeout(180_000);

const EASY = "/?view=puzzle&n=5&seed=a&difficulty=EASY";
const HARD = "/?view=puzzle&n=9&seed=2026-12-28&difficulty=HARD";

const labelsWith = (page, text) =>
  page.getByRole("gridcell", { name: text }).evaluateAll((cells) => cells.map((c) => c.ariaLabel));
const marksOn = async (page) =>
  (await labelsWith(page, /queen|crossed/)).map((label) => label.replace(/, region ./, ""));
const positionOf = (page) => new URL(page.url()).searchParams.get("problem");
const timeOn = (page) => page.getByRole("timer").textContent();

async function askForHint(page) {
  await press(page, "Hint");
  await page.getByLabel("hinted").first().waitFor();
}

async function reachChain(page, length = 1) {
  for (await askForHint(page); (await page.getByRole("listitem").count()) < length;) {
    await press(page, "Apply");
    await askForHint(page);
  }
}

describeInBrowser("playing in the explorer", () => {
  const server = useServer({ QUEENSIDE_THREADS: "1" });
  const open = useBrowser(server);
  const easySolution = () => solutionOf(server, `n: 5, seed: "a", difficulty: EASY`);

  test("a tap or a click that slips over a border picks the square where it began", async () => {
    const page = await open(EASY, { ...PHONE, hasTouch: true });
    const devtools = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
    async function nearRightEdge(row, column) {
      const { x, y, width, height } = await square(page, row, column).boundingBox();
      return { x: x + width - 2, y: y + height / 2 };
    }
    async function slipMouse({ x, y }) {
      await page.mouse.move(x, y);
      await page.mouse.down();
      await page.mouse.move(x + 4, y);
      await page.mouse.up();
    }

    const { x, y } = await nearRightEdge(2, 2);
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + 4, y });
    await touch("touchEnd");
    await slipMouse(await nearRightEdge(4, 4));
    await square(page, 5, 1).press("Space");
    expect(await marksOn(page)).toEqual([
      "Row 2, column 2, crossed out",
      "Row 4, column 4, crossed out",
      "Row 5, column 1, crossed out",
    ]);

    await follow(page, "Place");
    await slipMouse(await nearRightEdge(4, 1));
    expect(await marksOn(page)).toEqual(["Row 4, column 1, queen, b4"]);
  });

  test("a hint rings only the wrong queen, and leaves the focus its outline", async () => {
    const [[row, column]] = await easySolution();
    const other = (column % 5) + 1;
    const page = await open(EASY);
    await square(page, row, column).dblclick();
    await square(page, row, other).dblclick();
    await askForHint(page);
    const rings = await page.locator(".attacks path").last().getAttribute("d");
    expect(rings.match(/M[\d. ]+/g)).toEqual([`M${other - 0.5} ${row - 0.5}`]);

    await press(page, "Clear");
    await askForHint(page);
    const hinted = page.getByLabel("hinted").first();
    const outline = () => hinted.evaluate((cell) => getComputedStyle(cell).outlineStyle);
    expect(await outline()).toBe("none");
    await hinted.press("Shift");
    expect(await outline()).toBe("solid");
  });

  test("a hint stays until it has been followed, or the player does something else", async () => {
    const page = await open(EASY);
    await askForHint(page);
    const text = await page.locator(".advice").textContent();
    const hinted = page.getByLabel("hinted");
    const count = await hinted.count();
    expect(count).toBeGreaterThan(1);
    await hinted.first().click();
    expect(await hinted.count()).toBe(count - 1);
    expect(await page.locator(".advice").textContent()).toBe(text);
    await press(page, "Apply");
    await losesSightOf(page, text);
    expect(await marksOn(page)).toHaveLength(count);

    await press(page, "Clear");
    await askForHint(page);
    await page.getByLabel("highlighted").first().dblclick();
    await losesSightOf(page, text);
  });

  test("a chain is numbered in words and on the board, and fits a small phone", async () => {
    const page = await open(HARD, { viewport: { width: 375, height: 553 } });
    await reachChain(page);
    const steps = await page.getByRole("listitem").allTextContents();
    expect(steps).toEqual([
      "Cross out this square. Suppose that a queen stood on it.",
      "Then region G has only this square for its queen.",
      "That leaves no square for the 4th column, which needs a queen.",
    ]);
    expect(await labelsWith(page, "step 1")).toEqual([
      expect.stringMatching(/hinted.*out in step 1/),
    ]);
    expect(await labelsWith(page, "step 2")).toEqual([expect.stringMatching(/region G.*filled/)]);
    expect(await page.locator(".supposed .queen").count()).toBe(1);
    expect(await page.locator(".hinted .cross").count()).toBe(1);
    expect(await page.locator(".hinted .queen").count()).toBe(0);
    await expectUsable(page);

    for (const [width, height] of [
      [375, 553],
      [844, 340],
      [667, 320],
    ]) {
      await page.setViewportSize({ width, height });
      await press(page, "Apply");
      await askForHint(page);
      const [board, hint] = [
        await page.locator(".frame").boundingBox(),
        await page.locator(".advice").boundingBox(),
      ];
      expect(Math.min(board.y, hint.y)).toBeGreaterThanOrEqual(0);
      expect(Math.max(board.y + board.height, hint.y + hint.height)).toBeLessThan(height + 1);
      expect(hint.y >= board.y + board.height || hint.x >= board.x + board.width).toBe(true);
    }
  });

  test("with large text, a long hint's first step and Apply stay clear of the board", async () => {
    const page = await open(HARD, { viewport: { width: 390, height: 664 } });
    await page.evaluate(`document.documentElement.style.fontSize = "24px"`);
    await reachChain(page, 4);
    const board = await page.locator(".frame").boundingBox();
    for (const part of [button(page, "Apply"), page.getByRole("listitem").first()]) {
      await expectOnScreen(page, part);
      expect((await part.boundingBox()).y).toBeGreaterThanOrEqual(board.y + board.height);
    }
  });

  test("a drag goes on just off the board, and an arrow with Alt is the browser's", async () => {
    const page = await open(EASY);
    const { x, y, width } = await page.getByRole("grid").boundingBox();
    await page.mouse.move(x + 5, y + 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 2, y - 3, { steps: 4 });
    await page.mouse.move(x + 0.7 * width, y + 2, { steps: 4 });
    await page.mouse.move(x + 0.7 * width, y - 80);
    await page.mouse.move(x + width - 2, y + 2);
    await page.mouse.up();
    expect(await marksOn(page)).toEqual(
      [1, 2, 3, 4].map((at) => `Row 1, column ${at}, crossed out`),
    );

    await page.evaluate(`addEventListener("keydown", (event) => (window.lastKey = event))`);
    await square(page, 3, 3).press("Alt+ArrowLeft");
    expect(await page.evaluate("lastKey.defaultPrevented")).toBe(false);
    expect(await page.evaluate("document.activeElement.ariaLabel")).toMatch(/^Row 3, column 3/);
  });

  test("on a phone, a new puzzle and a link to another view show the whole board", async () => {
    const page = await open(EASY, { viewport: { width: 360, height: 560 } });
    async function fromTheBottom(control) {
      await control.waitFor();
      await page.evaluate("scrollTo(0, 2000)");
      expect((await page.locator(".frame").boundingBox()).y).toBeLessThan(0);
      await control.click();
      await expectOnScreen(page, page.locator(".frame"));
    }
    await fromTheBottom(button(page, "New puzzle"));
    await follow(page, "Place");
    await fromTheBottom(page.getByRole("link", { name: "Browse the completions" }));
  });

  test("a puzzle that is left open past midnight stays, and the new one is offered", async () => {
    const page = await open("/?view=check", { timezoneId: "UTC" });
    await page.clock.install({ time: "2026-03-01T23:00:00Z" });
    await page.goto("/?view=puzzle&n=5");
    await sees(page, "Today’s puzzle 1 March 2026");
    await page.clock.fastForward("02:00:00");
    await sees(page, "Daily puzzle 1 March 2026");
    await sees(page, "It is a new day");
    await press(page, "Today’s puzzle");
    await sees(page, "Today’s puzzle 2 March 2026");
    await losesSightOf(page, "It is a new day");
  });

  test("Place tells a size that has no solution from a dead end", async () => {
    const page = await open("/?view=place&problem=3");
    await square(page, 0, 0).dblclick();
    await sees(page, "1 of 3");
    await sees(page, "This size has no solution");
    await press(page, "Larger");
    await sees(page, "A dead end");
  });

  test("Clear after a win starts a new clock, and Undo brings the old time back", async () => {
    const solution = await easySolution();
    const page = await open("/?view=check");
    await page.clock.install();
    await page.goto(EASY);
    await square(page, ...solution.pop()).dblclick();
    await page.clock.runFor(65_000);
    for (const [row, column] of solution) await square(page, row, column).dblclick();
    await sees(page, /Solved in 1:/);
    const time = await timeOn(page);
    await press(page, "Clear");
    await page.clock.runFor(5000);
    expect(await timeOn(page)).toBe("0:00");
    await press(page, "Undo");
    expect(await timeOn(page)).toBe(time);
  });

  test("two windows on one puzzle count each second once", async () => {
    const first = await open(EASY);
    const second = await first.context().newPage();
    await second.goto(EASY);
    await second.getByRole("grid").waitFor();
    const start = Date.now();
    await square(first, 1, 1).click();
    await sees(second, /^0:(0[4-9]|[1-5]\d)$/);
    const seconds = Number((await timeOn(first)).slice(2));
    expect(seconds).toBeLessThanOrEqual((Date.now() - start) / 1000);
  });

  test("a seed is shown as a date only if there is such a day", async () => {
    const page = await open("/?view=puzzle&n=5&seed=2026-02-31");
    expect(await page.getByRole("heading").innerText()).toBe("Region puzzle");
  });

  test("Undo and Redo in Place belong to the position on show", async () => {
    const page = await open("/?view=place");
    await square(page, 0, 0).click();
    await square(page, 1, 2).click();
    await page.goto("/?view=place&problem=6;q=0.1");
    expect(await button(page, "Undo").isDisabled()).toBe(true);
    await square(page, 1, 3).click();
    await press(page, "Undo");
    expect(positionOf(page)).toBe("6;q=0.1");
    await press(page, "Redo");
    expect(positionOf(page)).toBe("6;q=0.1,1.3");

    await page.goBack();
    await sees(page, "2 of 8");
    await press(page, "Clear");
    await page.goBack();
    await sees(page, "2 of 8");
    await press(page, "Undo");
    expect(positionOf(page)).toBe("8;q=0.0");
    await press(page, "Redo");
    expect(positionOf(page)).toBe("8;q=0.0,1.2");
  });

  test("Place names files and ranks, what a smaller board drops, and a server's failure", async () => {
    const page = await open("/?view=place&problem=8;q=0.0,7.3;b=6.6,7.7");
    expect(await page.locator(".frame .columns").textContent()).toBe("abcdefgh");
    expect(await page.locator(".frame .rows").textContent()).toBe("87654321");
    await enter(page, "Size", "5");
    await sees(page, "Size 5 has no place for 1 queen and 2 blocked squares.");
    await press(page, "Undo");
    await sees(page, "2 of 8");
    await losesSightOf(page, "has no place");

    const failure = { status: 500, contentType: "application/json", body: "<h1>Oops</h1>" };
    await page.route("**/graphql", (route) => route.fulfill(failure));
    await press(page, "Clear");
    await press(page, "Hint");
    await alerted(page, "The server gave no usable answer (HTTP 500).");
    expect(await page.getByText("Thinking…").count()).toBe(0);
    await page.unrouteAll();
    await press(page, "Try again");
    await sees(page, /Place a queen on [a-h]\d \(row \d, column \d\)/);
  });

  test("Run pauses at each solution, and Learn shows the sets of attacked lines", async () => {
    const page = await open("/?view=learn&step=3");
    const sets = () => page.getByRole("cell").allTextContents();
    await sees(page, "along a diagonal");
    expect(await sets()).toEqual(["1", "{0}", "1−1=0", "{0}", "1+1=2", "{0}"]);
    await page.getByRole("table", { name: "A square is safe if" }).waitFor();
    expect(await page.locator("tr:has(mark) th").allTextContents()).toEqual(["row − column"]);

    await choose(page, "1,000");
    for (const board of [
      [1, 3, 0, 2],
      [2, 0, 3, 1],
    ]) {
      await press(page, "Run");
      await seesBoard(page, board);
      await button(page, "Run").waitFor();
      await sees(page, "this is a solution");
    }
    expect((await sets()).filter(Boolean)).toEqual([
      "{2, 0, 3, 1}",
      "{-2, 1, -1, 2}",
      "{2, 1, 5, 4}",
    ]);
  });
});
