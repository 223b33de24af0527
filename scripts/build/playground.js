// GraphiQL as one compressed page, so that its 9 MB package is not needed at run time.

import fs from "node:fs";
import { gzipSync } from "node:zlib";
import { filesBelow } from "./files.js";

export const inputs = ["src/api/playground"];
export const outputs = ["dist/assets/playground.html.gz"];

export async function run() {
  const { renderGraphiQL } = await import("@graphql-yoga/render-graphiql");
  const page = renderGraphiQL({
    title: "Queenside playground",
    endpoint: "/graphql",
    subscriptionsProtocol: "WS",
    defaultTabs: filesBelow(inputs[0]).map((file) => ({ query: fs.readFileSync(file, "utf8") })),
  });
  fs.mkdirSync("dist/assets", { recursive: true });
  fs.writeFileSync(outputs[0], gzipSync(page));
}
