// Prisma's schema engine, in its WebAssembly build: the native one would be a download.

import fs from "node:fs";
import { createRequire } from "node:module";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";

const succeed = (value) => async () => ({ ok: true, value });
const DIALECT = { provider: "postgres", adapterName: "none", errorRegistry: {} };

/** The engine insists on connecting, though comparing two schemas reads no database. */
const NO_DATABASE = {
  ...DIALECT,
  connect: succeed({
    ...DIALECT,
    queryRaw: succeed({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: succeed(0),
    executeScript: succeed(),
    startTransaction: succeed(),
    dispose: succeed(),
  }),
};

/** Needs the right to create schemas even where this one exists. */
const CREATE_PUBLIC = '-- CreateSchema\nCREATE SCHEMA IF NOT EXISTS "public";';

async function startEngine(schema) {
  const entry = createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm");
  const wasm = fs.readFileSync(entry.replace(/\.js$/, "_bg.wasm"));
  const { instance } = await WebAssembly.instantiate(wasm, { "./schema_engine_bg.js": bindings });
  bindings.__wbg_set_wasm(instance.exports);
  instance.exports.__wbindgen_start();
  const datamodels = [["schema.prisma", schema]];
  return bindings.SchemaEngine.new({ datamodels }, () => {}, NO_DATABASE);
}

const source = (content) =>
  content
    ? { tag: "schemaDatamodel", files: [{ path: "schema.prisma", content }] }
    : { tag: "empty" };

/** The SQL that leads from one Prisma schema to another, or "" if they agree. "" is no schema. */
export async function schemaDiff(before, after) {
  const engine = await startEngine(after);
  const { stdout, exitCode } = await engine.diff({
    from: source(before),
    to: source(after),
    script: true,
    exitCode: true,
    filters: { externalTables: [], externalEnums: [] },
  });
  return exitCode === 0 ? "" : `${stdout.replace(CREATE_PUBLIC, "").trim()}\n`;
}
