// The dashboard that ends docs/clients.md, built as printed and used against a public server.

import fs from "node:fs";
import path from "node:path";
import { useRecipes } from "../clients/recipes.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { restart } from "../support/restart.js";
import { useServer } from "../support/server.js";

const settings = { QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length" };

describeInBrowser("the dashboard recipe", () => {
  const server = useServer(settings, ["--no-worker"]);
  const recipes = useRecipes(server);
  const open = useBrowser(server);

  /** A new visitor, whose browser gets the built files as if the server had them. */
  async function visit() {
    // Chromium takes a page that came from no address for one on the internet.
    const page = await open("about:blank", { permissions: ["local-network-access"] });
    await page.route("**/app/**", (route) => {
      const file = new URL(route.request().url()).pathname.replace("/app", "dist");
      return route.fulfill({ path: path.join(recipes.folder, file) });
    });
    await page.goto("/app/index.html");
    return page;
  }

  async function solve(page, n) {
    await page.getByLabel("Size").fill(String(n));
    await page.getByRole("button", { name: "Solve" }).click();
  }
  const row = (page, text) => page.getByRole("listitem").filter({ hasText: text });

  test("each visitor has their own live jobs, cancels one, and scrolls through another", async () => {
    const vite = fs.realpathSync("node_modules/vite/bin/vite.js");
    await recipes.run(vite, "build", "--base=/app/", "--logLevel=error").output;
    const [page, other] = [await visit(), await visit()];
    await solve(other, 14);
    await row(other, "n=14 QUEUED").waitFor();
    await solve(page, 19);
    await page.getByRole("alert").getByText("admin token allows").waitFor();

    await solve(page, 15);
    await row(page, "n=15").getByRole("button", { name: "Cancel" }).click();
    await row(page, "n=15").waitFor({ state: "detached" });
    expect((await server.get("{ jobs(filter: { n: 15 }) { nodes { status } } }")).nodes).toEqual([
      { status: "CANCELLED" },
    ]);

    await solve(page, 13);
    await row(page, "n=13 QUEUED").waitFor();
    await page.reload();
    await row(page, "n=13 QUEUED").getByRole("button", { name: "Boards" }).click();
    expect(await page.getByRole("listitem").count()).toBe(1);
    await restart(server, { settings, attempts: 2 });
    await row(page, "n=13 COMPLETED").waitFor();

    const boards = page.locator("pre");
    for (const count of [50, 100]) {
      await boards.nth(count - 1).waitFor();
      expect(await boards.count()).toBe(count);
      await page.locator("footer").scrollIntoViewIfNeeded();
    }
    await boards.nth(149).waitFor();
    const { nodes } = await server.get(
      "{ solutions(problem: { n: 13 }, first: 150) { nodes { rows } } }",
    );
    expect(await boards.allTextContents()).toEqual(nodes.map(({ rows }) => rows.join("\n")));
  });
});
