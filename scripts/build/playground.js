// The playground as one compressed page, which works at any address. It uses GraphiQL 4, because
// later versions edit with Monaco, which is several times as much to install, bundle and load.

import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { filesBelow } from "./files.js";

const FOLDER = "src/web/playground";
const ICON = "src/web/icon.svg";

export const inputs = [FOLDER, ICON];
export const outputs = ["dist/assets/playground.html.gz"];

const read = (file) => fs.readFileSync(file, "utf8");

async function bundle() {
  const { build } = await import("vite");
  // Vite takes this from the environment, and would bundle React's slow development build.
  process.env.NODE_ENV = "production";
  const [{ output }] = await build({
    configFile: false,
    logLevel: "error",
    define: {
      EXAMPLES: JSON.stringify(filesBelow(`${FOLDER}/tabs`).map(read)),
      "process.env.NODE_ENV": '"production"',
    },
    build: {
      write: false,
      lib: { entry: `${FOLDER}/main.tsx`, formats: ["iife"], name: "playground" },
    },
  });
  // Either of these, even in a string, would change where the page's script ends.
  return output[0].code.replace(/<(?=\/script|!--)/gi, "\\x3c");
}

export async function run() {
  const styles = [new URL(import.meta.resolve("graphiql/style.css")), `${FOLDER}/page.css`];
  const page = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    <title>Queenside playground</title>
    <link rel="icon" href="data:image/svg+xml;base64,${btoa(read(ICON))}" />
    <style>${styles.map(read).join("\n")}</style>
  </head>
  <body>
    <noscript>The playground needs JavaScript.</noscript>
    <div id="root"></div>
    <script>${await bundle()}</script>
  </body>
</html>
`;
  fs.mkdirSync("dist/assets", { recursive: true });
  fs.writeFileSync(outputs[0], gzipSync(page));
}
