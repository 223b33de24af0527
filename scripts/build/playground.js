// GraphiQL as one compressed page, so that its 9 MB package is not needed at run time.

import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { filesBelow } from "./files.js";

const FOLDER = "src/api/playground";
const ICON = "src/web/icon.svg";

export const inputs = [FOLDER, ICON];
export const outputs = ["dist/assets/playground.html.gz"];

const read = (file) => fs.readFileSync(file, "utf8");

export async function run() {
  const { renderGraphiQL } = await import("@graphql-yoga/render-graphiql");
  const tabs = filesBelow(FOLDER).filter((file) => file.endsWith(".graphql"));
  const page = renderGraphiQL({
    title: "Queenside playground",
    favicon: `data:image/svg+xml;base64,${btoa(read(ICON))}`,
    logo: read(ICON).replace("<svg", '<svg width="30"'),
    // With no endpoint, the page asks its own address, wherever a proxy serves it.
    subscriptionsProtocol: "WS",
    defaultTabs: tabs.map((file) => ({ query: read(file) })),
  }).replace(
    "YogaGraphiQL.renderYogaGraphiQL(",
    () => `${read(`${FOLDER}/start.js`)}\nstartPlayground(`,
  );
  fs.mkdirSync("dist/assets", { recursive: true });
  fs.writeFileSync(outputs[0], gzipSync(page));
}
