import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { timed } from "./measure.js";

export const QUEENSIDE = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

/** The milliseconds that a Node process takes from start to end. It throws unless the status is 0. */
export const timedProcess = (...args) =>
  timed(() => execFileSync(process.execPath, args, { stdio: ["ignore", "ignore", "inherit"] }));
