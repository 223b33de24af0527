// node bundle.js BUNDLER ENTRY…: bundles the current folder's entries into a folder named BUNDLER,
// with a page for each, or one entry for a server. Every bundler keeps its defaults, and prints nothing but warnings and errors.

import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

const [bundler, ...entries] = process.argv.slice(2);
const outDir = path.resolve(bundler);

function writePages(folder) {
  for (const entry of entries) {
    const page = `<!doctype html><link rel="icon" href="data:,"><output></output><script type="module" src="./${entry}.js"></script>`;
    fs.writeFileSync(path.join(folder, `${entry}.html`), page);
  }
}

const BUNDLERS = {
  async vite() {
    const { build } = await import("vite");
    writePages(".");
    for (const entry of entries) {
      const options = { outDir, emptyOutDir: false, rolldownOptions: { input: `${entry}.html` } };
      await build({ base: "./", logLevel: "warn", build: options });
    }
  },
  async webpack() {
    const { default: webpack } = await import("webpack");
    const entry = Object.fromEntries(entries.map((name) => [name, `./${name}.js`]));
    const stats = await promisify(webpack)({ mode: "production", entry, output: { path: outDir } });
    if (stats.hasWarnings() || stats.hasErrors()) console.error(stats.toString("errors-warnings"));
    writePages(outDir);
  },
  async esbuild() {
    const { build } = await import("esbuild");
    const entryPoints = entries.map((name) => `${name}.js`);
    await build({ entryPoints, outdir: outDir, bundle: true, format: "esm" });
    writePages(outDir);
  },
  async "webpack-node"() {
    const { default: webpack } = await import("webpack");
    const output = { path: outDir, filename: "server.cjs" };
    const entry = `./${entries[0]}.js`;
    const stats = await promisify(webpack)({ mode: "production", target: "node", entry, output });
    if (stats.hasWarnings() || stats.hasErrors()) console.error(stats.toString("errors-warnings"));
  },
  async "esbuild-node"() {
    const { build } = await import("esbuild");
    const outfile = path.join(outDir, "server.cjs");
    await build({ entryPoints: [`${entries[0]}.js`], outfile, bundle: true, platform: "node" });
  },
};

await BUNDLERS[bundler]();
