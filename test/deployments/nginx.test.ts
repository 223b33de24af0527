import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describeInBrowser, useBrowser } from "../support/browser.js";
import { connect } from "../support/client.js";
import { startNginx } from "../support/proxies.js";
import { launch } from "../support/server.js";
import { freePort } from "../support/services.js";
import { complaintsOf, expectToSolve, useSite } from "./site.js";

const site = useSite();
const TOKEN = "the-token-behind-the-proxy";
const [, RECIPE] = /```nginx\n([^]*?)```/.exec(fs.readFileSync("docs/operations.md", "utf8"));

describe("the documented recipe", () => {
  const proxied = {};
  let server, nginx;
  beforeAll(async () => {
    const port = await freePort();
    proxied.url = `http://127.0.0.1:${port}/queens`;
    server = launch(["serve", "--port", "0", "--threads", "1"], {
      DATABASE_URL: await site.database(),
      QUEENSIDE_PUBLIC_URL: proxied.url,
      QUEENSIDE_PROXY_HOPS: "1",
      QUEENSIDE_ADMIN_TOKEN: TOKEN,
    });
    nginx = await startNginx(port, RECIPE.replace("http://127.0.0.1:4000", await server.ready));
  });
  afterAll(() => Promise.all([server.kill(), nginx.dispose()]));

  test("carries requests, both kinds of subscription, downloads and large bodies", async () => {
    const client = { ...connect(proxied.url, { token: TOKEN }), ...proxied };
    site.afterTest(client.close);
    const id = await expectToSolve(client);
    const { exportUrl } = await client.job(id, "exportUrl(format: CSV)");
    expect(exportUrl).toBe(`${proxied.url}/export/${id}.csv`);
    const { data } = await client.send(
      `subscription { jobCompleted(id: "${id}") { id } }`,
      {},
      "sse",
    );
    expect(data.jobCompleted).toEqual({ id });
    expect(await client.get("{ __typename }", { unused: " ".repeat(2e6) })).toBe("Query");
    expect(complaintsOf(server)).toEqual([]);
  });

  describeInBrowser("the pages behind nginx", () => {
    const open = useBrowser(proxied);

    test("the explorer solves, and links to a playground that subscribes", async () => {
      const page = await open("about:blank");
      const addresses = [];
      page.on("request", (request) => addresses.push(request.url()));
      page.on("websocket", (socket) => addresses.push(socket.url().replace("ws", "http")));
      // As people type it, with no slash after the path.
      await page.goto(`${proxied.url}?problem=14`);
      await page.getByRole("button", { name: "Solve", exact: true }).click();
      await page.getByText("Completed").waitFor();
      await page.locator("a[href]", { hasText: "CSV" }).waitFor();

      const link = page.getByRole("link", { name: "Open this query in the playground" }).first();
      const [playground] = (await link.evaluate((anchor) => anchor.href)).split("#");
      const id = new URL(page.url()).searchParams.get("job");
      const query = `subscription Done { jobCompleted(id: "${id}") { solutionCount } }`;
      await page.goto(`${playground}#${new URLSearchParams({ query })}`);
      await page.locator(".graphiql-query-editor").filter({ hasText: "Done" }).waitFor();
      await page.getByRole("button", { name: "Execute query" }).click();
      await page.locator(".result-window").filter({ hasText: "365596" }).waitFor();

      const isOutside = (address) => address.startsWith("http") && !address.startsWith(proxied.url);
      expect(addresses.filter(isOutside)).toEqual([]);
    });
  });
});

describeInBrowser("the explorer behind auth_basic", () => {
  const proxied = {};
  const open = useBrowser(proxied);

  test("solves as a guest, and keeps the guest's jobs", async () => {
    const port = await freePort();
    proxied.url = `http://127.0.0.1:${port}/queens/`;
    const server = await site.start({
      DATABASE_URL: await site.database(),
      QUEENSIDE_ADMIN_TOKEN: TOKEN,
    });
    const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-users-"));
    site.afterTest(() => fs.rmSync(folder, { recursive: true }));
    fs.writeFileSync(`${folder}/users`, "user:{PLAIN}password\n");
    const signIn = `auth_basic queens; auth_basic_user_file ${folder}/users;`;
    const recipe = RECIPE.replace("http://127.0.0.1:4000", server.url).replace(
      "$host",
      "$http_host",
    );
    site.afterTest((await startNginx(port, signIn + recipe)).dispose);

    const page = await open("?problem=13", {
      httpCredentials: { username: "user", password: "password" },
    });
    await page.getByRole("button", { name: "Solve", exact: true }).click();
    await page.getByText("Completed").waitFor();
    await page.locator("a[href]", { hasText: "CSV" }).waitFor();
    await page.getByRole("link", { name: "Jobs", exact: true }).click();
    await page.getByRole("radio", { name: "Mine", exact: true }).click();
    await page.getByText("13 queens").first().waitFor();
  });
});
