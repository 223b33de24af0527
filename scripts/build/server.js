// Strips the types from src into dist. Checking them is the job of `npm run lint`.

import fs from "node:fs";
import path from "node:path";
import { filesBelow } from "./files.js";

const BUILT_ELSEWHERE = /^src\/(web|engine\/solver\/kernels)\//;
const sources = () => filesBelow("src").filter((file) => !BUILT_ELSEWHERE.test(file));

export const inputs = [".swcrc", ...sources()];
export const outputs = ["dist/engine/queens"];

export async function run() {
  const { transformFile } = await import("@swc/core");
  // Other steps write to dist/assets and dist/types alone, so the rest can go, and with it files that were renamed.
  for (const name of fs.existsSync("dist") ? fs.readdirSync("dist") : []) {
    if (!["assets", "types"].includes(name)) fs.rmSync(`dist/${name}`, { recursive: true });
  }
  const modules = sources().filter((file) => /(?<!\.d)\.ts$/.test(file));
  await Promise.all(
    modules.map(async (source) => {
      const target = source.replace(/^src/, "dist").replace(/\.ts$/, ".js");
      const { code } = await transformFile(source);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, code, { mode: code.startsWith("#!") ? 0o755 : 0o644 });
    }),
  );
}
