// One test for each kind of fault that the shared controls and state rule out, across the views.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alert,
  alerted,
  button,
  check,
  choose,
  enter,
  enterToken,
  expectOnScreen,
  expectUsable,
  field,
  follow,
  losesSightOf,
  PHONE,
  press,
  PUBLIC_SERVER,
  sees,
  seesBoard,
  seesBoardOfSize,
  solutionOf,
  square,
  TOKEN,
} from "../support/explorer.js";
import { useServer } from "../support/server.js";

jest.setTimeout(180_000);

const FIRST_OF_8 = [0, 4, 7, 5, 2, 6, 1, 3];
const PUZZLE = "/?view=puzzle&n=5&seed=a&difficulty=EASY";
const OUTAGE = "The server cannot be reached.";

const queens = (page) => page.getByRole("gridcell", { name: /, queen/ }).count();
const goOffline = (page) => page.route("**/graphql", (route) => route.abort());
const goOnline = (page) => page.unrouteAll();

describeInBrowser("the explorer's controls", () => {
  const server = useServer(PUBLIC_SERVER);
  const open = useBrowser(server);

  test("a field states its range, and acts only on a whole value within it", async () => {
    const page = await open("/");
    await seesBoard(page, FIRST_OF_8);
    await enter(page, "Board", "93");
    await alerted(page, "Enter 1 to 92. Still at 1.");
    await seesBoard(page, FIRST_OF_8);
    await page.keyboard.press("Escape");
    expect(await field(page, "Board").inputValue()).toBe("1");

    // A size that was not taken holds the form back, and one that was needs no Enter.
    await field(page, "Size").fill("5000");
    await press(page, "Solve");
    await alerted(page, "Enter 1 to 1,000. Still at 8.");
    await field(page, "Size").fill("5");
    await press(page, "Solve");
    await sees(page, "10 solutions");
    expect(await server.get("{ jobs(filter: { n: 8 }) { totalCount } }")).toEqual({
      totalCount: 0,
    });

    for (const [address, text, range] of [
      ["?view=place&problem=8;q=3.3", "25", "1 to 24"],
      ["?view=learn&n=8", "13", "1 to 12"],
      ["?view=puzzle&n=8", "50", "5 to 12"],
      ["?view=check", "4.5", "1 to 1,000"],
    ]) {
      await page.goto(`/${address}`);
      await sees(page, `Size, ${range}`);
      await enter(page, "Size", text);
      await alerted(page, `Enter ${range}.`);
      expect(new URL(page.url()).search).toBe(address);
    }
  });

  test("work outlasts Clear, a change of size, another tab and a reload", async () => {
    const page = await open("/?view=place");
    await square(page, 0, 0).click();
    await square(page, 7, 3).click();
    await press(page, "Clear");
    await press(page, "Undo");
    expect(await queens(page)).toBe(2);
    await enter(page, "Size", "5");
    expect(await queens(page)).toBe(1);
    await page.goBack();
    await sees(page, "2 of 8");

    await follow(page, "Solve");
    await enter(page, "Size", "6");
    await follow(page, "Learn");
    await press(page, "Next solution");
    await seesBoard(page, [1, 3, 0, 2]);
    await follow(page, "Puzzle");
    await square(page, 8, 8).dblclick();
    await press(page, "Clear");
    await press(page, "Undo");
    await press(page, "Smaller");
    await sees(page, "7 to go");
    await press(page, "Larger");
    await follow(page, "Check");
    await page.getByLabel("Your answer").fill("1,3,0,2");
    await press(page, "Example");
    await press(page, "Undo");

    await page.reload();
    expect(await page.getByLabel("Your answer").inputValue()).toBe("1,3,0,2");
    await follow(page, "Place");
    await sees(page, "2 of 8");
    await follow(page, "Solve");
    await sees(page, "6 queens");
    await follow(page, "Learn");
    await seesBoard(page, [1, 3, 0, 2]);
    await follow(page, "Puzzle");
    await page.getByLabel(/^Row 8, column 8, .*queen/).waitFor();
    await page.goBack();
    await sees(page, "Watch the search");
  });

  test("old state is never shown as current", async () => {
    const page = await open("/?view=check");
    await check(page, "1,3,0,2\n2,0,3,1");
    await sees(page, "Correct and complete");
    await page.getByLabel("Your answer").pressSequentially("7");
    await losesSightOf(page, "Correct and complete");

    await page.goto("/?problem=10&goal=COUNT");
    await enterToken(page, "wrong");
    await alerted(page, "The server refused your token.");
    await press(page, "Solve");
    await enterToken(page, TOKEN);
    await sees(page, "up to size 22");
    expect(await page.getByRole("alert").count()).toBe(0);

    // A press during an outage takes effect after it.
    await goOffline(page);
    await press(page, "Solve");
    await alerted(page, OUTAGE);
    await goOnline(page);
    await sees(page, "724 solutions");
    await losesSightOf(page, OUTAGE);
    await choose(page, "Any one");
    await sees(page, "Press Solve");
    await choose(page, "Count only");
    await sees(page, "724 solutions");

    await page.goto("/");
    await seesBoard(page, FIRST_OF_8);
    await goOffline(page);
    await press(page, "Next");
    await press(page, "Next");
    await sees(page, "Loading board 3…");
    expect(await field(page, "Board").inputValue()).toBe("1");
    await goOnline(page);
    await seesBoard(page, [0, 6, 3, 5, 7, 1, 4, 2]);
    expect(await field(page, "Board").inputValue()).toBe("3");
  });

  test("no control moves or changes under the pointer, and the focus is kept", async () => {
    const page = await open(PUZZLE, PHONE);
    const places = () =>
      Promise.all([page.getByRole("grid"), button(page, "Hint")].map((it) => it.boundingBox()));
    await page.getByRole("grid").waitFor();
    const before = await places();
    await goOffline(page);
    await press(page, "Hint");
    await alerted(page, OUTAGE);
    expect(await places()).toEqual(before);
    await goOnline(page);
    await page.getByLabel("hinted").first().waitFor();
    expect(await places()).toEqual(before);

    const focused = () => page.evaluate("document.activeElement.textContent");
    await button(page, "Apply").press("Enter");
    expect(await button(page, "Apply").isDisabled()).toBe(true);
    expect(await focused()).toBe("Apply");

    await enterToken(page, TOKEN);
    await page.goto("/?problem=21&goal=COUNT");
    await press(page, "Solve");
    await button(page, "Cancel").dblclick({ delay: 300 });
    await sees(page, "Cancelled");
    expect(await focused()).toBe("Cancel");
    const id = new URL(page.url()).searchParams.get("job");
    expect(await server.job(id, "status")).toEqual({ status: "CANCELLED" });

    page.once("dialog", (dialog) => dialog.accept());
    await button(page, "Delete").press("Enter");
    await sees(page, "You have deleted the job.");
    expect(await page.evaluate("document.activeElement.tagName")).toBe("SECTION");
  });

  test("a new job does not push another's button under the mouse", async () => {
    const { id } = await server.start({ n: 22 }, { goal: "COUNT" });
    await server.cancel(id);
    const page = await open("/?view=jobs");
    const resume = page.getByLabel("Job for 22 queens").getByText("Resume");
    await resume.hover();
    const before = await resume.boundingBox();
    await server.start({ n: 77 }, { goal: "ONE" });
    const { totalCount } = await server.get("{ jobs { totalCount } }");
    await sees(page, `${totalCount} jobs`);
    expect(await resume.boundingBox()).toEqual(before);
    await page.mouse.move(0, 0);
    await sees(page, "77 queens");
  });

  test("what matters is on a phone's screen, and needs no mouse", async () => {
    const solution = await solutionOf(server, `n: 5, seed: "a", difficulty: EASY`);
    const page = await open(PUZZLE, { ...PHONE, hasTouch: true });
    await page.getByRole("grid").waitFor();
    await expectUsable(page);
    await goOffline(page);
    for (const [row, column] of solution) {
      await square(page, row, column).tap();
      await square(page, row, column).tap();
    }
    await expectOnScreen(page, page.getByText(/Solved in/));
    await expectOnScreen(page, page.getByText("Solved!"));

    await follow(page, "Place");
    await page.evaluate("scrollTo(0, 1000)");
    await expectOnScreen(page, alert(page, OUTAGE));
    await goOnline(page);
    await page.evaluate("scrollTo(0, 0)");
    await square(page, 0, 0).tap();
    await expectOnScreen(page, page.getByText("4 completions"));
    await press(page, "Hint");
    await expectUsable(page);

    await follow(page, "Learn");
    await press(page, "Next solution");
    await seesBoard(page, [1, 3, 0, 2]);
    for (const part of [".frame", ".pseudocode", ".tally"]) {
      await expectOnScreen(page, page.locator(part));
    }
    await expectUsable(page);

    await follow(page, "Check");
    await press(page, "Example");
    await press(page, "Check");
    await page.getByRole("region", { name: "Findings" }).waitFor();
    await expectOnScreen(page, page.getByRole("heading", { level: 2 }));
    await expectUsable(page);

    await page.goto("/?problem=12");
    await press(page, "Solve");
    await choose(page, "Heat map");
    await sees(page, "Pick a square");
    await expectOnScreen(page, page.getByRole("grid"));
    await square(page, 0, 1).tap();
    await sees(page, "Row 0, column 1 has a queen in 806 solutions.");
    await expectUsable(page);
    await follow(page, "Jobs");
    await sees(page, "14,200 solutions");
    await expectUsable(page);
  });

  test("a phone's links suit a finger, and on its side no banner covers the board", async () => {
    const page = await open("/", PHONE);
    for (const link of await page.getByRole("navigation").getByRole("link").all()) {
      expect((await link.boundingBox()).height).toBeGreaterThanOrEqual(44);
    }
    await page.setViewportSize({ width: 667, height: 320 });
    await goOffline(page);
    for (const view of ["Place", "Learn", "Solve"]) {
      await follow(page, view);
      const board = await page.locator(".frame").boundingBox();
      expect((await alert(page, OUTAGE).boundingBox()).x).toBeGreaterThan(board.x + board.width);
      await expectOnScreen(page, page.locator(".frame"));
    }
  });

  test("an address is read, or the page says why not", async () => {
    const page = await open("/?view=place&problem=8;b=5.5;q=4.1,0.0");
    await sees(page, "2 of 8");
    const { id } = await server.solve({ n: 6 }, { goal: "COUNT" });
    await page.goto(`/?job=${id}`);
    await sees(page, "4 solutions");
    await sees(page, "6 queens");
    expect(await page.getByRole("alert").count()).toBe(0);

    for (const [address, reason] of [
      ["problem=5000", "a size from 1 to 1,000"],
      ["problem=abc", "a size from 1 to 1,000"],
      ["problem=8;q=9.9", "off the board"],
      ["problem=8;q=a1", "is not written like"],
      ["goal=most", "one of ALL, COUNT, ONE"],
      ["porblem=9", "no such setting"],
      ["view=lean", "no such view"],
      ["view=place&problem=30", "a size from 1 to 24"],
      ["view=learn&step=1000", "The search ends at step 78."],
      ["view=puzzle&n=13", "from 5 to 12"],
      ["view=jobs&show=theirs", "one of all, mine"],
      ["view=jobs&after=abc", "not a place in this list"],
      [`problem=7&job=${id}`, "That job is for 6 queens"],
    ]) {
      await page.goto(`/?${address}`);
      await alerted(page, reason);
    }
    expect(await page.getByRole("article").count()).toBe(0);
    await press(page, "OK");
    await losesSightOf(page, "in the address");
    await page.goto("/?problem=17&show=heat");
    await sees(page, "The heat map comes once");
    await page.goto("/?board=93");
    await sees(page, "There is no board 93: the list has 92 boards.");
  });

  test("a limit is stated once, in the buttons' words, with a way forward that works", async () => {
    const page = await open("/?problem=33");
    await press(page, "Solve");
    await alerted(page, "over the limit. You may solve “Every board” up to size 15.");
    await sees(page, "“Any one” and “Random” take this size.");
    expect(await page.getByRole("main").innerText()).not.toMatch(/\b(ALL|COUNT|ONE|INDEX|32)\b/);
    await press(page, "Random");
    await seesBoardOfSize(page, 33);

    await enter(page, "Size", "18");
    await losesSightOf(page, "over the limit");
    await sees(page, "The arrows still browse this one, with no job.");
    await seesBoardOfSize(page, 18);
  });
});
