// Each view's main flow. The longer tests, and those in Firefox, are in test/explorer.

import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  check,
  choose,
  enter,
  follow,
  press,
  PUBLIC_SERVER,
  sees,
  seesBoard,
  solutionOf,
  square,
} from "../support/explorer.js";
import { useServer } from "../support/server.js";

describeInBrowser("the explorer", () => {
  const server = useServer(PUBLIC_SERVER);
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
    await enter(page, "Board", "92");
    await seesBoard(page, [7, 3, 0, 2, 5, 1, 6, 4]);
    await press(page, "Previous");
    await page.reload();
    await seesBoard(page, [7, 2, 0, 5, 1, 4, 6, 3]);

    await page.evaluate("Math.random = () => 0");
    await press(page, "Random");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    await choose(page, "Fundamental");
    await sees(page, "of 12");
    await choose(page, "Half turn");
    await sees(page, /^of 4$/);
    await enter(page, "Size", "3");
    await sees(page, "There is no solution.");
  });

  test("solves as a guest, and lists the job as theirs", async () => {
    const page = await open("/?problem=13");
    await sees(page, /^of 73,712$/);
    await press(page, "Solve");
    await sees(page, "Completed");
    await follow(page, "Jobs");
    await choose(page, "Mine");
    await follow(page, "13 queens");
    await sees(page, "73,712 solutions");
  });

  test("plays the search step by step, and counts as the textbook does", async () => {
    const page = await open("/?view=learn");
    const counts = async () => (await page.getByRole("definition").allTextContents()).join(" ");
    const line = () => page.locator("[aria-current=step]").textContent();
    await press(page, "Step");
    await sees(page, "No queen attacks row 0, column 0");
    expect(await line()).toContain("place a queen");
    await press(page, "Step");
    await press(page, "Step");
    await sees(page, "The queen in row 0 attacks row 1, column 1 along a diagonal.");
    expect(await line()).toContain("if the square is attacked");
    expect(await page.locator(".attacks path").last().getAttribute("d")).toMatch(
      /^M0.5 0.5.*M1.5 1.5/,
    );
    await press(page, "Step back");
    await sees(page, "attacks row 1, column 0 along its column.");

    await choose(page, "1,000");
    await choose(page, "Go on");
    await press(page, "Run");
    await sees(page, "The search is over, with 2 solutions.");
    expect(await counts()).toBe("60 16 16 2");

    await enter(page, "Size", "8");
    await press(page, "Next solution");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    expect(await counts()).toBe("876 113 105 1");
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
    await sees(page, /Take the queen from [a-h]\d \(row/);

    await square(page, 1, 1).click();
    await choose(page, "Block a square");
    await square(page, 1, 6).click();
    await sees(page, /^2 completions/);
    await follow(page, "Browse the completions");
    await seesBoard(page, [0, 4, 7, 5, 2, 6, 1, 3]);
    await sees(page, /^of 2$/);
  });

  test("plays a region puzzle to its end: a drag, an undo, a hint and two taps a queen", async () => {
    const solution = await solutionOf(server, `n: 5, seed: "a", difficulty: EASY`);
    const page = await open("/?view=puzzle&n=5&seed=a&difficulty=EASY");
    const crosses = () => page.getByLabel("crossed out").count();
    await square(page, 2, 1).hover();
    await page.mouse.down();
    await square(page, 2, 5).hover();
    await page.mouse.up();
    await page.getByLabel(/^Row 2, column 5, .*crossed out/).waitFor();
    expect(await crosses()).toBe(5);
    await press(page, "Undo");
    expect(await crosses()).toBe(0);
    await press(page, "Hint");
    await page.getByLabel("hinted").first().waitFor();

    for (const [row, column] of solution) await square(page, row, column).dblclick();
    await sees(page, /Solved in \d+:\d\d/);
    await page.reload();
    await sees(page, "Solved!");
    await press(page, "New puzzle");
    await sees(page, "5 to go");
  });

  test("checks a pasted answer, and never takes text for markup", async () => {
    const page = await open("/?view=check");
    await press(page, "Example");
    await press(page, "Check");
    await sees(page, "Not every board is a solution");
    await seesBoard(page, [0, 2, 1, 3]);
    await choose(page, "1 missing");
    await seesBoard(page, [2, 0, 3, 1]);
    await check(page, "1,3,0,2\n2,0,3,1");
    await sees(page, "Correct and complete");

    await check(page, "<hr>");
    await alerted(page, "<hr>");
    await page.goto("/?problem=4&job=<hr>&board=<hr>");
    await sees(page, "The server has no such job");
    await alerted(page, "<hr>");
    expect(await page.locator("hr").count()).toBe(0);
  });
});
