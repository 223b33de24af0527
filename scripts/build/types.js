// Writes the declarations of the package's two entry points. `npm run lint` checks the types.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";

export { inputs } from "./server.js";
export const outputs = ["dist/types/index.d.ts", "dist/types/server/index.d.ts"];

export function run() {
  const tsc = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const emit = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--noCheck"];
  fs.rmSync("dist/types", { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, ...emit, "--rootDir", "src", "--outDir", "dist/types"], {
    stdio: ["ignore", 2, 2],
  });
}
