// The library in a browser and in a server's bundle, through each bundler.

import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import express from "express";
import { filesBelow } from "../../scripts/build/files.js";
import * as library from "../../src/index.js";
import { describeInBrowser, launchFirefox, useBrowser } from "../support/browser.js";
import { answersOf } from "./answers.js";
import { createApp } from "./app.js";

const BUNDLERS = ["vite", "webpack", "esbuild"];
const POLICY = "default-src 'self' data:; script-src 'self' 'wasm-unsafe-eval'";

const app = createApp("docs/library.md", { queenside: "." });
const bundle = async (...args) =>
  expect(await app.run(process.execPath, path.resolve("test/stacks/bundle.js"), ...args)).toEqual({
    stdout: "",
    stderr: "",
  });

fs.copyFileSync("test/stacks/answers.js", app.file("answers.js"));
app.write("small.js", 'import { solveNQueens } from "queenside"; console.log(solveNQueens(8));');
const IMPORTS = 'import * as library from "queenside"; import { answersOf } from "./answers.js";';
app.write("all-worker.js", `${IMPORTS} answersOf(library).then(postMessage);`);
app.write(
  "all.js",
  `${IMPORTS}
  window.library = library;
  window.inPage = () => answersOf(library);
  window.inWorker = () => new Promise((resolve) => {
    const worker = new Worker(new URL("./all-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => resolve(data);
  });`,
);

const site = {};
let server;
let expected;
beforeAll(async () => {
  const setHeaders = (response) => response.set("Content-Security-Policy", POLICY);
  server = express().use(express.static(app.folder, { setHeaders })).listen(0, "127.0.0.1");
  await once(server, "listening");
  site.url = `http://127.0.0.1:${server.address().port}`;
  expected = await answersOf(library);
});
afterAll(() => void server.close());

test.each(BUNDLERS)("%s: an app of solveNQueens alone is under 60 kB gzipped", async (bundler) => {
  await bundle(bundler, "small");
  const sizes = filesBelow(app.file(bundler)).map((file) => gzipSync(fs.readFileSync(file)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(60_000);
});

test.each(["webpack-node", "esbuild-node"])(
  "%s: a server's bundle gives Node's answers",
  async (bundler) => {
    app.write("server.js", `${IMPORTS} answersOf(library).then(console.log);`);
    await bundle(bundler, "server");
    expect(await app.run(process.execPath, `${bundler}/server.cjs`)).toEqual({
      stdout: `${expected}\n`,
      stderr: "",
    });
  },
);

describeInBrowser("the library", () => {
  const open = useBrowser(site);

  describe.each(BUNDLERS)("through %s", (bundler) => {
    const workers = bundler === "esbuild" ? ["worker", "all-worker"] : [];
    beforeAll(() => bundle(bundler, "page", "puzzle-page", "all", ...workers), 180_000);

    test("the recipes run", async () => {
      const page = await open(`/${bundler}/page.html`);
      await page.getByText("95815104 solutions").waitFor();
      await page.goto(`/${bundler}/puzzle-page.html`);
      const { problem } = await library.puzzle({ n: 9, kind: "REGIONS", seed: "2027-01-01" });
      await page.getByText(problem.regions.join(" ")).waitFor();
    });

    test("every function gives Node's answers, in the page and in a worker", async () => {
      const page = await open(`/${bundler}/all.html`);
      expect(await page.evaluate("Promise.all([inPage(), inWorker()])")).toEqual([
        expected,
        expected,
      ]);
    });
  });

  test.each([
    "library.count({ n: 20 }, options)",
    "library.count({ n: 24, rules: 'NO_TOUCH' }, options)",
    "(async () => { for await (const _ of library.solutions({ n: 20 }, options)); })()",
  ])("the page is drawn and takes a click during %s", async (search) => {
    await bundle("esbuild", "all");
    const page = await open("/esbuild/all.html");
    await page.evaluate(`{
      const stop = new AbortController();
      const options = { signal: stop.signal };
      const output = document.querySelector("output");
      output.value = "Stop";
      output.onclick = () => stop.abort("Stopped by a click");
      ${search}.catch((reason) => (output.value = reason));
    } null`);
    await page.getByText("Stop").click();
    await page.getByText("Stopped by a click").waitFor();
  });
});

describeInBrowser(
  "the library in Firefox",
  () => {
    test("every function gives Node's answers", async () => {
      await bundle("esbuild", "all", "all-worker");
      const browser = await launchFirefox();
      try {
        const page = await browser.newPage();
        await page.goto(`${site.url}/esbuild/all.html`);
        expect(await page.evaluate("Promise.all([inPage(), inWorker()])")).toEqual([
          expected,
          expected,
        ]);
      } finally {
        await browser.close();
      }
    }, 180_000);
  },
  "Firefox",
);
