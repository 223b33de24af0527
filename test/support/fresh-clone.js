// `npm start` as a new user runs it, for a test and a benchmark.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { CLEAN_ENV } from "./server.js";

/** Copies what a clone of the checkout would have, with any changes that are not yet committed. */
export function freshClone(checkout) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-clone-"));
  const args = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const files = execFileSync("git", args, { cwd: checkout, encoding: "utf8" }).split("\0");
  for (const file of files.filter(Boolean)) {
    const source = path.join(checkout, file);
    if (fs.existsSync(source)) fs.cpSync(source, path.join(folder, file));
  }
  return folder;
}

/** Resolves once the server is ready, to its address and a function that signals npm alone, as a host does. */
export async function npmStart(folder, env = {}) {
  const child = spawn("npm", ["start", "--", "--port", "0"], {
    cwd: folder,
    env: { ...CLEAN_ENV, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let stderr = "";
  child.stderr.on("data", (text) => (stderr += text));
  const closed = once(child, "close");
  for await (const line of createInterface({ input: child.stdout })) {
    if (!/ is ready/.test(line)) continue;
    child.stdout.resume();
    return { url: JSON.parse(line).url, stop: () => child.kill("SIGTERM") && closed };
  }
  await closed;
  throw new Error(`npm start failed: ${stderr}`);
}
