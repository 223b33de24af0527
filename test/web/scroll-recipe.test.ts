// The list of docs/clients.md that scrolls to the end, used as printed.

import path from "node:path";
import { useRecipes } from "../clients/recipes.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { useServer } from "../support/server.js";

describeInBrowser("the scrolling recipe", () => {
  const server = useServer();
  const recipes = useRecipes(server);
  const open = useBrowser(server);

  async function visit(n, prepare) {
    // Chromium takes a page that came from no address for one on the internet.
    const page = await open("about:blank", { permissions: ["local-network-access"] });
    const file = path.join(recipes.folder, "scroll.html");
    await page.route("**/scroll.html*", (route) => route.fulfill({ path: file }));
    await prepare?.(page);
    await page.goto(`/scroll.html?n=${n}`);
    return page;
  }

  /** Goes to both ends and the middle of a list, and from there a few rows up and down. */
  async function scrollThrough(page, total, boardAt) {
    const [box, rows] = [page.getByRole("main"), page.locator("pre")];
    const expectTop = async (index) =>
      rows.filter({ hasText: new RegExp(`^${index}: ${await boardAt(index)}\n`) }).waitFor();
    await expectTop(0);
    await box.press("End");
    await expectTop(total - 10);
    expect(await rows.textContent()).toMatch(
      new RegExp(`${total - 1}: ${await boardAt(total - 1)}$`),
    );

    await box.hover();
    for (const index of [total - 5000, Math.floor(total / 3), 5000]) {
      await page.getByLabel("Go to index").fill(String(index));
      await expectTop(index);
      await page.mouse.wheel(0, 120);
      await expectTop(index + 3);
      await page.mouse.wheel(0, -400);
      await expectTop(index - 7);
    }
    await box.evaluate((main) => (main.scrollTop = (main.scrollHeight - main.clientHeight) / 2));
    await expectTop((total - 10) / 2);
    expect((await rows.textContent()).split("\n")).toHaveLength(11);
    await box.press("Home");
    await expectTop(0);
  }

  test("says why it has no boards of n=17, and reaches all 2,279,184 of n=15", async () => {
    await (await visit(17)).getByRole("alert").getByText("needs the whole list").waitFor();
    const page = await visit(15);
    const query = `query ($offset: BigInt) {
      solutions(problem: { n: 15 }, offset: $offset, first: 1) { nodes { columns } }
    }`;
    const boardAt = async (offset) => (await server.get(query, { offset })).nodes[0].columns;
    await scrollThrough(page, 2_279_184, boardAt);
  });

  // Solving n=20 takes a quarter of an hour, so a list as long stands in for it.
  test("reaches any of 39 billion", async () => {
    const total = 39_029_188_884;
    const boardAt = (index) => [index % 19, index % 20];
    function answer(route) {
      const { offset } = JSON.parse(new URL(route.request().url()).searchParams.get("variables"));
      const length = Math.min(150, total - offset);
      const nodes = Array.from({ length }, (_, i) => ({ columns: boardAt(offset + i) }));
      return route.fulfill({ json: { data: { solutions: { totalCount: String(total), nodes } } } });
    }
    const page = await visit(20, (blank) => blank.route("**/graphql?*", answer));
    await scrollThrough(page, total, boardAt);
  });
});
