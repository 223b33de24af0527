// Generates the Prisma client into src/service/store/generated.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";

export const inputs = ["prisma/schema.prisma"];
export const outputs = ["src/service/store/generated/client.ts"];

export function run() {
  const cli = createRequire(import.meta.url).resolve("prisma/build/index.js");
  execFileSync(process.execPath, [cli, "generate", "--no-hints"], {
    stdio: "pipe",
    env: {
      ...process.env,
      CHECKPOINT_DISABLE: "1",
      // Generating never runs the schema engine, but downloads it unless this names some file.
      PRISMA_SCHEMA_ENGINE_BINARY: process.execPath,
    },
  });
}
