// Types the explorer's operations from the schema, then bundles it.

import path from "node:path";
import { filesBelow } from "./files.js";

const GENERATED = "src/web/generated/";
const sources = filesBelow("src/web").filter((file) => !file.startsWith(GENERATED));

export const inputs = ["schema.graphql", "src/queens", ...sources];
export const outputs = [`${GENERATED}graphql.ts`, "dist/assets/web/index.html"];

export async function run() {
  const { generate } = await import("@graphql-codegen/cli");
  await generate({
    schema: "schema.graphql",
    documents: sources.filter((file) => /\.tsx?$/.test(file)),
    silent: true,
    generates: {
      [GENERATED]: {
        preset: "client",
        presetConfig: { fragmentMasking: false },
        config: {
          scalars: { BigInt: "string", DateTime: "string" },
          immutableTypes: true,
          useTypeImports: true,
        },
      },
    },
  });

  const { build } = await import("vite");
  // Vite takes this from the environment, and would bundle React's slow development build.
  process.env.NODE_ENV = "production";
  await build({
    root: "src/web",
    // Relative addresses, so that a proxy may serve the page under any path.
    base: "./",
    configFile: false,
    logLevel: "warn",
    build: {
      outDir: path.resolve("dist/assets/web"),
      emptyOutDir: true,
      chunkSizeWarningLimit: 800,
    },
  });
}
