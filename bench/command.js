import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { timed } from "./measure.js";

export const QUEENSIDE = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));

// No environment, as settings such as NODE_EXTRA_CA_CERTS can triple the time that Node takes to start.
const OPTIONS = { env: {}, stdio: ["ignore", "ignore", "inherit"] };

/** The milliseconds that a Node process takes from start to end. It throws unless the status is 0. */
export const timedProcess = (...args) => timed(() => execFileSync(process.execPath, args, OPTIONS));
