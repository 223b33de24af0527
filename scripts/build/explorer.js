// Types the explorer's operations from the schema, then bundles it.

import fs from "node:fs";
import path from "node:path";
import { filesBelow } from "./files.js";

const GENERATED = "src/web/generated/";
const OPERATION = /\bgraphql\(\s*`([^`]*)`/g;
const sources = filesBelow("src/web").filter((file) => !file.startsWith(GENERATED));

export const inputs = ["schema.graphql", "src/engine/queens", ...sources];
export const outputs = [`${GENERATED}graphql.ts`, "dist/assets/web/index.html"];

const read = (file) => fs.readFileSync(file, "utf8");

/** Calls GraphQL Code Generator's core, since its command would be 250 more packages to install. */
async function typeOperations() {
  const { codegen } = await import("@graphql-codegen/core");
  const { preset } = await import("@graphql-codegen/client-preset");
  const { buildSchema, parse, Source } = await import("graphql");
  const documents = sources.flatMap((location) =>
    Array.from(read(location).matchAll(OPERATION), ([, rawSDL]) => ({
      location,
      rawSDL,
      document: parse(new Source(rawSDL, location)),
    })),
  );
  const files = await preset.buildGeneratesSection({
    baseOutputDir: GENERATED,
    schema: parse(read("schema.graphql")),
    schemaAst: buildSchema(read("schema.graphql")),
    documents,
    plugins: [],
    pluginMap: {},
    presetConfig: { fragmentMasking: false },
    config: {
      scalars: { BigInt: "string", DateTime: "string" },
      immutableTypes: true,
      useTypeImports: true,
    },
  });
  fs.mkdirSync(GENERATED, { recursive: true });
  for (const file of files) fs.writeFileSync(file.filename, await codegen(file));
}

export async function run() {
  await typeOperations();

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
