// The dashboard that ends docs/clients.md, built as printed and used against a public server.

import fs from "node:fs";
import path from "node:path";
import { preset } from "@graphql-codegen/client-preset";
import { codegen } from "@graphql-codegen/core";
import { buildClientSchema, getIntrospectionQuery, parse, printSchema } from "graphql";
import { useRecipes } from "../clients/recipes.js";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { restart } from "../support/restart.js";
import { useServer } from "../support/server.js";

const settings = {
  QUEENSIDE_ADMIN_TOKEN: "a-token-of-a-good-length",
  // Large enough that its job is still running when the test is done with it.
  QUEENSIDE_PUBLIC_MAX_N: "19",
  QUEENSIDE_THREADS: "1",
};

/** What `graphql-codegen` does with the recipe's config. That command is too large to install. */
async function generateTypes({ folder, write, load }) {
  const read = (name) => fs.readFileSync(path.join(folder, name), "utf8");
  write("codegen.mjs", read("codegen.ts"));
  const { schema, generates } = (await load("codegen.mjs")).default;
  const body = JSON.stringify({ query: getIntrospectionQuery() });
  const headers = { "content-type": "application/json" };
  const { data } = await (await fetch(schema, { method: "POST", headers, body })).json();
  const operations = read("dashboard.tsx").matchAll(/graphql\(`([^`]*)`\)/g);
  const files = await preset.buildGeneratesSection({
    baseOutputDir: "gql/",
    schema: parse(printSchema(buildClientSchema(data))),
    schemaAst: buildClientSchema(data),
    documents: Array.from(operations, ([, rawSDL]) => ({ rawSDL, document: parse(rawSDL) })),
    config: generates["gql/"].config,
    plugins: [],
    pluginMap: {},
    presetConfig: {},
  });
  fs.mkdirSync(path.join(folder, "gql"));
  for (const file of files) write(file.filename, await codegen(file));
}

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
    await page.getByRole("button", { name: "Solve or resume" }).click();
  }
  const row = (page, text) => page.getByRole("listitem").filter({ hasText: text });

  const hasStatus = (page, text) => page.getByRole("status").filter({ hasText: text }).waitFor();

  /** Scrolls on until the page has this many boards, and compares them with the list's first. */
  async function expectBoards(page, problem, count) {
    const query = `query ($problem: ProblemInput!) {
      searchSolutions(problem: $problem, first: ${count}) { nodes { rows } }
    }`;
    const expected = (await server.get(query, { problem })).nodes.map(({ rows }) => rows.join(""));
    const boards = page.locator("pre");
    await boards.filter({ hasText: expected[99] }).waitFor();
    if ((await boards.count()) < count) await page.locator("footer").scrollIntoViewIfNeeded();
    await boards.nth(count - 1).waitFor();
    expect(await boards.allTextContents()).toEqual(expected);
  }

  test("its types are generated, and it compiles", async () => {
    await generateTypes(recipes);
    const [tsc, vite] = ["typescript/bin/tsc", "vite/bin/vite.js"].map((file) =>
      fs.realpathSync(`node_modules/${file}`),
    );
    expect(await recipes.run(tsc).output).toEqual([]);
    await recipes.run(vite, "build", "--base=/app/", "--logLevel=error").output;
  });

  test("each visitor has their own jobs, and filters one while it runs, stops and resumes", async () => {
    const [page, other] = [await visit(), await visit()];
    await solve(other, 6);
    await row(other, "n=6 QUEUED").waitFor();
    await solve(page, 20);
    await page.getByRole("alert").getByText("admin token allows").waitFor();

    await page.getByLabel("Size").fill("19");
    await expectBoards(page, { n: 19 }, 100);
    await solve(page, 19);
    await row(page, "n=19 QUEUED").waitFor();
    expect(await page.getByRole("listitem").count()).toBe(1);
    await restart(server, { settings, attempts: 2 });
    await hasStatus(page, "RUNNING");

    const line = page.locator("pre").first().locator("div").nth(9);
    const queens = [{ row: 9, column: (await line.textContent()).indexOf("Q") }];
    await line.click();
    await expectBoards(page, { n: 19, queens }, 100);
    await hasStatus(page, "RUNNING");

    await row(page, "n=19").getByRole("button", { name: "Cancel" }).click();
    await hasStatus(page, "CANCELLED");
    await expectBoards(page, { n: 19, queens }, 200);
    await solve(page, 19);
    await hasStatus(page, "RUNNING");
    await expectBoards(page, { n: 19, queens }, 300);

    await page.reload();
    await row(page, "n=19 RUNNING").getByRole("button", { name: "Cancel" }).click();
    await row(page, "n=19").waitFor({ state: "detached" });
  });
});
