// Makes the empty cluster from which the embedded database starts. Runs after the server step.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";

export const inputs = ["src/service/embedded/seed.ts"];
export const outputs = ["dist/assets/seed.gz"];

export async function run() {
  const { PGlite } = await import("@electric-sql/pglite");
  const { writeSeed } = await import("../../dist/service/embedded/seed.js");
  const cluster = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-seed-"));
  try {
    const db = await PGlite.create(cluster, { initDbStartParams: ["--wal-segsize=4"] });
    // The templates are two thirds of the files, and nothing would ever vacuum them.
    for (const template of ["template0", "template1"]) {
      await db.exec(`ALTER DATABASE ${template} IS_TEMPLATE false`);
      await db.exec(`DROP DATABASE ${template}`);
    }
    await db.close();
    writeSeed(cluster);
  } finally {
    fs.rmSync(cluster, { recursive: true, force: true });
  }
}
