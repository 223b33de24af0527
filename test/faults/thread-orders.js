// The test's side of thread-trap.js.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { eventually } from "../support/eventually.js";

export function createThreadTrap() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-trap-"));
  const file = path.join(folder, "orders");
  return {
    env: {
      NODE_OPTIONS: `--import=${new URL("thread-trap.js", import.meta.url)}`,
      THREAD_TRAP: file,
    },
    /** Resolves when a thread has taken the order. */
    order(text) {
      fs.writeFileSync(`${file}.new`, text);
      fs.renameSync(`${file}.new`, file);
      return eventually(() => !fs.existsSync(file));
    },
    /** Lets a blocked thread go on. */
    dispose: () => fs.rmSync(folder, { recursive: true, force: true }),
  };
}
