// The test's side of thread-faults-preload.js.

import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { eventually } from "../support/eventually.js";

export function createThreadFaults() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "queenside-fault-"));
  const file = path.join(folder, "fault");
  return {
    env: {
      NODE_OPTIONS: `--import=${new URL("thread-faults-preload.js", import.meta.url)}`,
      THREAD_FAULT_FILE: file,
    },
    /** Resolves when a thread has read the fault. */
    inject(text) {
      fs.writeFileSync(`${file}.new`, text);
      fs.renameSync(`${file}.new`, file);
      return eventually(() => !fs.existsSync(file));
    },
    /** Lets a blocked thread go on. */
    dispose: () => fs.rmSync(folder, { recursive: true, force: true }),
  };
}
