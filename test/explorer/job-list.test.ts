// The list of jobs and the token, on a server with no worker: its jobs stay as they are.

import { jest } from "@jest/globals";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import {
  alerted,
  button,
  choose,
  enterToken,
  follow,
  losesSightOf,
  PHONE,
  press,
  PUBLIC_SERVER,
  sees,
  TOKEN,
} from "../support/explorer.js";
import { useServer } from "../support/server.js";

jest.setTimeout(180_000);

describeInBrowser("the explorer's list of jobs", () => {
  const server = useServer({ ...PUBLIC_SERVER, QUEENSIDE_WORKER: "false" });
  const open = useBrowser(server);
  afterEach(async () => {
    const { nodes } = await server.get("{ jobs(first: 100) { nodes { id } } }");
    for (const { id } of nodes) await server.remove(id);
  });

  async function guestWithJob() {
    const page = await open("/?problem=14");
    await press(page, "Solve");
    await sees(page, "Queued");
    await follow(page, "Jobs");
    await choose(page, "Mine");
    await sees(page, "· yours");
    return page;
  }

  test("a guest can undo a cancel under Mine, whether the job stopped or went on", async () => {
    const page = await guestWithJob();
    async function cancelAndUndo(note) {
      await press(page, "Cancel");
      await sees(page, "0 jobs");
      await sees(page, note);
      await press(page, "Undo");
      await sees(page, "1 job,");
      await sees(page, "· yours");
      await sees(page, "Queued");
      await losesSightOf(page, note);
    }
    await cancelAndUndo("You have stopped this job.");
    await guestWithJob();
    await cancelAndUndo("Someone else wants it too");
  });

  test("a job that was cancelled by mistake is still under Mine after a reload", async () => {
    const page = await guestWithJob();
    await press(page, "Cancel");
    await sees(page, "You have stopped this job.");
    await page.reload();
    await sees(page, "no longer yours");
    await press(page, "Undo");
    await sees(page, "· yours");
  });

  test("a guest is not told that they stopped a job that the admin did, nor offered Resume", async () => {
    const { id } = await server.start({ n: 14 });
    const page = await guestWithJob();
    await press(page, "Cancel");
    await sees(page, "Someone else wants it too");
    await server.cancel(id);
    await sees(page, "Cancelled");
    expect(await page.getByRole("article").innerText()).not.toMatch(/You have stopped|Undo/);
    expect(await button(page, "Resume").isDisabled()).toBe(true);
  });

  test("when a card is deleted by keyboard, the focus goes to the next", async () => {
    for (const n of [4, 5, 6, 7]) await server.start({ n });
    const page = await open("/?view=jobs");
    await enterToken(page, TOKEN);
    page.on("dialog", (dialog) => dialog.accept());
    for (const [deleted, next] of [
      [6, 5],
      [4, 5],
    ]) {
      await button(page.getByLabel(`Job for ${deleted} queens`), "Delete").press("Enter");
      await losesSightOf(page, `${deleted} queens`);
      expect(await page.evaluate("document.activeElement.textContent")).toBe(`${next} queens`);
    }
  });

  test("a token is typed at once, is told right from wrong, and shows no other's list", async () => {
    const page = await guestWithJob();
    async function type(token) {
      await page.getByRole("button", { name: /^Token/ }).click();
      await page.keyboard.type(`${token}\n`);
    }
    await type("wrong");
    await button(page, "Token refused").waitFor();
    expect(await page.getByRole("article").count()).toBe(0);
    await type(TOKEN);
    await button(page, "Token valid").waitFor();
    await sees(page, "You have no jobs.");
    await choose(page, "All");
    await button(page, "Delete").waitFor();

    await page.goto("/?view=check");
    await button(page, "Token valid").waitFor();
    await follow(page, "Jobs");
    await enterToken(page, "");
    await sees(page, "· yours");
    expect(await button(page, "Delete").count()).toBe(0);
  });

  test("a press while the server is down shows that it waits, and acts later", async () => {
    await server.cancel((await server.start({ n: 14 })).id);
    const page = await open("/?view=jobs");
    await enterToken(page, TOKEN);
    await button(page, "Delete").waitFor();
    page.on("dialog", (dialog) => dialog.accept());
    for (const [name, pending, result] of [
      ["Resume", "Resuming…", "Queued"],
      ["Cancel", "Cancelling…", "Cancelled"],
      ["Delete", "Deleting…", "There are no jobs yet."],
    ]) {
      await page.route("**/graphql", (route) => route.abort());
      await press(page, name);
      await alerted(page, "The server cannot be reached.");
      await sees(page, pending);
      expect(await button(page, name).isDisabled()).toBe(true);
      await page.unrouteAll();
      await sees(page, result);
    }
  });

  test("an older page that is emptied gives way to the page before", async () => {
    const oldest = await server.start({ n: 1 }, { goal: "ONE" });
    for (let n = 2; n <= 41; n++) await server.start({ n }, { goal: "ONE" });
    const page = await open("/?view=jobs");
    await press(page, "Older jobs");
    await sees(page, /^21 queens/);
    await press(page, "Older jobs");
    await sees(page, /^1 queen/);
    await server.remove(oldest.id);
    await sees(page, /^21 queens/);
    expect(await page.getByRole("listitem").count()).toBe(20);
  });

  test("text at twice the size needs no sideways scroll on a phone", async () => {
    await server.start({ n: 14 });
    const page = await open("/?view=jobs", PHONE);
    await enterToken(page, TOKEN);
    await button(page, "Delete").waitFor();
    await page.evaluate(`document.documentElement.style.fontSize = "200%"`);
    for (const view of ["Jobs", "Solve", "Learn", "Place", "Puzzle", "Check"]) {
      await follow(page, view);
      await page
        .locator(view === "Jobs" ? ".job" : "main button")
        .first()
        .waitFor();
      const overflow = await page.evaluate("document.documentElement.scrollWidth - innerWidth");
      expect([view, overflow]).toEqual([view, 0]);
    }
  });
});
