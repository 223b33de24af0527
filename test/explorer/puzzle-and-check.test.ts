import { jest } from "@jest/globals";
import { solveNQueens } from "../../src/index.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  check,
  choose,
  enter,
  PHONE,
  press,
  sees,
  seesBoard,
  solutionOf,
  square,
} from "../support/explorer.js";
import { useServer } from "../support/server.js";

jest.setTimeout(180_000);

const server = useServer({ QUEENSIDE_THREADS: "1" });

describeInBrowser("the explorer", () => {
  const open = useBrowser(server);

  describe("Puzzle", () => {
    test("hints find a wrong queen and a wrong cross, and then argue a hard puzzle out", async () => {
      const [[row, column]] = await solutionOf(server, `n: 7, seed: "b", difficulty: HARD`);
      const page = await open("/?view=puzzle&n=7&seed=b&difficulty=HARD");
      await square(page, row, column).click();
      await square(page, row, (column % 7) + 1).dblclick();
      for (const text of ["queen is not in the solution", "should not be crossed out"]) {
        await press(page, "Hint");
        await sees(page, text);
        await press(page, "Apply");
      }

      const reasons = [];
      while (!(await page.getByText("Solved!").isVisible())) {
        await press(page, "Hint");
        await page.getByLabel("hinted").first().waitFor();
        const highlights = await page.getByLabel("highlighted").count();
        reasons.push({ text: await page.locator(".advice").textContent(), highlights });
        await press(page, "Apply");
      }
      expect(reasons.find(({ text }) => /^Cross out/.test(text)).highlights).toBeGreaterThan(0);
      expect(reasons.filter(({ text }) => /No simple argument/.test(text))).toEqual([]);
    });

    test("today is the local date, the clock runs, and midnight takes no game away", async () => {
      const page = await open("/?view=check", { timezoneId: "Pacific/Auckland" });
      await page.clock.install({ time: "2026-03-01T20:00:00Z" });
      const asked = page.waitForRequest((request) => /query Puzzle/.test(request.postData()));
      await page.goto("/?view=puzzle");
      const { variables } = (await asked).postDataJSON();
      expect(variables).toEqual({ n: 8, seed: "2026-03-02", difficulty: "EASY", version: 2 });
      await sees(page, "Today’s puzzle 2 March 2026");
      await square(page, 1, 1).click();
      await page.clock.runFor(65_000);
      await sees(page, /^1:[0-5]\d$/);

      await page.clock.setSystemTime("2026-03-02T20:00:00Z");
      await page.reload();
      await sees(page, "Daily puzzle 2 March 2026");
      await page.getByLabel("crossed out").waitFor();
      await press(page, "Today’s puzzle");
      await sees(page, "3 March 2026");
    });

    test("a finger drags crosses out and rubs them out again, and the page stays still", async () => {
      const page = await open("/?view=puzzle", { ...PHONE, hasTouch: true });
      const devtools = await page.context().newCDPSession(page);
      async function drag(...rows) {
        for (const [index, row] of rows.entries()) {
          const { x, y } = await square(page, row, 2).boundingBox();
          const touchPoints = [{ x: x + 15, y: y + 15 }];
          const type = index === 0 ? "touchStart" : "touchMove";
          await devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
        }
        await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      }
      const crossed = (count) =>
        page.waitForFunction(
          (count) => document.querySelectorAll(".cross").length === count,
          count,
        );
      await drag(8, 5, 1);
      await crossed(8);
      await drag(3, 2, 1);
      await crossed(5);
      expect(await page.evaluate("scrollY")).toBe(0);
    });

    test("an address from before there were difficulties keeps its puzzle and moves", async () => {
      const moves = (await solutionOf(server, `n: 6, seed: "c", difficulty: EASY`)).map(
        ([r, c]) => `${r - 1}.${c - 1}`,
      );
      const page = await open(`/?view=puzzle&n=6&seed=c&moves=${moves}`);
      await sees(page, "Solved!");
    });
  });

  describe("Check", () => {
    test("every wrong, repeated and missing board is drawn, however many there are", async () => {
      const page = await open("/?view=check");
      const right = "0,2,5,7,9,4,8,1,3,6,10".split(",");
      const { nodes } = await server.get(
        "{ solutions(problem: { n: 11 }, last: 2) { nodes { columns } } }",
      );
      const [beforeLast, last] = nodes.map(({ columns }) => columns);
      await check(page, [...Array(1100).fill(right), [...right.keys()], last, last].join("\n"));
      await sees(page, "Not every board is a solution");
      await enter(page, "Page", "92");
      await seesBoard(page, [...right.keys()]);
      await sees(page, "Board 1,101 (line 1,101):");
      await choose(page, "1 repeated");
      await seesBoard(page, last);
      await choose(page, "2,679 missing");
      await enter(page, "Page", "224");
      await seesBoard(page, beforeLast);
    });

    test("a long answer is replaced by a paste, and says so when it cannot be edited", async () => {
      const page = await open("/?view=check");
      const boards = (await solveNQueens(11)).map((rows) => JSON.stringify(rows));
      await check(page, `[${boards}]`);
      await sees(page, "Correct and complete");
      const box = page.getByLabel("Your answer");
      await box.press("x");
      await alerted(page, "too long to edit here");
      await box.press("ControlOrMeta+a");
      await page.keyboard.insertText(`[${boards.slice(0, -1)}]`);
      await press(page, "Check");
      await sees(page, "Some solutions are missing");
      await sees(page, "2,679 boards");
    });

    test("a file that is opened again starts at page 1, and counts as it does", async () => {
      const page = await open("/?view=check");
      const file = { name: "out.txt", mimeType: "", buffer: Buffer.from("1 5 8 6 3 7 2 4") };
      const first = "Columns 1, 6, 8, 3, 7, 4, 2, 5, counted from 1";
      await page.getByLabel("Open a file").setInputFiles(file);
      await sees(page, first);
      await enter(page, "Page", "7");
      await page.getByText(first).waitFor({ state: "detached" });
      await page.getByLabel("Open a file").setInputFiles(file);
      await sees(page, first);
      expect(await page.getByLabel("Page", { exact: true }).inputValue()).toBe("1");
    });

    test("a text in two notations is judged once its format is chosen", async () => {
      const page = await open("/?view=check");
      await check(page, "1,3,0,2\n2Q1/Q3/3Q/1Q2");
      await alerted(page, "never added together");
      await page.getByLabel("Format").selectOption("FEN");
      await sees(page, "Columns 1, 3, 0, 2, counted from 0");
    });

    test("the diagnosis and unread lines are shown, and right and wrong look different", async () => {
      const page = await open("/?view=check");
      const colour = () =>
        page.getByRole("status").evaluate((card) => getComputedStyle(card).backgroundColor);
      const text = "Here they are:\n0,1,2,3\n0,2,3,1\n1,2,3,0\n1,3,0,2\n2,0,3,1\n2,3,0,1\n3,0,1,2";
      const query = "query ($text: String!) { check(input: { text: $text }) { diagnosis } }";
      const { diagnosis } = await server.get(query, { text });
      await check(page, text);
      await sees(page, diagnosis);
      await choose(page, "1 line not read");
      await sees(page, "Line 1: Here they are:");
      const wrong = await colour();
      await check(page, "1,3,0,2\n2,0,3,1");
      await sees(page, "✓ Correct and complete");
      expect(await colour()).not.toBe(wrong);
    });

    test("a broken board is shown, Enter in Size checks, and Undo finds the typed answer", async () => {
      const page = await open("/?view=check");
      const typed = "[[.Q.., ...Q, Q..., ..Q.], [..Q., Q..., ...Q]]";
      const box = page.getByLabel("Your answer");
      await box.fill(typed);
      await enter(page, "Size", "4");
      await sees(page, "Board 2 (line 1):");
      await seesBoard(page, [2, 0, 3]);
      expect(await page.locator(".findings pre").textContent()).toBe("..Q., Q..., ...Q");
      for (const name of ["Clear", "Example", "Undo"]) await press(page, name);
      expect(await box.inputValue()).toBe(typed);

      await enter(page, "Size", "3");
      await check(page, "1,3,0,2\n2,0,3,1");
      await alerted(page, "given as n=3, but every board has size 4");
    });

    test("the size can be given, and a file reads the same in UTF-8 and UTF-16", async () => {
      const page = await open("/?view=check");
      await check(page, "[]");
      await page.getByRole("alert").waitFor();
      await enter(page, "Size", "3");
      await sees(page, "Correct and complete");

      const pick = (buffer) =>
        page.getByLabel("Open a file").setInputFiles({ name: "out.txt", mimeType: "", buffer });
      for (const encoding of ["utf8", "utf16le"]) {
        await press(page, "Clear");
        await pick(Buffer.from("\ufeff.♛..\r\n...♛\r\n♛...\r\n..♛.\r\n", encoding));
        await sees(page, "A valid solution");
      }
      await pick(Buffer.alloc(9e6, "1"));
      await alerted(page, "out.txt has 9 MB, and the limit is 8 MiB.");
      expect(await page.getByText("A valid solution").count()).toBe(0);

      // This file is within the limit, but not once its line ends are written as JSON.
      await pick(Buffer.from("1,3,0,2\n".repeat(1e6)));
      await alerted(page, "passes the limit");
      await sees(page, "reads a file of any size");
    });
  });
});
